"""Searches over hexes."""

from collections.abc import Callable, Iterable, Mapping, Set
from heapq import heappop, heappush
from typing import NamedTuple

from rules.core.hexes import Hex

Links = Mapping[Hex, frozenset[Hex]]


class Route(NamedTuple):
    """`path` runs from the starting hex to the last."""

    cost: int
    path: tuple[Hex, ...]


def spread(
    links: Links, starts: Iterable[Hex], blocked: Set[Hex], limit: int | None = None
) -> dict[Hex, int]:
    """The fewest steps from any of `starts` to each hex, never touching a blocked one."""
    frontier = set(starts).difference(blocked)
    steps = dict.fromkeys(frontier, 0)
    closed = frontier.union(blocked)
    length = 0
    while frontier and length != limit:
        length += 1
        frontier = set[Hex]().union(*map(links.__getitem__, frontier)) - closed
        closed |= frontier
        steps.update(dict.fromkeys(frontier, length))
    return steps


class Leg(NamedTuple):
    """One stretch of a line, such as the part by rail: a search that can be retraced."""

    links: Links
    steps: Mapping[Hex, int]

    @classmethod
    def spreading(
        cls, links: Links, starts: Iterable[Hex], blocked: Set[Hex], limit: int | None = None
    ) -> "Leg":
        return cls(links, spread(links, starts, blocked, limit))


def way_back(hex: Hex, *legs: Leg) -> tuple[Hex, ...]:
    """The path from a hex to the start of each leg in turn, leaving out any that it is not on."""
    path = [hex]
    for links, steps in legs:
        for left in reversed(range(steps.get(path[-1], 0))):
            path.append(min(x for x in links[path[-1]] if steps.get(x) == left))
    return tuple(path)


def cheapest_routes(
    start: Hex, onward: Callable[[Hex], Iterable[tuple[Hex, int]]], budget: int | None = None
) -> dict[Hex, Route]:
    """The cheapest route to each other hex. `onward` gives the steps from a hex, with costs.

    Ties go to the path that sorts first, so the answer never depends on iteration order.
    """
    routes: dict[Hex, Route] = {}
    queue: list[tuple[int, tuple[Hex, ...]]] = [(0, (start,))]
    while queue:
        cost, path = heappop(queue)
        if path[-1] in routes:
            continue
        routes[path[-1]] = Route(cost, path)
        if cost == budget:
            continue
        for hex, step_cost in onward(path[-1]):
            if hex not in routes and (budget is None or cost + step_cost <= budget):
                heappush(queue, (cost + step_cost, (*path, hex)))
    del routes[start]
    return routes
