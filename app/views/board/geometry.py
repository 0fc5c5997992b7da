"""Where hexes lie on the sheet.

A point is a complex number, x + yj, with y growing to the south. Centres and corners fall on
whole numbers, so the corner that three hexes share compares equal whichever of them gives it.
"""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from math import floor

from rules.core.hexes import Grid, Hex

Point = complex

HEX_WIDTH = 112
ROW_PITCH = 96
MARGIN = 20
FOOT = 44

# Clockwise, so that corners k and k + 1 bound the side towards `Hex.around()[k]`.
CORNERS = (56 - 32j, 56 + 32j, 64j, -56 + 32j, -56 - 32j, -64j)

_INSET = 6
_FIRST_CENTRE = complex(MARGIN + _INSET + HEX_WIDTH, MARGIN + _INSET + 64)


@dataclass(frozen=True)
class Sheet:
    """The paper, and the frame on it that holds the hexes."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def holding(cls, grid: Grid) -> "Sheet":
        right = MARGIN + 2 * _INSET + grid.columns * HEX_WIDTH + HEX_WIDTH // 2
        return cls(MARGIN, MARGIN, right, MARGIN + 2 * _INSET + grid.rows * ROW_PITCH + 32)

    @property
    def width(self) -> int:
        return self.right + MARGIN

    @property
    def height(self) -> int:
        return self.bottom + FOOT


@dataclass(frozen=True)
class Window:
    """The part of a sheet that a picture shows."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def on_all_of(cls, sheet: Sheet) -> "Window":
        return cls(0, 0, sheet.width, sheet.height)

    def shows(self, point: Point, reach: float = HEX_WIDTH) -> bool:
        """Whether something that reaches so far from a point may be in view."""
        x, y = point.real - self.left, point.imag - self.top
        return -reach < x < self.width + reach and -reach < y < self.height + reach


def centre(hex: Hex) -> Point:
    return _FIRST_CENTRE + complex(HEX_WIDTH * (hex.q + hex.r / 2), ROW_PITCH * hex.r)


def hex_at(point: Point) -> Hex:
    """The hex, on the map or not, whose centre is nearest."""
    offset = point - _FIRST_CENTRE
    above = floor(offset.imag / ROW_PITCH)
    nearby = (Hex(round(offset.real / HEX_WIDTH - r / 2), r) for r in (above, above + 1))
    return min(nearby, key=lambda hex: abs(centre(hex) - point))


def middle(one: Hex, other: Hex) -> Point:
    """The middle of the side that two hexes share."""
    return (centre(one) + centre(other)) / 2


def ends(one: Hex, other: Hex) -> tuple[Point, Point]:
    """The corners of the side that two hexes share, clockwise about the first hex."""
    side = one.around().index(other)
    return centre(one) + CORNERS[side], centre(one) + CORNERS[(side + 1) % 6]


def unit(vector: Point) -> Point:
    return vector / abs(vector)


def outward(grid: Grid, beyond: Hex) -> Point:
    """The direction straight off the sheet from a hex that lies just off the map."""
    if not 0 <= beyond.r < grid.rows:
        return -1j if beyond.r < 0 else 1j
    return -1 if centre(beyond).real < _FIRST_CENTRE.real - HEX_WIDTH / 2 else 1


def reading_order(hexes: Iterable[Hex]) -> list[Hex]:
    return sorted(hexes, key=lambda hex: (hex.r, hex.q))


def outlines(hexes: Set[Hex]) -> list[list[Point]]:
    """The corners around each group of hexes, and around each hole, with the hexes on the right."""
    following = dict(
        ends(hex, other)
        for hex in reading_order(hexes)
        for other in hex.around()
        if other not in hexes
    )
    loops = []
    while following:
        corner, loop = next(iter(following)), []
        while corner in following:
            loop.append(corner)
            corner = following.pop(corner)
        loops.append(loop)
    return loops
