"""Gathers what is printed on the map sheet, for the template to ink."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from app.views.board.chance import between, nudge, share
from app.views.board.coast import coast
from app.views.board.geometry import (
    CORNERS,
    Point,
    Sheet,
    Window,
    centre,
    ends,
    outlines,
    reading_order,
)
from app.views.board.lettering import Name, hex_labels, line_names, region_names
from app.views.board.palette import PALETTES, Palette
from app.views.board.paths import dots, pair, polygon, whole
from app.views.board.rivers import waters
from app.views.board.stamps import ramparts
from app.views.board.terrain import Region, Settlements, regions, settlements
from app.views.board.towns import Town, towns
from app.views.board.ways import Ways, railways, roads
from rules.core.board import Hexside
from rules.core.hexes import Hex
from rules.core.scenario import Scenario
from rules.eastern_front import Weather

GRAIN_TILE = 230
_MOTTLE_STEP = 260

_TUFT = "l-2-4m4 4v-5m2 5l2-4"
_RUTS = "q9-4 17-1t15-2m-29 7q8-3 15-1t12-2"
_RIME = "h8m-6-3.5l4 7m0-7l-4 7"
_DRIFT = "q11-7 22-2t17-1m-28 6q7-3 14 0"
_MARKS = {
    Weather.GOOD: _TUFT,
    Weather.MUD: _RUTS,
    Weather.FROST: _RIME,
    Weather.SNOW: _DRIFT,
    Weather.SUBARCTIC: f"{_DRIFT}m-9-24{_RIME}",
}


class Mottle(NamedTuple):
    """A soft patch of lighter or darker land."""

    at: Point
    radius: int
    is_light: bool


class Grain(NamedTuple):
    """One tile of the pattern on open ground."""

    specks: str
    marks: str
    mark: str
    """One of the marks, drawn from wherever the pen is."""


class Border(NamedTuple):
    name: str
    path: str
    names: list[Name]


@dataclass(frozen=True, kw_only=True)
class BaseMap:
    palette: Palette
    mottles: list[Mottle]
    grain: Grain
    regions: list[Region]
    settlements: list[Settlements]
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
    hex_labels: dict[float, list[tuple[str, float]]]
    """For each baseline, the labels on it and how far along they are."""
    towns: list[Town]
    river_names: list[Name]
    sea_names: list[Name]
    wild_names: list[Name]


def base_map(scenario: Scenario, window: Window, weather: Weather, frozen: Set[str]) -> BaseMap:
    board, rivers = scenario.board, scenario.map.rivers
    sheet, hexes = Sheet.holding(board.grid), board.hexes | board.sea
    tracks = railways(board, scenario.map.railways)
    paved = roads(board, tracks.stations)
    places = towns_of(scenario)
    river_names, border_names = line_names(board, rivers, places)
    sea_names, wild_names = region_names(board)
    return BaseMap(
        palette=PALETTES[weather],
        mottles=[x for x in _mottles(sheet) if window.shows(x.at, 2 * x.radius)],
        grain=grain(weather),
        regions=list(regions(board, window)),
        settlements=list(settlements(board, window)),
        grid=_grid({hex for hex in hexes if window.shows(centre(hex))}),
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
        hex_labels=_in_rows((label, at) for label, at in hex_labels(board) if window.shows(at)),
        towns=places,
        river_names=river_names,
        sea_names=sea_names,
        wild_names=wild_names,
    )


def towns_of(scenario: Scenario) -> list[Town]:
    """Each dot lies on the railway or the road that passes through its town."""
    board = scenario.board
    stations = railways(board, scenario.map.railways).stations
    return list(towns(board, roads(board, stations).stations | stations))


def _grid(hexes: Set[Hex]) -> str:
    """Three sides of each hex. Its neighbours, or the rim, draw the other three."""
    sides = "l" + " ".join(pair(CORNERS[k + 1] - CORNERS[k]) for k in range(3))
    path, pen = "", 0j
    for at in map(centre, reading_order(hexes)):
        path += f"m{pair(at + CORNERS[0] - pen)}{sides}"
        pen = at + CORNERS[3]
    return path


def _in_rows(labels: Iterable[tuple[str, Point]]) -> dict[float, list[tuple[str, float]]]:
    rows = defaultdict(list)
    for label, at in labels:
        rows[at.imag].append((label, at.real))
    return rows


def _hexsides(hexsides: Iterable[Hexside]) -> str:
    return "".join("M{}L{}".format(*map(pair, ends(*hexside))) for hexside in hexsides)


def _mottles(sheet: Sheet) -> Iterator[Mottle]:
    across, down = (range(60, end, _MOTTLE_STEP) for end in (sheet.right, sheet.bottom))
    for x, y in product(across, down):
        at = whole(complex(x, y) + nudge(100, x, y), step=20)
        yield Mottle(at, 20 * round(between(6.5, 12, at)), share(x, y) < 0.5)


@cache
def grain(weather: Weather) -> Grain:
    """Specks, and the weather's own marks: grass, ruts, rime or drifts."""
    middle = complex(GRAIN_TILE, GRAIN_TILE) / 2
    specks = dots(middle + nudge(GRAIN_TILE / 2 - 1, index) for index in range(190))
    marks = "".join(
        f"M{pair(whole(complex(x, y) + 22j + nudge(18, x, y)))}{_MARKS[weather]}"
        for x, y in product(range(20, GRAIN_TILE - 40, 76), repeat=2)
    )
    return Grain(specks, marks, _MARKS[weather])
