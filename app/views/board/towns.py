"""Where each town's dot and name go. A name stands by its dot, and gives way to counters."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from app.views.board.geometry import HEX_WIDTH, Point, Sheet, centre, reading_order
from app.views.board.paths import whole
from rules.core.board import Board
from rules.core.hexes import Hex
from rules.eastern_front import Terrain

# This baseline clears the foot of a stack, and the top of one in the next row.
_FOOT = 53
_BELOW_DOT = 22
_ABOVE_DOT = -13
_OVER_ROOFS = 30
# A baseline higher than this would meet the hex's label.
_HIGHEST = -22
# How far a name may reach from the centre before it meets a stack in the next hex.
_CLEAR = 61
_TIGHTEST = 0.75


class Town(NamedTuple):
    label: str
    name: str
    is_city: bool
    mark: Point | None
    """Where its dot goes, unless its terrain already shows houses."""
    at: Point
    """The middle of the name's baseline while the hex is empty."""
    at_foot: Point
    """The same while counters stand there."""
    half_width: float
    is_squeezed: bool


def towns(board: Board, stations: Mapping[Hex, Point]) -> Iterator[Town]:
    sheet = Sheet.holding(board.grid)
    for hex in reading_order(board.towns):
        terrain, middle = board.terrain.get(hex), centre(hex)
        natural = _natural_half_width(board, hex)
        half = round(min(natural, _room(board, hex)))
        is_built = terrain in (Terrain.CITY, Terrain.VILLAGE)
        mark = None if is_built else stations.get(hex, middle)
        near = _by_dot(board, hex, mark - middle, half) if mark else _OVER_ROOFS * 1j
        at, at_foot = (
            _on_sheet(sheet, middle + offset, half)
            for offset in (near if half <= _CLEAR else _FOOT * 1j, _FOOT * 1j)
        )
        is_city, is_squeezed = terrain is Terrain.CITY, half < natural
        yield Town(
            board.label(hex), board.towns[hex], is_city, mark, at, at_foot, half, is_squeezed
        )


def half_width(name: str) -> int:
    """An estimate, since the browser chooses the font."""
    return round(len(name) * 3.9 + 4)


def _natural_half_width(board: Board, hex: Hex) -> int:
    scale = 1.1 if board.terrain.get(hex) is Terrain.CITY else 1
    return round(half_width(board.towns[hex]) * scale)


def _room(board: Board, hex: Hex) -> float:
    """A name that is too long to squeeze between two stacks stays at the foot of its hex."""
    natural = _natural_half_width(board, hex)
    room = _CLEAR if natural * _TIGHTEST <= _CLEAR else natural
    beside = [_natural_half_width(board, x) for x in _towns_beside(board, hex)]
    # Two names side by side share the width of a hex between their centres.
    return min(room, max(HEX_WIDTH / 2 - 2, HEX_WIDTH - 4 - max(beside))) if beside else room


def _towns_beside(board: Board, hex: Hex) -> list[Hex]:
    return [other for other in hex.around() if other.r == hex.r and other in board.towns]


def _by_dot(board: Board, hex: Hex, dot: Point, half: float) -> Point:
    """Below the dot, or above it if fewer roads and railways leave that way."""
    links = [*board.rail_links.get(hex, ()), *board.road_links.get(hex, ())]
    is_busier_below = sum(other.r - hex.r for other in links) > 0
    above, below = dot.imag + _ABOVE_DOT, dot.imag + _BELOW_DOT
    y = above if below > _FOOT or (is_busier_below and above >= _HIGHEST) else below
    play = 0 if _towns_beside(board, hex) else _CLEAR - half
    return complex(min(max(dot.real, -play), play), y)


def _on_sheet(sheet: Sheet, at: Point, half: float) -> Point:
    return whole(complex(min(max(at.real, sheet.left + half), sheet.right - half), at.imag))
