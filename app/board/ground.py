"""Gathers what is printed on the map sheet, for the template to ink."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from app.board.chance import between, nudge, share
from app.board.coast import coast
from app.board.geometry import CORNERS, Point, Sheet, centre, ends, outlines, reading_order
from app.board.lettering import Name, Town, hex_labels, line_names, sea_names, towns
from app.board.palette import PALETTES, Palette
from app.board.paths import dots, pair, polygon, whole
from app.board.rivers import waters
from app.board.terrain import Region, ramparts, regions
from app.board.ways import Ways, railways, roads
from rules.core.board import Hexside
from rules.core.hexes import Hex
from rules.core.scenario import Scenario, Weather

GRAIN_TILE = 230
_MOTTLE_STEP = 170


class Mottle(NamedTuple):
    """A soft patch of lighter or darker land."""

    at: Point
    radius: int
    is_light: bool


class Border(NamedTuple):
    name: str
    path: str
    names: list[Name]


@dataclass(frozen=True, kw_only=True)
class Ground:
    palette: Palette
    mottles: list[Mottle]
    grain: tuple[str, str]
    regions: list[Region]
    grid: str
    rim: str
    coast: str
    water: dict[str, str]
    """The outline of each river and lake, by name."""
    frozen: Set[str]
    railways: Ways
    roads: Ways
    borders: list[Border]
    ramparts: str
    fortresses: list[Point]
    hex_labels: list[tuple[str, Point]]
    towns: list[Town]
    river_names: list[Name]
    sea_names: list[Name]


def ground(scenario: Scenario, sheet: Sheet, weather: Weather, frozen: Set[str]) -> Ground:
    board, rivers = scenario.board, scenario.map.rivers
    hexes = board.hexes | board.sea
    tracks = railways(board, scenario.map.railways)
    paved = roads(board, tracks.stations)
    river_names, border_names = line_names(board, rivers)
    return Ground(
        palette=PALETTES[weather],
        mottles=list(_mottles(sheet)),
        grain=_grain(),
        regions=list(regions(board)),
        grid=_grid(hexes),
        rim="".join(map(polygon, outlines(hexes))),
        coast=coast(board),
        water={water.river.name: water.outline for water in waters(board, rivers)},
        frozen=frozen,
        railways=tracks,
        roads=paved,
        borders=[
            Border(name, _hexsides(hexsides), names)
            for (name, hexsides), names in zip(board.borders.items(), border_names, strict=True)
        ],
        ramparts=ramparts(),
        fortresses=[centre(hex) for hex in reading_order(board.fortresses)],
        hex_labels=list(hex_labels(board)),
        towns=list(towns(board, sheet, paved.stations | tracks.stations)),
        river_names=river_names,
        sea_names=list(sea_names(board)),
    )


def _grid(hexes: Set[Hex]) -> str:
    """Three sides of each hex. Its neighbours, or the rim, draw the other three."""
    start = CORNERS[0]
    sides = "l" + " ".join(pair(CORNERS[k + 1] - CORNERS[k]) for k in range(3))
    return "".join(f"M{pair(centre(hex) + start)}{sides}" for hex in reading_order(hexes))


def _hexsides(hexsides: Iterable[Hexside]) -> str:
    return "".join("M{}L{}".format(*map(pair, ends(*hexside))) for hexside in hexsides)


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
