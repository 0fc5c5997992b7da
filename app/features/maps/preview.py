"""A picture of a draft's hexes, with the real geography drawn thinly over them."""

from collections.abc import Iterable
from math import ceil, floor

import shapely
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from shapely.geometry.base import BaseGeometry

from app.features.maps.draft import Draft
from app.features.maps.lattice import Lattice, as_line, as_point, corners_of, points_of
from app.platform import resources
from rules.core.board import Board, Hexside
from rules.core.hexes import Hex
from rules.eastern_front import Map

_HEX_PIXELS = 64

_TEMPLATES = Environment(
    loader=FileSystemLoader(resources.TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Pen:
    """Turns kilometres into path data."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self._scale = _HEX_PIXELS / lattice.km
        self.window = lattice.frame.buffer(lattice.km / 2, join_style="mitre")
        west, south, east, north = self.window.bounds
        self._origin = complex(west, north)
        self.width, self.height = (round(x * self._scale) for x in (east - west, north - south))

    def at(self, point: complex) -> str:
        pixel = (point - self._origin).conjugate() * self._scale
        return f"{pixel.real:.1f} {pixel.imag:.1f}"

    def centre(self, hex: Hex) -> str:
        return self.at(self._lattice.centre(hex))

    def through(self, hexes: Iterable[Hex]) -> str:
        return "M" + " ".join(map(self.centre, hexes))

    def hexes(self, hexes: Iterable[Hex]) -> str:
        return "".join(f"M{self._corners(corners_of(hex))}z" for hex in sorted(hexes))

    def hexsides(self, hexsides: Iterable[Hexside]) -> str:
        return "".join(
            f"M{self._corners(x for x in corners_of(one) if other in x)}" for one, other in hexsides
        )

    def lines(self, lines: Iterable[BaseGeometry]) -> str:
        parts = shapely.get_parts(shapely.intersection(list(lines), self.window))
        simple = (points_of(part.simplify(0.5 / self._scale)) for part in parts)
        return "".join("M" + " ".join(map(self.at, points)) for points in simple if points)

    def _corners(self, corners: Iterable[tuple[Hex, ...]]) -> str:
        return " ".join(self.at(self._lattice.point(corner)) for corner in corners)


def preview(draft: Draft, map: Map) -> str:
    """`map` is the draft's own, or a file finished from it."""
    lattice, geography, pen = draft.lattice, draft.geography, Pen(draft.lattice)
    shores = [x.boundary for x in (geography.land, geography.lakes) if x and x.area]
    visible = [(x.name, x.line.intersection(pen.window)) for x in geography.streams]
    largest = sorted(draft.gazetteer.towns, key=lambda town: -town.population)
    others = {
        lattice.hex_at(town.at): town
        for town in reversed(largest)
        if pen.window.contains(as_point(town.at))
    }
    placed = draft.settlements.hexes
    return _TEMPLATES.get_template("board/draft.svg").render(
        pen=pen,
        map=map,
        board=Board(map),
        labels=lattice.labels,
        graticule=_graticule(lattice, pen),
        shores=pen.lines(lattice.project(shore.segmentize(0.5)) for shore in shores),
        tracks=pen.lines(geography.tracks),
        streams=pen.lines(line for _, line in visible),
        chosen=pen.lines(course.line for course in draft.drainage.courses),
        stream_names=[
            (name, points_of(line.interpolate(0.5, normalized=True))[0])
            for name, line in visible
            if name and line.length > lattice.km
        ],
        placed=placed,
        others=[town for town in others.values() if town not in placed],
    )


def _graticule(lattice: Lattice, pen: Pen) -> list[tuple[str, str, str]]:
    """The label, its place and the path of each parallel and meridian."""
    rim = points_of(pen.window.segmentize(lattice.km))
    degrees = shapely.MultiPoint([lattice.proj(x.real, x.imag, inverse=True) for x in rim])
    west, south, east, north = degrees.bounds
    step = next((x for x in (0.1, 0.25, 0.5, 1, 2, 5) if (north - south) / x < 12), 10)

    def multiples(low: float, high: float) -> list[float]:
        return [x * step for x in range(ceil(low / step), floor(high / step) + 1)]

    ends = [(y, "NS", complex(west, y), complex(east, y)) for y in multiples(south, north)]
    ends += [(x, "EW", complex(x, north), complex(x, south)) for x in multiples(west, east)]
    found = []
    for value, letters, start, end in ends:
        line = lattice.project(as_line([start, end]).segmentize(step / 4))
        if points := points_of(line.intersection(pen.window)):
            found.append(
                (f"{abs(value):g}{letters[value < 0]}", pen.at(points[0]), pen.lines([line]))
            )
    return found
