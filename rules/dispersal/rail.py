"""Rule 9.7: what Soviet rail movement has in common, whatever a game counts as a railway."""

from collections.abc import Iterable, Set

from rules.core.hexes import Hex
from rules.core.refusal import Refusal
from rules.core.units import Side, Unit
from rules.dispersal.marks import is_dispersed
from rules.dispersal.position import DispersalPosition, denied_to
from rules.dispersal.rulebook import Rule
from rules.mechanics.paths import Links, cheapest_routes

Journeys = dict[Hex, tuple[Hex, ...]]
"""Paths, by their last hex."""


def why_not_ride(unit: Unit) -> Refusal | None:
    """Any UnDispersed unit on the map may take a train, even a Spent one."""
    if unit.location is None:
        return Refusal(Rule.RAIL, f"{unit.name} is not on the map")
    if is_dispersed(unit):
        return Refusal(Rule.DISPERSED, f"{unit.name} is Dispersed, and cannot move by rail")
    return None


def closed_to_trains(position: DispersalPosition, blockers: Iterable[Unit]) -> frozenset[Hex]:
    """The Axis's hexes, and the empty ones beside its `blockers`."""
    return denied_to(position, Side.SOVIET, position.board.beside(unit.hex for unit in blockers))


def journeys(links: Links, starts: Iterable[Hex], closed: Set[Hex]) -> Journeys:
    """The shortest journey from one of `starts` to each other hex that a train can reach."""
    found: Journeys = {}
    for start in sorted(starts):
        routes = cheapest_routes(start, lambda hex: [(x, 1) for x in links[hex] - closed])
        for hex, route in routes.items():
            found[hex] = min(found.get(hex, route.path), route.path, key=len)
    return found
