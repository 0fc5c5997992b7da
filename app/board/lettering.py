"""Where the names of towns and rivers go."""

from cmath import phase
from collections.abc import Iterator, Mapping, Sequence
from math import degrees
from typing import NamedTuple

from app.board.geometry import Point, Sheet, centre, middle, reading_order, unit
from app.board.rivers import WIDTHS
from rules.core.board import Board, Hexside, River, RiverKind, Terrain
from rules.core.hexes import Hex

# The baseline of a town's name clears the foot of a stack, and the top of one in the next row.
_TOWN_NAME_DROP = 53j
_LABEL_RISE = -37j
_LOWERED_LABEL_RISE = -26j
_HEXSIDES_PER_NAME = 18


class Town(NamedTuple):
    name: str
    is_city: bool
    mark: Point
    at: Point


class RiverName(NamedTuple):
    name: str
    size: int
    at: Point
    angle: int


def towns(board: Board, sheet: Sheet, stations: Mapping[Hex, Point]) -> Iterator[Town]:
    for hex in reading_order(board.towns):
        name, is_city = board.towns[hex], board.terrain[hex] is Terrain.CITY
        at = centre(hex) + _TOWN_NAME_DROP
        half = _half_width(name)
        x = min(max(at.real, sheet.left + half), sheet.right - half)
        yield Town(name, is_city, stations.get(hex, centre(hex)), complex(x, at.imag))


def hex_labels(board: Board) -> Iterator[tuple[str, Point]]:
    """Each label at the top of its hex, or lower where a long town name reaches in from above."""
    crowded = {
        below
        for hex, name in board.towns.items()
        for below in hex.around()
        if below.r > hex.r and _half_width(name) > 46
    }
    for label, hex in board.grid.labelled_hexes():
        yield label, centre(hex) + (_LOWERED_LABEL_RISE if hex in crowded else _LABEL_RISE)


def river_names(board: Board, rivers: Sequence[River]) -> Iterator[RiverName]:
    """A name for each stretch of river, on whichever bank has the most room."""
    taken = [
        centre(hex) + _TOWN_NAME_DROP - 5j + len(name) * reach
        for hex, name in board.towns.items()
        for reach in (-3, 0, 3)
    ]
    taken += [middle(hex, other) for hex, links in board.rail_links.items() for other in links]
    for river in rivers:
        course = board.courses[river.name]
        count = max(1, round(len(course) / _HEXSIDES_PER_NAME))
        for index in range(count):
            stretch = course[len(course) * index // count : len(course) * (index + 1) // count]
            midway = middle(*stretch[len(stretch) // 2])
            banks = [bank for hexside in stretch for bank in (hexside, hexside[::-1])]
            best = max(banks, key=lambda bank: _merit(board, river, bank, midway, taken))
            name = _beside(river, *best)
            taken.append(name.at)
            yield name


def _half_width(name: str) -> float:
    """An estimate, since the browser chooses the font."""
    return len(name) * 3.9 + 4


def _beside(river: River, bank: Hex, opposite: Hex) -> RiverName:
    size = 14 if river.kind in (RiverKind.MINOR, RiverKind.LAKE) else 18
    inland = unit(centre(bank) - centre(opposite))
    # A name longer than its hexside stands further back, clear of the bends at either end.
    clearance = 4 if _half_width(river.name) < 32 else 8
    at = middle(bank, opposite) + inland * (WIDTHS[river.kind] / 2 + size / 2 + clearance)
    upright = (round(degrees(phase(inland * 1j))) + 90) % 180 - 90
    return RiverName(river.name, size, at, upright)


def _merit(
    board: Board, river: River, hexside: Hexside, midway: Point, taken: Sequence[Point]
) -> float:
    bank, opposite = hexside
    at = _beside(river, bank, opposite).at
    room = min([60, *(abs(at - point) for point in taken)])
    # Water on the bank's neighbouring sides bends in across the ends of the name.
    bends = sum(
        (bank, hex) in board.rivers for hex in board.neighbours[bank] & {*opposite.around()}
    )
    return (
        room
        - 16 * bends
        - 25 * (board.terrain[bank] is not Terrain.CLEAR)
        - 14 * (bank.r == opposite.r)
        - 40 * (opposite == bank.around()[0])  # The control pip is there.
        - 40 * (bank.r > opposite.r)  # The hex's own label is there.
        - abs(at - midway) / 25
    )
