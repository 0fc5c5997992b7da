"""Terrain: each kind as whole regions, with an outline and with marks scattered across it."""

from collections.abc import Iterator, Set
from itertools import product
from math import ceil
from typing import NamedTuple

from app.views.board.chance import nudge
from app.views.board.contours import Cover
from app.views.board.geometry import HEX_WIDTH, Point, Window, centre, hex_at, reading_order
from app.views.board.paths import whole
from app.views.board.stamps import GROWTHS, VARIANTS, Growth, Stamp, is_on_label, settlement
from rules.core.board import Board
from rules.core.hexes import Hex
from rules.eastern_front import Terrain

# Levels of cover. The fringe is faint, and joins hexes that nearly touch into one stretch.
_FRINGE = 0.1
_EDGE = 0.47
_MARKED = 0.58
_TERRACES = (0.42, 0.58, 0.74)


class Region(NamedTuple):
    """Wild terrain."""

    terrain: Terrain
    fringe: str
    outline: str
    terraces: list[str]
    marks: Stamp


class Settlements(NamedTuple):
    terrain: Terrain
    outline: str
    stamps: dict[int, Stamp]
    places: list[tuple[int, Point]]


def regions(board: Board, window: Window) -> Iterator[Region]:
    for terrain in GROWTHS:
        if hexes := _in_view(board, terrain, window):
            yield _region(terrain, hexes, Cover(hexes, board.hexes, board.rivers))


def lone_region(terrain: Terrain, hex: Hex) -> Region:
    """One hex of it in open country, for a legend."""
    return _region(terrain, {hex}, Cover({hex}, {hex, *hex.around()}, ()))


def settlements(board: Board, window: Window) -> Iterator[Settlements]:
    for terrain in (Terrain.VILLAGE, Terrain.CITY):
        if hexes := _in_view(board, terrain, window):
            # This colouring never gives two adjacent hexes the same stamp.
            places = [((hex.q - hex.r) % VARIANTS, centre(hex)) for hex in reading_order(hexes)]
            stamps = {variant: settlement(terrain, variant) for variant, _ in places}
            outline = Cover(hexes, board.hexes, board.rivers).outline(_MARKED)
            yield Settlements(terrain, outline, stamps, places)


def _region(terrain: Terrain, hexes: Set[Hex], cover: Cover) -> Region:
    growth = GROWTHS[terrain]
    marks = growth.cut([spot for spot in _scatter(hexes, growth) if cover.at(spot) > _MARKED])
    terraces = cover.relief(_TERRACES) if terrain is Terrain.ROUGH else []
    return Region(terrain, cover.outline(_FRINGE), cover.outline(_EDGE), terraces, marks)


def _in_view(board: Board, terrain: Terrain, window: Window) -> set[Hex]:
    return {x for x, found in board.terrain.items() if found is terrain and window.shows(centre(x))}


def _scatter(hexes: Set[Hex], growth: Growth) -> Iterator[Point]:
    """Points in some hexes from north to south, on one shaken lattice that ignores their sides."""
    across, down = growth.step.real, growth.step.imag
    reach = ceil(HEX_WIDTH / 2 / min(across, down)) + 1
    nodes = {
        (round(at.imag / down) + row, round(at.real / across) + column)
        for at in map(centre, hexes)
        for row, column in product(range(-reach, reach + 1), repeat=2)
    }
    for row, column in sorted(nodes):
        node = complex((column + row % 2 / 2) * across, row * down)
        spot = whole(node + nudge(growth.slack, row, column), step=2)
        if (hex := hex_at(spot)) in hexes and not is_on_label(spot - centre(hex)):
            yield spot
