"""The whole board as one SVG element."""

from collections.abc import Hashable, Iterator, Mapping
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app import resources
from app.board import counters
from app.board.geometry import CORNERS, HEX_WIDTH, Point, Sheet, Window, centre
from app.board.ground import GRAIN_TILE, ground
from app.board.paths import number, pair, polygon
from rules.core.data import Json
from rules.core.ruleset import Badge
from rules.core.scenario import Scenario, Weather

_TEMPLATES = Environment(
    loader=FileSystemLoader(resources.TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(number=number, pair=pair)
_TEMPLATES.globals.update(
    BADGE_STEP=counters.BADGE_STEP,
    CROSSES=counters.CROSSES,
    FIRST_BADGE=counters.FIRST_BADGE,
    GRAIN_TILE=GRAIN_TILE,
    HEX_OUTLINE=polygon(CORNERS),
    HEX_WIDTH=HEX_WIDTH,
    SANS="Helvetica, Arial, sans-serif",
    SERIF="Georgia, Times New Roman, serif",
    STACK=counters.STACK,
)


class Cell(NamedTuple):
    label: str
    title: str
    at: Point
    is_contested: bool


def draw(scenario: Scenario, badges: Mapping[str, Badge], view: Json) -> Markup:
    """A public view as an `<svg>` element, fit for a page or for a file of its own.

    Its children are `defs`, then the groups `ground`, `control`, `hexes`, `units` and `overlay`.
    Only `ground` depends on the weather, and it refers to nothing outside itself.
    """
    board = scenario.board
    sheet = Sheet.holding(board.grid)
    factors = {unit["id"]: unit.get("factors") for unit in view["units"]}
    svg = _TEMPLATES.get_template("board/picture.svg").render(
        scenario=scenario,
        sheet=sheet,
        ground=_ground(scenario, Weather(view["weather"]), frozenset(view["frozen_rivers"])),
        cells={cell.label: cell for cell in _cells(scenario)},
        control=view["control"],
        faces=[counters.face(counter, factors.get(counter.id)) for counter in scenario.counters],
        badges=badges,
        pieces=counters.pieces(board, view["units"]),
    )
    return Markup(svg)  # noqa: S704 - the templates escape every value


def _printing(scenario: Scenario, weather: Weather, frozen: frozenset[str]) -> Hashable:
    """All that the ground shows. Games with their own copies of one map share the drawing."""
    return scenario.game_title, scenario.map.model_dump_json(), weather, frozen


@cached(LRUCache(maxsize=32), key=_printing, lock=Lock())
def _ground(scenario: Scenario, weather: Weather, frozen: frozenset[str]) -> Markup:
    sheet = Sheet.holding(scenario.board.grid)
    svg = _TEMPLATES.get_template("board/ground.svg").render(
        scenario=scenario, sheet=sheet, ground=ground(scenario, Window.on_all_of(sheet), weather, frozen)
    )
    return Markup(svg)  # noqa: S704 - the templates escape every value


def _cells(scenario: Scenario) -> Iterator[Cell]:
    """The hexes that can be clicked, which leaves out the sea."""
    board = scenario.board
    for label, hex in board.grid.labelled_hexes():
        if hex in board.hexes:
            fortress = ", fortress" if hex in board.fortresses else ""
            title = f"{board.place_name(hex)}, {board.terrain[hex]}{fortress}"
            yield Cell(label, title, centre(hex), hex in scenario.contested)
