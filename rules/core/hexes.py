"""Hex geometry: axial coordinates inside, printed labels at the boundary."""

from collections.abc import Iterator
from enum import StrEnum
from string import ascii_uppercase
from typing import NamedTuple

from pydantic import Field

from rules.core.data import Data

_DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Hex(NamedTuple):
    """A pointy-top hex. `q` grows to the east, and `r` to the south-east."""

    q: int
    r: int

    def around(self) -> tuple["Hex", ...]:
        """The six adjacent hexes, on the map or not, clockwise from the east."""
        return tuple(Hex(self.q + q, self.r + r) for q, r in _DIRECTIONS)

    def distance(self, other: "Hex") -> int:
        q, r = self.q - other.q, self.r - other.r
        return (abs(q) + abs(r) + abs(q + r)) // 2


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


class Grid(Data):
    """A rectangle of hexes, with lettered rows from the north and columns from 1 in the west.

    Rows A, C, E and so on lie half a hex further east than the rows between them.
    Row Z is followed by row AA.
    """

    rows: int = Field(ge=1, le=100)
    columns: int = Field(ge=1, le=100)
    hex_km: float = Field(gt=0, le=1000)

    def labelled_hexes(self) -> Iterator[tuple[str, Hex]]:
        for row in range(self.rows):
            for column in range(self.columns):
                yield f"{_row_letters(row)}{column + 1}", Hex(column - (row + 1) // 2, row)

    def is_on_edge(self, hex: Hex, edge: Edge) -> bool:
        column = hex.q + (hex.r + 1) // 2
        match edge:
            case Edge.NORTH:
                return hex.r == 0
            case Edge.SOUTH:
                return hex.r == self.rows - 1
            case Edge.WEST:
                return column == 0
            case Edge.EAST:
                return column == self.columns - 1


def _row_letters(row: int) -> str:
    lap, letter = divmod(row, len(ascii_uppercase))
    return (ascii_uppercase[lap - 1] if lap else "") + ascii_uppercase[letter]
