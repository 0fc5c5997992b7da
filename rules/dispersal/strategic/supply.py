"""Rules 8.1, 8.3 and 8.4: supply by road and town, and from the capital and the fortresses."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rules.core.hexes import Edge, Hex
from rules.core.position import once_per_position
from rules.core.units import Side
from rules.mechanics.paths import spread
from rules.mechanics.supply import Supply

if TYPE_CHECKING:
    from rules.dispersal.strategic.position import StrategicPosition


def status_from_edges(
    position: "StrategicPosition", side: Side, hex: Hex, edges: tuple[Edge, ...]
) -> Supply:
    return _status(position, side, hex, _overland_lengths(position, side, edges))


def status_from_strongpoints(position: "StrategicPosition", hex: Hex) -> Supply:
    return _status(position, Side.SOVIET, hex, _strongpoint_lengths(position))


def _status(
    position: "StrategicPosition", side: Side, hex: Hex, lengths: Mapping[Hex, int]
) -> Supply:
    """An empty hex that the enemy interdicts is judged as if a friendly unit stood in it."""
    allowed, beyond_reach = position.weather.line(side), len(position.board.hexes)
    length = lengths.get(hex)
    if length is None:
        length = 1 + min(lengths.get(x, beyond_reach) for x in position.board.neighbours[hex])
    if length > 2 * allowed:
        return Supply.ISOLATED
    return Supply.SUPPLIED if length <= allowed else Supply.UNSUPPLIED


@once_per_position
def _overland_lengths(
    position: "StrategicPosition", side: Side, edges: tuple[Edge, ...]
) -> dict[Hex, int]:
    lines = position.supply_lines(side)
    return lines.lengths(_depots(position, side, edges), 2 * position.weather.line(side))


def _depots(position: "StrategicPosition", side: Side, edges: tuple[Edge, ...]) -> set[Hex]:
    """The roads and towns that lead off the map. A supply line links each town to the chain."""
    board, lines = position.board, position.supply_lines(side)
    closed = lines.blocked | position.controlled(side.enemy)
    edge, towns = board.along(edges) - closed, position.towns(side)

    def with_roads(starts: frozenset[Hex]) -> frozenset[Hex]:
        return starts.union(spread(board.road_links, starts.intersection(board.road_links), closed))

    depots = set(with_roads(edge & position.scenario.road_exits))
    fresh = edge | depots
    while fresh:
        reached = towns.intersection(lines.lengths(fresh, position.weather.line(side)))
        fresh = with_roads(reached - depots) - depots
        depots |= fresh
    return depots


@once_per_position
def _strongpoint_lengths(position: "StrategicPosition") -> dict[Hex, int]:
    sources = {position.capital, *position.board.fortresses} - position.controlled(Side.AXIS)
    lines = position.supply_lines(Side.SOVIET)
    return lines.lengths(sources, 2 * position.weather.line(Side.SOVIET))
