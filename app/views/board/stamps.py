"""The trees, hills, reeds and roofs that are stamped on the map, as path data centred on 0,0."""

from cmath import rect
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from app.views.board.chance import between, nudge, share
from app.views.board.geometry import CORNERS, Point, unit
from app.views.board.paths import dots, pair, polygon, whole
from rules.eastern_front import Terrain

Stamp = dict[str, str]
"""The path data for each part that the template inks."""

VARIANTS = 3
_LOBES = (-3 + 1j, 3 + 1j, -3j)


@cache
def hex_stamp(terrain: Terrain, variant: int) -> Stamp:
    """What fills one hex, short of its sides and clear of its label."""
    if terrain in _SETTLEMENTS:
        return _SETTLEMENTS[terrain](variant)
    growth = GROWTHS[terrain]
    return growth.cut(_scatter(growth.step, growth.slack, growth.reach, variant))


@cache
def seam_stamp(terrain: Terrain, side: int) -> Stamp:
    """What fills the gap along one side of a hex, where the next has the same terrain."""
    growth, start, end = GROWTHS[terrain], CORNERS[side], CORNERS[side + 1]
    spots = (start + (end - start) * part + nudge(2, part, side) for part in growth.seam)
    stamp = growth.cut(sorted(map(whole, spots), key=lambda spot: spot.imag))
    return stamp | {"hexside": f"M{pair(start)}L{pair(end)}"}


def ramparts() -> str:
    """A wall with a bastion in each corner of a hex, and wider than a counter."""
    bastion = (44 - 8j, 46 - 11j, 53 - 10j, 62 + 0j, 53 + 10j, 46 + 11j, 44 + 8j)
    return polygon([point * unit(corner) for corner in CORNERS for point in bastion])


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


def _forest(spots: Sequence[Point]) -> Stamp:
    trees = [spot for spot in spots if share(spot, "glade") < 0.92]
    firs = [tree for tree in trees if share(tree) < 0.45]
    return {
        "crowns": dots(tree + lobe for tree in trees if tree not in firs for lobe in _LOBES),
        "firs": "".join(f"M{pair(fir - 10j)}l4 8h-2l4 8h-12l4-8h-2z" for fir in firs),
        "lit": "".join(f"M{pair(fir - 8j)}v13h-4.5l4-8h-2z" for fir in firs),
    }


def _rough(spots: Sequence[Point]) -> Stamp:
    hills = shades = ridges = hachures = ""
    for foot in spots:
        half, rise = round(between(13, 20, foot)), round(between(9, 15, foot, "rise"))
        top, lean = foot + 5j - rise * 1j, half // 3
        ridge = (
            f"M{pair(foot + 5j - half)}c{half // 2} -2 {half - lean} {-rise} {half} {-rise}"
            f"s{half // 2} {rise - 2} {half} {rise}"
        )
        hills += f"{ridge}z"
        ridges += ridge
        slope = f"c{lean} 0 {half // 2} {rise - 2} {half} {rise}"
        shades += f"M{pair(top)}{slope}q{-half} 2 {-half} {-rise}z"
        for across, down in ((0.1, 0.1), (0.26, 0.3), (0.42, 0.53), (0.58, 0.74)):
            start = top + complex(half * across, rise * down)
            hachures += f"M{pair(start)}l{pair((1 - down) * rise * (0.8j - 0.2))}"
    return {"hills": hills, "shades": shades, "ridges": ridges, "hachures": hachures}


def _marsh(spots: Sequence[Point]) -> Stamp:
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


class Growth(NamedTuple):
    """Terrain that runs on from hex to hex."""

    cut: Callable[[Sequence[Point]], Stamp]
    step: Point
    slack: float
    reach: float
    seam: tuple[float, ...]
    """The shares of the way along a hexside at which it is stamped."""


GROWTHS = {
    Terrain.ROUGH: Growth(_rough, 36 + 20j, 4, 42, (0.5,)),
    Terrain.MARSH: Growth(_marsh, 25 + 14j, 3, 44, (0.25, 0.75)),
    Terrain.FOREST: Growth(_forest, 16 + 14j, 3, 46, (0.18, 0.5, 0.82)),
}
_SETTLEMENTS = {Terrain.VILLAGE: _village, Terrain.CITY: _city}
