"""Chooses the part of a map that stands for a scenario."""

from app.board.geometry import HEX_WIDTH, Point, Sheet, Window, centre
from rules.core.board import Terrain
from rules.core.data import Json
from rules.core.scenario import Scenario
from rules.core.units import Side

_SHAPE = 2 / 3
_FEWEST_HEXES = 6
_TURNS_PER_HEX = 5
_CITY_WORTH = 2


def on_the_front(scenario: Scenario, units: list[Json]) -> Window:
    """The view with the most of both armies and of cities in it: the wider, the longer the game."""
    board, sheet = scenario.board, Sheet.holding(scenario.board.grid)
    hexes = _FEWEST_HEXES + (scenario.last_turn - scenario.first_turn) / _TURNS_PER_HEX
    width = int(
        min(hexes * HEX_WIDTH, sheet.right - sheet.left, (sheet.bottom - sheet.top) / _SHAPE)
    )
    height = int(width * _SHAPE)
    cities = [centre(hex) for hex, terrain in board.terrain.items() if terrain is Terrain.CITY]
    armies: dict[Side, set[Point]] = {side: set() for side in Side}
    for unit in units:
        if unit["hex"]:
            armies[scenario.counter(unit["id"]).side].add(centre(board.find(unit["hex"])))

    def about(point: Point) -> Window:
        left = min(max(int(point.real) - width // 2, sheet.left), sheet.right - width)
        top = min(max(int(point.imag) - height // 2, sheet.top), sheet.bottom - height)
        return Window(left, top, width, height)

    def merit(window: Window) -> tuple[int, int, int]:
        built, *stacks = (
            sum(window.shows(point, -HEX_WIDTH / 2) for point in points)
            for points in (cities, *armies.values())
        )
        return (
            min(stacks) + _CITY_WORTH * built,
            sum(stacks),
            -window.top * sheet.width - window.left,
        )

    return max({about(centre(hex)) for hex in board.hexes}, key=merit)
