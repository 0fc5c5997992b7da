"""Terrain: a wash of colour over each region, and a stamp of trees, hills or roofs on each hex."""

from cmath import rect
from collections.abc import Callable, Iterator, Set
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from app.board.chance import between, nudge, share
from app.board.geometry import CORNERS, Point, centre, outlines, reading_order, unit
from app.board.paths import dots, pair, polygon, rounded, whole
from rules.core.board import Board, Terrain
from rules.core.hexes import Hex

Stamp = dict[str, str]
"""Path data, centred on 0,0, for each part that the template inks."""

_VARIANTS = 3


class Region(NamedTuple):
    terrain: Terrain
    wash: str
    stamps: dict[int, Stamp]
    places: list[tuple[int, Point]]


def regions(board: Board) -> Iterator[Region]:
    for terrain in _CUTTERS:
        hexes = {hex for hex, found in board.terrain.items() if found is terrain}
        # This colouring never gives two adjacent hexes the same stamp.
        places = [((hex.q - hex.r) % _VARIANTS, centre(hex)) for hex in reading_order(hexes)]
        if places:
            stamps = {variant: _stamp(terrain, variant) for variant, _ in places}
            yield Region(terrain, _wash(hexes), stamps, places)


def ramparts() -> str:
    """A wall with a bastion in each corner of a hex, centred on 0,0, and wider than a counter."""
    bastion = (44 - 8j, 46 - 11j, 53 - 10j, 62 + 0j, 53 + 10j, 46 + 11j, 44 + 8j)
    return polygon([point * unit(corner) for corner in CORNERS for point in bastion])


def _wash(hexes: Set[Hex]) -> str:
    """A ragged outline just inside the hexsides, so that no hex's terrain is in doubt."""
    return "".join(
        rounded(
            [
                start + (end - start) * step + unit(end - start) * 1j * between(0, 8, start, step)
                for start, end in pairwise([*loop, loop[0]])
                for step in (0.14, 0.38, 0.62, 0.86)
            ]
        )
        for loop in outlines(hexes)
    )


@cache
def _stamp(terrain: Terrain, variant: int) -> Stamp:
    return _CUTTERS[terrain](variant)


def _is_within(point: Point, reach: float) -> bool:
    x, y = abs(point.real), abs(point.imag)
    return max(x, x / 2 + y * 0.866) <= reach


def _is_on_label(point: Point) -> bool:
    return abs(point.real) < 19 and point.imag < -32


def _scatter(step: Point, slack: float, reach: float, variant: int) -> list[Point]:
    """Points on a shaken, staggered lattice within a hex, from north to south."""
    points = (
        complex((column + row % 2 / 2) * step.real, row * step.imag)
        + nudge(slack, row, column, variant)
        for row, column in product(range(-6, 7), repeat=2)
    )
    return [whole(p) for p in points if _is_within(p, reach) and not _is_on_label(p)]


def _forest(variant: int) -> Stamp:
    trees = [p for p in _scatter(12 + 10.5j, 3.5, 46, variant) if share(p, variant) < 0.86]
    return {
        "large": dots(tree for tree in trees if share(tree) < 0.5),
        "small": dots(tree for tree in trees if share(tree) >= 0.5),
    }


def _rough(variant: int) -> Stamp:
    hills = shades = ridges = ""
    for foot in _scatter(34 + 19j, 4, 42, variant):
        half, rise = round(between(12, 17, foot)), round(between(9, 14, foot, "rise"))
        top, lean = pair(foot + 5j - rise * 1j), half // 3
        ridge = (
            f"M{pair(foot + 5j - half)}c{half // 2} -2 {half - lean} {-rise} {half} {-rise}"
            f"s{half // 2} {rise - 2} {half} {rise}"
        )
        hills += f"{ridge}z"
        ridges += ridge
        shades += f"M{top}c{lean} 0 {half // 2} {rise - 2} {half} {rise}q{-half} 2 {-half} {-rise}z"
    return {"hills": hills, "shades": shades, "ridges": ridges}


def _marsh(variant: int) -> Stamp:
    spots = _scatter(25 + 14j, 3, 43, variant)
    tufts = [spot for spot in spots if share(spot) < 0.6]
    return {
        "pools": "".join(f"M{pair(spot - 9 + 2j)}h18m-13 3h9" for spot in spots),
        "reeds": "".join(f"M{pair(tuft)}v-8m-2 8l-3-6m7 6l3-6" for tuft in tufts),
    }


def _city(variant: int) -> Stamp:
    turn = rect(1, (0.42, -0.3, 0.55)[variant])
    roofs, works = "", ""
    for row, column in product(range(-5, 5), repeat=2):
        # Every second street is an avenue.
        block = complex(column * 12 + column // 2 * 3 + 7, row * 10 + row // 2 * 3 + 6)
        luck = share(block, variant)
        if luck < 0.08 or not _is_within(block * turn, 46) or _is_on_label(block * turn):
            continue
        corners = _PLANS[int(share(block, variant, "plan") * len(_PLANS))]
        plan = polygon([(block + corner) * turn for corner in corners])
        if luck < 0.34:
            works += plan
        else:
            roofs += plan
    return {"roofs": roofs, "works": works}


def _village(variant: int) -> Stamp:
    """Cottages along two lanes, among fields that still show around a counter."""
    turn = rect(1, (0.3, -0.45, 0.75)[variant])
    plots = [complex(x, y) for x in range(-39, 40, 13) for y in (-9, 9)]
    plots += [complex(x, y) for x in (-9, 9) for y in (-35, -22, 22, 35)]
    roofs = ""
    for plot in plots:
        at = (plot + nudge(1.5, plot, variant)) * turn
        if share(plot, variant) < 0.85 and not _is_on_label(at):
            tilt = turn * rect(0.85, between(-0.25, 0.25, plot, variant))
            roofs += polygon([at + corner * tilt for corner in _PLANS[share(plot) < 0.5]])
    furrows = "".join(
        f"M{pair(complex(x * 19, y * reach) * turn)}l{pair(x * (44 - reach) * turn)}"
        for x, y, reach in product((-1, 1), (-1, 1), range(19, 36, 4))
    )
    return {"roofs": roofs, "furrows": furrows}


_PLANS = (
    (-5 - 4j, 5 - 4j, 5 + 4j, -5 + 4j),
    (-5 - 4j, 5 - 4j, 5 + 2j, -5 + 2j),
    (-5 - 4j, 5 - 4j, 5 + 0j, -1 + 0j, -1 + 4j, -5 + 4j),
    (1 - 4j, 5 - 4j, 5 + 4j, -5 + 4j, -5 + 0j, 1 + 0j),
)

_CUTTERS: dict[Terrain, Callable[[int], Stamp]] = {
    Terrain.ROUGH: _rough,
    Terrain.MARSH: _marsh,
    Terrain.FOREST: _forest,
    Terrain.VILLAGE: _village,
    Terrain.CITY: _city,
}
