"""Terrain: a wash of colour over each region, and where its stamps go."""

from collections.abc import Iterator, Set
from itertools import pairwise
from typing import NamedTuple

from app.views.board.chance import between
from app.views.board.geometry import Point, Window, centre, outlines, reading_order, unit
from app.views.board.paths import rounded
from app.views.board.stamps import GROWTHS, VARIANTS, Stamp, hex_stamp, seam_stamp
from rules.core.board import Board
from rules.core.hexes import Hex
from rules.eastern_front import Terrain


class Region(NamedTuple):
    terrain: Terrain
    wash: str
    stamps: dict[str, Stamp]
    places: list[tuple[str, Point]]


def regions(board: Board, window: Window) -> Iterator[Region]:
    for terrain in Terrain:
        hexes = {x for x, found in board.terrain.items() if found is terrain}
        if terrain is Terrain.CLEAR or not hexes:
            continue
        stamps, places = {}, []
        for hex in reading_order(x for x in hexes if window.shows(centre(x))):
            for key, stamp in _stamps(board, hex):
                stamps[key] = stamp
                places.append((key, centre(hex)))
        yield Region(terrain, _wash(hexes), stamps, places)


def _stamps(board: Board, hex: Hex) -> Iterator[tuple[str, Stamp]]:
    terrain = board.terrain[hex]
    # This colouring never gives two adjacent hexes the same stamp.
    variant = (hex.q - hex.r) % VARIANTS
    yield str(variant), hex_stamp(terrain, variant)
    if terrain in GROWTHS:
        for side, other in enumerate(hex.around()[:3]):
            if board.terrain.get(other) is terrain and (hex, other) not in board.rivers:
                yield f"seam-{side}", seam_stamp(terrain, side)


def _wash(hexes: Set[Hex]) -> str:
    """A ragged outline just inside the hexsides, so that no hex's terrain is in doubt."""
    return "".join(
        rounded(
            [
                start + (end - start) * step + unit(end - start) * 1j * between(-1, 9, start, step)
                for start, end in pairwise([*loop, loop[0]])
                for step in (0.2, 0.5, 0.8)
            ]
        )
        for loop in outlines(hexes)
    )
