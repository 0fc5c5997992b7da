"""The shore: a smooth line that keeps close to the hexsides between land and sea."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from app.views.board.chance import nudge
from app.views.board.geometry import Point, outlines
from app.views.board.paths import along, rounded
from rules.core.board import Board
from rules.core.hexes import Grid, Hex

# Enough rings of hexes around the map to put the sea's outer shore out of sight.
_RINGS = 3
_STEPS = 3
_BAYS = 7
_COVES = 3.5


def coast(board: Board) -> str:
    """The outline of the sea and of its islands, or nothing."""
    return "".join(rounded(list(_shore(loop))) for loop in outlines(_open_sea(board)))


def _open_sea(board: Board) -> set[Hex]:
    """The sea hexes, and those off the map that lie straight out from them."""
    sea = set(board.sea)
    for _ in range(_RINGS):
        beside = {other for hex in sea for other in hex.around()}
        sea |= {hex for hex in beside if _nearest_on_map(board.grid, hex) in board.sea}
    return sea


def _nearest_on_map(grid: Grid, hex: Hex) -> Hex:
    row = min(max(hex.r, 0), grid.rows - 1)
    column = min(max(hex.q + (hex.r + 1) // 2, 0), grid.columns - 1)
    return Hex(column - (row + 1) // 2, row)


def _shore(corners: Sequence[Point]) -> Iterator[Point]:
    """Going by the middles of the hexsides turns a zigzag into a straight coast."""
    sides = pairwise([*corners, *corners[:3]])
    middles = [(one + other) / 2 + nudge(_BAYS, one) for one, other in sides]
    for before, here, after in zip(middles, middles[1:], middles[2:], strict=False):
        for step in range(_STEPS):
            point = along((before + here) / 2, here, (here + after) / 2, step / _STEPS)
            yield point + nudge(_COVES, here, step)
