"""Section 8: supply by road and town, by detour, and from the capital and the fortresses."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rules.core.hexes import Edge, Hex
from rules.core.position import once_per_position
from rules.core.supply import Supply
from rules.core.units import Side
from rules.mechanics.paths import Leg, way_back

if TYPE_CHECKING:
    from rules.dispersal.strategic.position import StrategicPosition


def status_from_edges(
    position: "StrategicPosition", side: Side, hex: Hex, edges: tuple[Edge, ...]
) -> Supply:
    status = _status(position, side, hex, _to_depots(position, side, edges).steps)
    if status is Supply.SUPPLIED or side not in position.scenario.supply_detours:
        return status
    near = position.board.neighbours[hex] | {hex}
    if _detours(position, side, edges).steps.keys().isdisjoint(near):
        return status
    return Supply.UNSUPPLIED if near.isdisjoint(position.towns(side)) else Supply.SUPPLIED


def status_from_strongpoints(position: "StrategicPosition", hex: Hex) -> Supply:
    if hex in _strongpoints(position):
        return Supply.SUPPLIED
    return _status(position, Side.SOVIET, hex, _to_strongpoints(position).steps)


def line_to_edges(
    position: "StrategicPosition", side: Side, hex: Hex, edges: tuple[Edge, ...]
) -> tuple[Hex, ...]:
    """To the nearest road or town, and from there along the chain to the edge of the map.

    A unit that is better off by a detour takes that instead.
    """
    to_depots = _to_depots(position, side, edges)
    status = status_from_edges(position, side, hex, edges)
    if status is not _status(position, side, hex, to_depots.steps):
        return way_back(hex, _detours(position, side, edges))
    line = way_back(hex, to_depots)
    depots, edge = _depots(position, side, edges), _open_edge(position, side, edges)
    while line[-1] not in edge:
        line = line[:-1] + way_back(line[-1], *depots[line[-1]])
    return line


def line_to_strongpoint(position: "StrategicPosition", hex: Hex) -> tuple[Hex, ...]:
    return way_back(hex, _to_strongpoints(position))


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
def _to_depots(position: "StrategicPosition", side: Side, edges: tuple[Edge, ...]) -> Leg:
    lines = position.supply_lines(side)
    return lines.overland(_depots(position, side, edges), 2 * position.weather.line(side))


@once_per_position
def _detours(position: "StrategicPosition", side: Side, edges: tuple[Edge, ...]) -> Leg:
    """Paths of any length to the edge. A zone closes them only next to the side's own units."""
    board = position.board
    ring = position.supply_lines(side).blocked & board.beside(position.occupied(side))
    return Leg.spreading(board.neighbours, board.along(edges), ring | position.occupied(side.enemy))


def _closed(position: "StrategicPosition", side: Side) -> frozenset[Hex]:
    return position.supply_lines(side).blocked | position.controlled(side.enemy)


def _open_edge(
    position: "StrategicPosition", side: Side, edges: tuple[Edge, ...]
) -> frozenset[Hex]:
    return position.board.along(edges) - _closed(position, side)


@once_per_position
def _depots(
    position: "StrategicPosition", side: Side, edges: tuple[Edge, ...]
) -> dict[Hex, tuple[Leg, ...]]:
    """The roads and towns that lead off the map. A supply line links each town to the chain.

    Each comes with the legs that lead from it to an earlier link.
    """
    roads, lines = position.board.road_links, position.supply_lines(side)
    closed, edge = _closed(position, side), _open_edge(position, side, edges)
    depots: dict[Hex, tuple[Leg, ...]] = {}

    def link(starts: frozenset[Hex], *onward: Leg) -> frozenset[Hex]:
        by_road = Leg.spreading(roads, starts.intersection(roads), closed)
        linked = starts.union(by_road.steps).difference(depots)
        depots.update(dict.fromkeys(linked, (by_road, *onward)))
        return linked

    fresh = edge | link(edge & position.scenario.road_exits)
    while fresh:
        overland = lines.overland(fresh, position.weather.line(side))
        fresh = link(position.towns(side).intersection(overland.steps).difference(depots), overland)
    return depots


@once_per_position
def _to_strongpoints(position: "StrategicPosition") -> Leg:
    lines = position.supply_lines(Side.SOVIET)
    return lines.overland(_strongpoints(position), 2 * position.weather.line(Side.SOVIET))


@once_per_position
def _strongpoints(position: "StrategicPosition") -> frozenset[Hex]:
    places = frozenset({position.capital, *position.board.fortresses})
    return places - position.controlled(Side.AXIS)
