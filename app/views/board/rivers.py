"""Rivers and lakes: ribbons of water that follow their hexsides."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from app.views.board.chance import between
from app.views.board.geometry import Point, centre, ends, middle, outward, unit
from app.views.board.paths import along, rounded
from rules.core.board import Board, Hexside, River
from rules.eastern_front import RiverKind

WIDTHS: dict[str, float] = {
    RiverKind.MINOR: 5.5,
    RiverKind.MAJOR: 11,
    RiverKind.GREAT: 20,
    RiverKind.LAKE: 19,
}

_STEPS = 4
# How far a river strays at each step round a corner. It never strays at the middle of a hexside.
_STRAYS = (0, 4, 5.5, 4)
_MEANDERING: dict[str, float] = {RiverKind.MINOR: 1, RiverKind.MAJOR: 0.75, RiverKind.GREAT: 0.4}


class Water(NamedTuple):
    river: River
    outline: str


def waters(board: Board, rivers: Sequence[River]) -> list[Water]:
    """The outline of every river and lake, the narrowest first."""
    corners = {river.name: _corners(board.courses[river.name]) for river in rivers}
    bends: dict[Point, Point] = {}
    visits: dict[Point, int] = {}
    for river in rivers:
        chain = corners[river.name]
        for corner in chain:
            visits[corner] = visits.get(corner, 0) + 1
        if river.kind is not RiverKind.LAKE:
            for before, corner, after in zip(chain, chain[1:], chain[2:], strict=False):
                bends[corner] = _bend(before, corner, after, river.kind)[_STEPS // 2]
    mouths = {corner: bends.get(corner, corner) for corner, count in visits.items() if count > 1}
    return [
        Water(
            river,
            _lakes(corners[river.name])
            if river.kind is RiverKind.LAKE
            else _river(board, river, corners[river.name], mouths),
        )
        for river in sorted(rivers, key=lambda river: WIDTHS[river.kind])
    ]


def _corners(course: Sequence[Hexside]) -> list[Point]:
    """The corners that a river passes, in order."""
    sides = [ends(*hexside) for hexside in course]
    chain = list(sides[0])
    if len(sides) > 1 and chain[0] in sides[1]:
        chain.reverse()
    for one, other in sides[1:]:
        chain.append(other if one == chain[-1] else one)
    return chain


def _river(
    board: Board, river: River, corners: Sequence[Point], mouths: Mapping[Point, Point]
) -> str:
    course = board.courses[river.name]
    head = _run_out(board, course[0], corners[0], mouths)
    tail = _run_out(board, course[-1], corners[-1], mouths)
    chain = [*reversed(head or corners[:1]), *corners[1:-1], *(tail or corners[-1:])]
    line = _smooth(chain, river.kind)
    width = WIDTHS[river.kind]
    widths = [width * between(0.84, 1.16, point) for point in line]
    for step, part in enumerate((0.2, 0.55, 0.8)):
        if not head:
            widths[step] *= part
        if not tail:
            widths[-1 - step] *= part
    return _ribbon(line, widths)


def _run_out(
    board: Board, hexside: Hexside, corner: Point, mouths: Mapping[Point, Point]
) -> list[Point]:
    """How a river leaves its last hexside: into other water, off the sheet, or not at all."""
    if corner in mouths:
        return [mouths[corner]]
    one, other = hexside
    for third in set(one.around()).intersection(other.around()) - board.hexes:
        if corner in ends(one, third):
            if third in board.sea:
                return [corner, (corner + centre(third)) / 2, centre(third)]
            way = outward(board.grid, third)
            return [
                corner,
                corner + way * 45 + unit(corner - middle(*hexside)) * 8,
                corner + way * 95,
            ]
    return []


def _smooth(corners: Sequence[Point], kind: str) -> list[Point]:
    """Points on a curve that cuts each corner but keeps to the middle of each hexside."""
    middles = [(one + other) / 2 for one, other in pairwise(corners)]
    line = [corners[0], (corners[0] + middles[0]) / 2]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        line += _bend(before, corner, after, kind)
    return [*line, middles[-1], (middles[-1] + corners[-1]) / 2, corners[-1]]


def _bend(before: Point, corner: Point, after: Point, kind: str) -> list[Point]:
    """The way round one corner, from the middle of a hexside up to the middle of the next."""
    start, end = (before + corner) / 2, (corner + after) / 2
    across = unit(end - start) * 1j * _MEANDERING[kind]
    return [
        along(start, corner, end, step / _STEPS) + across * between(-stray, stray, corner, step)
        for step, stray in enumerate(_STRAYS)
    ]


def _lakes(corners: Sequence[Point]) -> str:
    return "".join(_ribbon(*zip(*_lake(*side), strict=True)) for side in pairwise(corners))


def _lake(start: Point, end: Point) -> Iterator[tuple[Point, float]]:
    across = unit(end - start) * 1j
    for step, part in enumerate((0.1, 0.3, 1, 1.1, 0.95, 0.4, 0.1)):
        point = start + (end - start) * step / 6 + across * between(-3, 3, start, step) * part
        yield point, WIDTHS[RiverKind.LAKE] * part * between(0.8, 1.3, end, step)


def _ribbon(line: Sequence[Point], widths: Sequence[float]) -> str:
    padded = [line[0], *line, line[-1]]
    offsets = [
        unit(after - before) * 0.5j * width
        for before, after, width in zip(padded, padded[2:], widths, strict=False)
    ]
    right = [point + offset for point, offset in zip(line, offsets, strict=True)]
    left = [point - offset for point, offset in zip(line, offsets, strict=True)]
    # The tips reach past the ends, which rounding would otherwise pull back from a junction.
    return rounded([line[0] + offsets[0] * 1j, *right, line[-1] - offsets[-1] * 1j, *left[::-1]])
