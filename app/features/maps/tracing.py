"""Turns lines and polygons into chains of corners, chains of hexes and sets of hexes."""

from cmath import rect
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import groupby
from math import pi
from typing import Any, TypeVar

import networkx as nx
import shapely
from shapely.geometry.base import BaseGeometry

from app.features.maps.lattice import Corner, Lattice, as_point, next_corners, points_along, xy
from rules.core.board import Hexside
from rules.core.hexes import Hex

Item = TypeVar("Item")
Node = TypeVar("Node", bound=Hashable)

_SAMPLES_PER_HEX = 40
_BRIDGE_COST = 0.8

# 37 points spread evenly over a hex of unit width.
SAMPLES = tuple(
    (q + r * rect(1, pi / 3)) * rect(1 / 6, pi / 6) * 0.98
    for q in range(-3, 4)
    for r in range(-3, 4)
    if abs(q + r) <= 3
)


def corner_chain(lattice: Lattice, line: shapely.LineString) -> list[Corner]:
    """The ends of each hexside whose two centres the line parts an odd number of times.

    Passing between two centres takes the line from one corner's triangle into the next, and
    passing back cancels the step.
    """
    points = points_along(line, lattice.km / _SAMPLES_PER_HEX)
    chain = [lattice.corner_at(points[0])]
    for point in points:
        target = lattice.corner_at(point)
        while chain[-1] != target:
            step = max(next_corners(chain[-1]), key=lambda x: _closeness(lattice, x, target, point))
            if chain[-2:-1] == [step]:
                chain.pop()
            else:
                chain.append(step)
    return chain


def _closeness(
    lattice: Lattice, corner: Corner, target: Corner, point: complex
) -> tuple[int, float]:
    return len({*corner} & {*target}), -abs(lattice.point(corner) - point)


def hex_chain(
    lattice: Lattice,
    line: shapely.LineString,
    ends: tuple[Hex, Hex],
    sea: Set[Hex],
    rivers: Set[Hexside],
) -> list[Hex]:
    """Adjacent hexes that keep close to the line and bridge few rivers. Empty if sea is between."""
    crossed = {lattice.hex_at(point) for point in points_along(line, lattice.km / 2)}
    crossed.update(ends)
    corridor = widened(crossed, Hex.around, 2) - sea
    if crossed <= lattice.labels.keys():
        corridor &= lattice.labels.keys()
    if ends[0] not in corridor:
        return []
    strays = {hex: line.distance(as_point(lattice.centre(hex))) / lattice.km for hex in corridor}
    steps: nx.DiGraph[Hex] = nx.DiGraph()
    for hex in sorted(corridor):
        for other in filter(corridor.__contains__, hex.around()):
            is_bridge = (min(hex, other), max(hex, other)) in rivers
            steps.add_edge(hex, other, weight=1 + 4 * strays[other] ** 2 + _BRIDGE_COST * is_bridge)
    return cheapest_path(steps, {ends[0]: 0}, {ends[1]: 0})


def cheapest_path(
    graph: "nx.Graph[Node]", starts: Mapping[Node, float], ends: Mapping[Node, float]
) -> list[Node]:
    """From any start to any end, each of which has a cost of its own. Empty if there is none."""
    # Two extra nodes stand for all the starts and all the ends, for the length of this search.
    source: Any = object()
    sink: Any = object()
    graph.add_nodes_from((source, sink))
    graph.add_weighted_edges_from((source, node, cost) for node, cost in starts.items())
    graph.add_weighted_edges_from((node, sink, cost) for node, cost in ends.items())
    try:
        return nx.dijkstra_path(graph, source, sink)[1:-1]
    except nx.NetworkXNoPath:
        return []
    finally:
        graph.remove_nodes_from((source, sink))


def hexes_inside(lattice: Lattice, polygon: BaseGeometry) -> set[Hex]:
    """The hexes whose centres a polygon holds. It parts them just as `corner_chain` does."""
    return {
        hex for hex in lattice.labels if shapely.intersects_xy(polygon, *xy(lattice.centre(hex)))
    }


def widened(items: Iterable[Item], around: Callable[[Item], Iterable[Item]], by: int) -> set[Item]:
    found = set(items)
    for _ in range(by):
        found |= {other for item in found for other in around(item)}
    return found


def runs(items: Iterable[Item], keep: Callable[[Item], bool]) -> list[list[Item]]:
    """The unbroken stretches that are left when some items are dropped."""
    return [list(run) for is_kept, run in groupby(items, keep) if is_kept]


def numbered(name: str, stretches: Sequence[list[Item]]) -> Iterator[tuple[str, list[Item]]]:
    """Distinct names for the stretches of one line. The longest keeps the plain name."""
    for number, stretch in enumerate(sorted(stretches, key=len, reverse=True), 1):
        yield name if number == 1 else f"{name} ({number})", stretch
