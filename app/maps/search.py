"""Cheapest paths, over track, hexes or corners alike."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush
from itertools import count
from math import inf
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)


class Search(Generic[Node]):
    """Dijkstra's search, from several starts that each have a cost of their own."""

    def __init__(
        self, starts: Mapping[Node, float], steps: Callable[[Node], Iterable[tuple[Node, float]]]
    ) -> None:
        self._starts = starts
        self._steps = steps
        self._previous: dict[Node, Node] = {}

    def __iter__(self) -> Iterator[tuple[Node, float]]:
        """Every node in reach with its cost, the cheapest first."""
        order, best = count(), dict(self._starts)
        queue = [(cost, next(order), node) for node, cost in best.items()]
        heapify(queue)
        while queue:
            cost, _, node = heappop(queue)
            if cost > best[node]:
                continue
            yield node, cost
            for other, step in self._steps(node):
                if cost + step < best.get(other, inf):
                    best[other], self._previous[other] = cost + step, node
                    heappush(queue, (cost + step, next(order), other))

    def path(self, ends: Mapping[Node, float]) -> list[Node]:
        """The cheapest path, counting the cost of the end that it takes. Empty if there is none."""
        lowest, path = inf, []
        for node, cost in self:
            if cost >= lowest:
                break
            if cost + ends.get(node, inf) < lowest:
                lowest, path = cost + ends[node], [node]
        while path and path[-1] in self._previous:
            path.append(self._previous[path[-1]])
        return path[::-1]
