"""The trees, scrub, reeds and roofs that are stamped on the map, as path data."""

from cmath import rect
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from app.views.board.chance import between, nudge, share
from app.views.board.geometry import CORNERS, Point, unit
from app.views.board.paths import pair, polygon
from rules.eastern_front import Terrain

Stamp = dict[str, str]
"""The path data for each part that the template inks."""

VARIANTS = 3


@cache
def settlement(terrain: Terrain, variant: int) -> Stamp:
    """The houses of one hex about 0,0, short of its sides and clear of its label."""
    return _SETTLEMENTS[terrain](variant)


def ramparts() -> str:
    """A wall with a bastion in each corner of a hex, and wider than a counter."""
    bastion = (44 - 8j, 46 - 11j, 53 - 10j, 62 + 0j, 53 + 10j, 46 + 11j, 44 + 8j)
    return polygon([point * unit(corner) for corner in CORNERS for point in bastion])


def _is_within(point: Point, reach: float) -> bool:
    x, y = abs(point.real), abs(point.imag)
    return max(x, x / 2 + y * 0.866) <= reach


def is_on_label(point: Point) -> bool:
    return abs(point.real) < 19 and point.imag < -32


def _forest(spots: Sequence[Point]) -> Stamp:
    trees = [spot for spot in spots if share(spot, "glade") < 0.85]
    firs = {tree for tree in trees if share(tree) < 0.35}
    return {
        "crowns": _at((x for x in trees if x not in firs), "h0m6 0h0m-3-4h0"),
        "firs": _at((x for x in trees if x in firs), "m0-9l4 7h-2l4 7h-12l4-7h-2z"),
    }


def _rough(spots: Sequence[Point]) -> Stamp:
    return {
        "scrub": _at((x for x in spots if share(x) < 0.4), "h0m5-3h0m1 6h0"),
        "stones": _at((x for x in spots if share(x) > 0.7), "h0m-9 4h0"),
    }


def _at(spots: Iterable[Point], shape: str) -> str:
    return "".join(f"M{pair(spot)}{shape}" for spot in spots)


def _marsh(spots: Sequence[Point]) -> Stamp:
    return {
        "pools": _at(spots, "m-9 2h18m-13 3h9"),
        "reeds": _at((x for x in spots if share(x) < 0.55), "v-8m-2 8l-3-6m7 6l3-6"),
    }


def _city(variant: int) -> Stamp:
    turn = rect(1, (0.42, -0.3, 0.55)[variant])
    roofs, works = "", ""
    for row, column in product(range(-5, 5), repeat=2):
        # Every second street is an avenue.
        block = complex(column * 12 + column // 2 * 3 + 7, row * 10 + row // 2 * 3 + 6)
        luck = share(block, variant)
        if luck < 0.08 or not _is_within(block * turn, 46) or is_on_label(block * turn):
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
        if share(plot, variant) < 0.85 and not is_on_label(at):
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


GROWTHS = {
    Terrain.ROUGH: Growth(_rough, 27 + 20j, 6),
    Terrain.MARSH: Growth(_marsh, 31 + 16j, 4),
    Terrain.FOREST: Growth(_forest, 21 + 17j, 5),
}
_SETTLEMENTS = {Terrain.VILLAGE: _village, Terrain.CITY: _city}
