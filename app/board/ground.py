"""Gathers what is printed on the map sheet, for the template to ink."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from app.board.chance import between, nudge, share
from app.board.geometry import CORNERS, Point, Sheet, centre, outlines, reading_order
from app.board.lettering import RiverName, Town, hex_labels, river_names, towns
from app.board.palette import PALETTES, Palette
from app.board.paths import dots, pair, polygon, whole
from app.board.railways import Railways, railways
from app.board.rivers import waters
from app.board.terrain import Region, regions
from rules.core.board import Board
from rules.core.scenario import Scenario, Weather

GRAIN_TILE = 230
_MOTTLE_STEP = 170


class Mottle(NamedTuple):
    """A soft patch of lighter or darker land."""

    at: Point
    radius: int
    is_light: bool


@dataclass(frozen=True, kw_only=True)
class Ground:
    palette: Palette
    mottles: list[Mottle]
    grain: tuple[str, str]
    regions: list[Region]
    grid: str
    border: str
    water: dict[str, str]
    """The outline of each river and lake, by name."""
    frozen: Set[str]
    railways: Railways
    hex_labels: list[tuple[str, Point]]
    towns: list[Town]
    river_names: list[RiverName]


def ground(scenario: Scenario, sheet: Sheet, weather: Weather, frozen: Set[str]) -> Ground:
    board, rivers = scenario.board, scenario.map.rivers
    lines = railways(board)
    return Ground(
        palette=PALETTES[weather],
        mottles=list(_mottles(sheet)),
        grain=_grain(),
        regions=list(regions(board)),
        grid=_grid(board),
        border="".join(map(polygon, outlines(board.hexes))),
        water={water.river.name: water.outline for water in waters(board, rivers)},
        frozen=frozen,
        railways=lines,
        hex_labels=list(hex_labels(board)),
        towns=list(towns(board, sheet, lines.stations)),
        river_names=list(river_names(board, rivers)),
    )


def _grid(board: Board) -> str:
    """Three sides of each hex. Its neighbours, or the border, draw the other three."""
    start = CORNERS[0]
    sides = "l" + " ".join(pair(CORNERS[k + 1] - CORNERS[k]) for k in range(3))
    return "".join(f"M{pair(centre(hex) + start)}{sides}" for hex in reading_order(board.hexes))


def _mottles(sheet: Sheet) -> Iterator[Mottle]:
    across, down = (range(60, end, _MOTTLE_STEP) for end in (sheet.right, sheet.bottom))
    for x, y in product(across, down):
        at = whole(complex(x, y) + nudge(70, x, y))
        yield Mottle(at, round(between(70, 150, at)), share(x, y) < 0.5)


@cache
def _grain() -> tuple[str, str]:
    """Specks and tufts of grass, for one tile of a pattern."""
    middle = complex(GRAIN_TILE, GRAIN_TILE) / 2
    specks = dots(middle + nudge(GRAIN_TILE / 2 - 1, index) for index in range(190))
    tufts = "".join(
        f"M{pair(whole(complex(x, y) + nudge(28, x, y)))}l-2-3m4 3v-4m2 4l2-3"
        for x, y in product(range(38, GRAIN_TILE, 77), repeat=2)
    )
    return specks, tufts
