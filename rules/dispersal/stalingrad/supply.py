"""Rules 8.1 to 8.4: who is in supply."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.supply import Supply
from rules.core.units import Side
from rules.mechanics.paths import Leg, way_back
from rules.mechanics.supply import SupplyLines

if TYPE_CHECKING:
    from rules.dispersal.stalingrad.position import StalingradPosition


@dataclass(frozen=True)
class _Source:
    """The lines to the railway or to the map edge, and how long they may be."""

    allowed: int
    overland: Leg
    onward: tuple[Leg, ...] = ()

    @cached_property
    def reach(self) -> frozenset[Hex]:
        return frozenset(x for x, length in self.overland.steps.items() if length <= self.allowed)

    def status(self, hex: Hex) -> Supply:
        length = self.overland.steps.get(hex)
        if length is None:
            return Supply.ISOLATED
        return Supply.SUPPLIED if length <= self.allowed else Supply.UNSUPPLIED


def edge_sources(position: "StalingradPosition", side: Side) -> frozenset[Hex]:
    """Rule 8.1: the side's own edges, less what it has lost, and what it holds of any other."""
    taken = position.scenario.edge_hexes & position.controlled(side)
    return _own_edge(position, side) | taken


def ground_status(position: "StalingradPosition", side: Side, hex: Hex) -> Supply:
    """A unit in an edge hex controls it, and so stands on a source."""
    if hex in position.scenario.edge_hexes:
        return Supply.SUPPLIED
    if side is Side.SOVIET and hex in _city_and_river(position):
        return Supply.SUPPLIED
    return edge_status(position, side, hex)


def ground_line(position: "StalingradPosition", side: Side, hex: Hex) -> tuple[Hex, ...]:
    """A unit that depends on the city or the river has its source in its own hex."""
    source = _best_source(position, side, hex, own_edge=False)
    if ground_status(position, side, hex) is not source.status(hex):
        return (hex,)
    return way_back(hex, source.overland, *source.onward)


def edge_status(
    position: "StalingradPosition", side: Side, hex: Hex, *, own_edge: bool = False
) -> Supply:
    """Supply from any map edge, or only the side's own, for a unit that would stand in `hex`."""
    if hex in _within_reach(position, side, own_edge):
        return Supply.SUPPLIED
    return _best_source(position, side, hex, own_edge).status(hex)


def _own_edge(position: "StalingradPosition", side: Side) -> frozenset[Hex]:
    return position.home(side) - position.controlled(side.enemy)


@once_per_position
def _within_reach(position: "StalingradPosition", side: Side, own_edge: bool) -> frozenset[Hex]:
    sources = _sources(position, side, position.supply_lines(side).blocked, own_edge)
    return sources[0].reach | sources[1].reach


def _best_source(position: "StalingradPosition", side: Side, hex: Hex, own_edge: bool) -> _Source:
    blocked = position.supply_lines(side).blocked
    sources = _sources(position, side, blocked - {hex} if hex in blocked else blocked, own_edge)
    return min(sources, key=lambda x: (x.status(hex).severity, x.overland.steps.get(hex, 0)))


@once_per_position
def _sources(
    position: "StalingradPosition", side: Side, blocked: frozenset[Hex], own_edge: bool
) -> tuple[_Source, _Source]:
    """Rules 8.1 and 8.3: lines are followed to twice their allowed length."""
    board, home = position.board, _own_edge(position, side)
    return _search(
        SupplyLines(board, blocked),
        home & board.rail_exits,
        home if own_edge else edge_sources(position, side),
        position.controlled(side.enemy).intersection(board.rail_links),
        position.weather.line(side),
        position.scenario.supply.edge_line,
    )


@lru_cache(maxsize=256)
def _search(
    lines: SupplyLines,
    exits: frozenset[Hex],
    edge: frozenset[Hex],
    held: frozenset[Hex],
    to_rail: int,
    to_edge: int,
) -> tuple[_Source, _Source]:
    """Kept from one position to the next, since most orders change nothing that it depends on."""
    railway = lines.open_railway(exits, held)
    return (
        _Source(to_rail, lines.overland(railway.steps, 2 * to_rail), (railway,)),
        _Source(to_edge, lines.overland(edge, 2 * to_edge)),
    )


@once_per_position
def _city_and_river(position: "StalingradPosition") -> frozenset[Hex]:
    """Rule 8.4: the city, and both banks of the river from either end as far as a block."""
    course = position.board.courses[position.scenario.city.river]
    axis = position.occupied(Side.AXIS)

    def is_blocked(index: int) -> bool:
        # The hexsides before and after this one bring in the hexes at its two ends.
        touching = course[max(index - 1, 0) : index + 2]
        return all(not axis.isdisjoint(bank) for bank in zip(*touching, strict=True))

    blocks = [index for index in range(len(course)) if is_blocked(index)]
    flowing = course[: blocks[0]] + course[blocks[-1] + 1 :] if blocks else course
    return position.scenario.city_hexes.union(*flowing)
