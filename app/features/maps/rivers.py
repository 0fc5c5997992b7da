"""Lays rivers along hexsides, so that they meet where the real ones do and nowhere else."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

import networkx as nx
import shapely

from app.features.maps.coast import Waters
from app.features.maps.lattice import (
    Corner,
    Lattice,
    as_line,
    as_point,
    corners_of,
    hexside_between,
    next_corners,
    points_of,
)
from app.features.maps.recipe import DraftError, RiverChoice
from app.features.maps.tracing import cheapest_path, corner_chain, numbered, runs, widened
from rules.core.board import Hexside
from rules.eastern_front import River

_CONFLUENCE_KM = 6

# Costs, where leaving one of a river's own hexsides out costs 1.
_OWN_HEXSIDE = 0.001
_STRANGE_HEXSIDE = 1.5
_TOUCHING = 6


class Course(NamedTuple):
    name: str
    line: shapely.LineString
    corners: list[Corner]


def parents_first(
    rivers: Sequence[tuple[RiverChoice, list[shapely.LineString]]],
) -> Iterator[tuple[RiverChoice, list[shapely.LineString]]]:
    """The order given, except that a river waits for the one that it flows into."""
    waiting = list(rivers)
    while waiting:
        free = (
            (choice, lines)
            for choice, lines in waiting
            if not any(
                choice.joins == other.name or _flows_into(lines, theirs)
                for other, theirs in waiting
                if other is not choice
            )
        )
        river = next(free, waiting[0])
        waiting.remove(river)
        yield river


def _flows_into(lines: list[shapely.LineString], others: list[shapely.LineString]) -> bool:
    """Whether a line ends on another's middle. Of two that meet end to end, neither waits."""
    return any(
        end.distance(other) < _CONFLUENCE_KM < end.distance(other.boundary)
        for line in lines
        for end in line.boundary.geoms
        for other in others
    )


class Drainage:
    """The rivers laid so far. A tributary is laid after its parent."""

    def __init__(self, lattice: Lattice, waters: Waters) -> None:
        self._lattice, self._waters = lattice, waters
        self._shore = {corner for hex in waters.sea for corner in corners_of(hex)}
        self.courses: list[Course] = []
        self.hexsides: set[Hexside] = set()

    def lay(self, choice: RiverChoice, lines: list[shapely.LineString]) -> list[River]:
        """The river's stretches on land, which may be none."""
        hexsides = [self._lay(choice, line) for line in lines]
        stretches = [run for x in hexsides for run in runs(x, self._waters.land.issuperset)]
        # A lone hexside where a river grazes the edge or the coast is only clutter.
        stretches = [stretch for stretch in stretches if len(stretch) > 1] or stretches[:1]
        return [
            River(name=name, kind=choice.kind, hexsides=tuple(map(self._lattice.hexside_label, x)))
            for name, x in numbered(choice.name, stretches)
        ]

    def _lay(self, choice: RiverChoice, line: shapely.LineString) -> list[Hexside]:
        points = points_of(line)
        parent = self._parent(choice, line)
        if parent:
            gaps = [parent.line.distance(as_point(x)) for x in (points[0], points[-1])]
            points = points[::-1] if gaps[0] < gaps[1] else points
            points.append(points_of(shapely.shortest_line(as_point(points[-1]), parent.line))[1])
        line = as_line(points)
        corners = self._path(corner_chain(self._lattice, line), points, parent)
        hexsides = [hexside_between(*pair) for pair in pairwise(corners)]
        if hexsides:
            self.courses.append(Course(choice.name, line, corners))
            self.hexsides.update(hexsides)
        return hexsides

    def _parent(self, choice: RiverChoice, line: shapely.LineString) -> Course | None:
        if choice.joins:
            near = [course for course in self.courses if course.name == choice.joins]
            if not near:
                cause = f"the {choice.name} joins the {choice.joins}, which is not among the rivers"
                raise DraftError(cause)
        else:
            near = [x for x in self.courses if x.line.distance(line.boundary) < _CONFLUENCE_KM]
        return min(near, key=lambda course: course.line.distance(line.boundary), default=None)

    def _path(
        self, chain: list[Corner], points: list[complex], parent: Course | None
    ) -> list[Corner]:
        """The chain, with the least change that keeps it off other rivers and gives it a mouth."""
        own = {hexside_between(*pair) for pair in pairwise(chain)}
        corridor = widened(chain, next_corners, 3)
        taken = {corner for course in self.courses for corner in course.corners}
        confluences = self._mouths(set(parent.corners) & corridor, points[-1]) if parent else {}
        starts = self._ends(chain, points[0], corridor)
        starts = {x: cost + _TOUCHING * (x in taken) for x, cost in starts.items()}
        ends = confluences or {
            x: cost + _TOUCHING * (x in taken)
            for x, cost in self._ends(chain[::-1], points[-1], corridor).items()
        }

        steps: nx.DiGraph[Corner] = nx.DiGraph()
        for corner in sorted(corridor):
            # Three hexsides meet at a corner, so one that another river passes is a dead end.
            for other in next_corners(corner):
                hexside = hexside_between(corner, other)
                if other in corridor and hexside not in self.hexsides:
                    cost = _OWN_HEXSIDE if hexside in own else _STRANGE_HEXSIDE
                    steps.add_edge(corner, other, weight=cost + _TOUCHING * (corner in taken))
        return cheapest_path(steps, starts, ends)

    def _ends(
        self, chain: list[Corner], point: complex, corridor: set[Corner]
    ) -> dict[Corner, float]:
        """Where a river may begin: at the shore if the real one does, or else along its chain."""
        if self._waters.is_near(point, _CONFLUENCE_KM):
            shore = self._shore & widened(chain[:1], next_corners, 3) & corridor
            if shore:
                return self._mouths(shore, point)
        return {corner: index for index, corner in reversed(list(enumerate(chain)))}

    def _mouths(self, corners: set[Corner], point: complex) -> dict[Corner, float]:
        side_km = self._lattice.km / sqrt(3)
        return {x: abs(self._lattice.point(x) - point) / side_km for x in sorted(corners)}
