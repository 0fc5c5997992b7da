"""The board as one SVG element: for a page, as a file with a legend, or as a thumbnail."""

from collections.abc import Hashable, Iterator, Mapping, Set
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from markupsafe import Markup

from app.views.board import counters
from app.views.board.base_map import base_map, towns_of
from app.views.board.engraving import render
from app.views.board.framing import on_the_front
from app.views.board.front import front
from app.views.board.geometry import Point, Sheet, Window, centre
from app.views.board.legend import legend, panel
from app.views.board.towns import Town
from rules.core.board import Board
from rules.core.data import Json
from rules.core.game import Game
from rules.core.hexes import Hex
from rules.core.ruleset import Badge
from rules.core.scenario import Scenario
from rules.core.units import Counter
from rules.eastern_front import Weather


class Cell(NamedTuple):
    label: str
    title: str
    at: Point
    is_contested: bool


def draw(scenario: Scenario, badges: Mapping[str, Badge], view: Json) -> Markup:
    """A public view as an `<svg>` element for a page.

    Its children are `defs`, then the groups `ground`, `control` (the front line), `hexes`,
    `town-names`, `units` and `overlay`. Only `ground`, the base map, depends on the weather, and it
    refers to nothing outside itself.
    """
    return render("picture.svg", **_layers(scenario, badges, view), panel=None)


def poster(game: Game, view: Json) -> Markup:
    """The same picture as a file of its own, with the group `legend` beneath the map."""
    scenario, badges = game.scenario, game.ruleset.badges
    below = panel(legend(game), Sheet.holding(scenario.board.grid).width)
    return render("picture.svg", **_layers(scenario, badges, view), panel=below)


def thumbnail(game: Game, view: Json) -> Markup:
    """The base map and the counters where the two sides stand thickest, and nothing out of view."""
    scenario = game.scenario
    window = on_the_front(scenario, view["units"])
    pieces = [x for x in counters.pieces(scenario, view["units"]) if window.shows(x.at)]
    return render(
        "thumbnail.svg",
        scenario=scenario,
        window=window,
        base_map=_base_map(scenario, window, *_season(view)),
        faces=[_face(scenario.counter(x.unit["id"]), x.unit.get("factors")) for x in pieces],
        badges=game.ruleset.badges,
        pieces=pieces,
        front=front(scenario, view),
        towns=[town for town in _towns(scenario) if window.shows(town.at)],
        occupied=_occupied(view),
    )


def _layers(scenario: Scenario, badges: Mapping[str, Badge], view: Json) -> dict[str, object]:
    board = scenario.board
    sheet = Sheet.holding(board.grid)
    factors = {unit["id"]: unit.get("factors") for unit in view["units"]}
    return {
        "scenario": scenario,
        "sheet": sheet,
        "base_map": _base_map(scenario, Window.on_all_of(sheet), *_season(view)),
        "hexes": _hexes(board, scenario.contested),
        "front": front(scenario, view),
        "towns": _towns(scenario),
        "occupied": _occupied(view),
        "faces": [_face(counter, factors.get(counter.id)) for counter in scenario.counters],
        "badges": badges,
        "pieces": counters.pieces(scenario, view["units"]),
    }


def _occupied(view: Json) -> set[str]:
    return {unit["hex"] for unit in view["units"]}


def _season(view: Json) -> tuple[Weather, frozenset[str]]:
    return Weather(view["weather"]), frozenset(view["frozen_rivers"])


def _printing(scenario: Scenario, *how: Hashable) -> Hashable:
    """All that the base map shows. Games with their own copies of one map share the drawing."""
    return scenario.game_title, scenario.map.model_dump_json(), how


@cached(LRUCache(maxsize=48), key=_printing, lock=Lock())
def _base_map(scenario: Scenario, window: Window, weather: Weather, frozen: Set[str]) -> Markup:
    return render(
        "base_map.svg",
        scenario=scenario,
        sheet=Sheet.holding(scenario.board.grid),
        base_map=base_map(scenario, window, weather, frozen),
    )


@cached(LRUCache(maxsize=32), key=_printing, lock=Lock())
def _towns(scenario: Scenario) -> list[Town]:
    return towns_of(scenario)


@lru_cache(maxsize=32)
def _hexes(board: Board, contested: frozenset[Hex]) -> Markup:
    return render("hexes.svg", cells=_cells(board, contested))


@lru_cache(maxsize=4096)
def _face(counter: Counter, factors: str | None) -> Markup:
    return render("face.svg", face=counters.face(counter, factors))


def _cells(board: Board, contested: Set[Hex]) -> Iterator[Cell]:
    """The hexes that can be clicked, which leaves out the sea."""
    for label, hex in board.grid.labelled_hexes():
        if hex in board.hexes:
            fortress = ", fortress" if hex in board.fortresses else ""
            title = f"{board.place_name(hex)}, {board.terrain[hex]}{fortress}"
            yield Cell(label, title, centre(hex), hex in contested)
