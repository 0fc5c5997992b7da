"""Rule 9.7: Soviet rail movement."""

from collections.abc import Iterable

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.refusal import Refusal
from rules.core.units import Side, Unit
from rules.dispersal.marks import why_idle
from rules.dispersal.position import denied_to
from rules.dispersal.stalingrad.position import StalingradPosition
from rules.dispersal.stalingrad.rulebook import OwnRule
from rules.mechanics.paths import cheapest_routes


def why_not_entrain(position: StalingradPosition, unit: Unit) -> Refusal | None:
    if unit.side is not Side.SOVIET:
        return Refusal(OwnRule.RAIL, "Only Soviet units move by rail")
    if objection := why_idle(unit):
        return objection
    if unit.hex not in position.board.rail_links:
        return Refusal(OwnRule.RAIL, f"{unit.name} is not on a railway")
    return None


def rail_journeys(
    position: StalingradPosition, starts: Iterable[Hex]
) -> dict[Hex, tuple[Hex, ...]]:
    """The shortest journey from one of `starts` to each other hex that the railway reaches."""
    links, blocked = position.board.rail_links, _blocked(position)
    journeys: dict[Hex, tuple[Hex, ...]] = {}
    for start in sorted(starts):
        routes = cheapest_routes(start, lambda hex: [(x, 1) for x in links[hex] - blocked])
        for hex, route in routes.items():
            journeys[hex] = min(journeys.get(hex, route.path), route.path, key=len)
    return journeys


@once_per_position
def _blocked(position: StalingradPosition) -> frozenset[Hex]:
    blockers = position.in_good_order(Side.AXIS, position.scenario.arrivals.rail_blockers)
    return denied_to(position, Side.SOVIET, position.board.beside(x.hex for x in blockers))
