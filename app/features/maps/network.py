"""Loose lines joined into a network that can be followed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import networkx as nx
import shapely

from app.features.maps.lattice import as_point, points_along, xy
from app.features.maps.tracing import cheapest_path

# Crossing a gap costs more than following a line, so that it is never a short cut.
_GAP_COST = 4
_LONGEST_STEP_KM = 2


class Network:
    def __init__(self, lines: Sequence[shapely.LineString], gap_km: float) -> None:
        """The end of each line is joined to every other line that passes within `gap_km`."""
        self._graph: nx.Graph[complex] = nx.Graph()
        chains = [points_along(line, _LONGEST_STEP_KM) for line in lines]
        for chain in chains:
            for one, other in pairwise(chain):
                self._link(one, other, 1)
        tree = shapely.STRtree(lines)
        for own, chain in enumerate(chains):
            for end in (chain[0], chain[-1]):
                for index in tree.query(as_point(end), "dwithin", gap_km):
                    if index != own:
                        self._link(end, _nearest(chains[index], end), _GAP_COST)
        self._nodes = list(self._graph)
        self._tree = shapely.STRtree(shapely.points([xy(x) for x in self._nodes]) if lines else [])

    def nearest(self, point: complex) -> complex:
        return _nearest(self._nodes, point)

    def route(self, start: complex, end: complex, reach_km: float) -> list[complex]:
        """The shortest way between two points within reach of the network, or an empty list."""
        return cheapest_path(self._graph, self._near(start, reach_km), self._near(end, reach_km))

    def trunks(self) -> Iterator[list[complex]]:
        """The longest way through each connected part, which leaves out side arms and braids."""
        order = {node: index for index, node in enumerate(self._nodes)}
        for part in nx.connected_components(self._graph):
            one = self._furthest(min(part, key=order.__getitem__))
            if (other := self._furthest(one)) != one:
                yield nx.dijkstra_path(self._graph, one, other)

    def _near(self, point: complex, reach_km: float) -> dict[complex, float]:
        found = self._tree.query(as_point(point), "dwithin", reach_km)
        return {self._nodes[x]: _GAP_COST * abs(self._nodes[x] - point) for x in sorted(found)}

    def _furthest(self, node: complex) -> complex:
        lengths = nx.single_source_dijkstra_path_length(self._graph, node)
        return max(lengths, key=lengths.__getitem__)

    def _link(self, one: complex, other: complex, rate: float) -> None:
        if not self._graph.has_edge(one, other):
            self._graph.add_edge(one, other, weight=rate * abs(one - other))


def _nearest(points: Sequence[complex], to: complex) -> complex:
    return min(points, key=lambda point: abs(point - to))
