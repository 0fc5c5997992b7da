"""Section 10, on the real map."""

import pytest

from rules.core.units import Side
from rules.mechanics.calendar import EndOfTurn
from tests.rules.europa.positions import RIFLES
from tests.rules.positions import ScriptedGame, lay_out
from tests.shipped import DOCUMENTS, shipped

POINTS = {
    "Stalingrad": 1,
    "Voronezh": 1,
    "Stalino": 1,
    "Rostov": 1,
    "Poltava": 1,
    "Kursk": 1,
    "Kharkov": 1,
    "Dnepropetrovsk": 2,
    "Zaporozhe": 2,
}
HISTORY = "Stalingrad North, Stalingrad South, Voronezh, Rostov, Kursk"


def last_turn_ended(cities, axis=None):
    """The Soviet side owns every hex but the objectives, of which it has only `cities`."""
    game = ScriptedGame(lay_out(DOCUMENTS["lost-victories"], {Side.AXIS: axis or {}}, turn=8))
    towns = game.board.towns
    kept = {hex for hex, name in towns.items() if name.split()[0] in POINTS}
    kept -= {hex for hex, name in towns.items() if name in cities.split(", ")}
    control = {hex: Side.AXIS if hex in kept else Side.SOVIET for hex in game.board.hexes}
    game.alter(control={**control, **game.state.control})
    return game.start([EndOfTurn(Side.AXIS)]).state.result


def test_the_nine_objectives_are_the_cities_of_their_names():
    scenario = shipped("lost-victories").scenario
    assert {goal.name: goal.points for goal in scenario.objectives} == POINTS
    for goal in scenario.objectives:
        assert {scenario.map.towns[label].split()[0] for label in goal.hexes} == {goal.name}
        assert frozenset(map(scenario.board.find, goal.hexes)) in scenario.cities


@pytest.mark.parametrize(
    ("cities", "level", "winner"),
    [
        ("", "German Victory", "axis"),
        ("Voronezh, Rostov, Kursk", "German Victory", "axis"),
        ("Stalingrad South, Voronezh, Rostov, Kursk", "German Victory", "axis"),
        (HISTORY, "Historical Performance", None),
        ("Dnepropetrovsk, Zaporozhe", "Historical Performance", None),
        (f"{HISTORY}, Kharkov", "Soviet Strategic Victory", "soviet"),
        (f"{HISTORY}, Stalino, Poltava", "Soviet Strategic Victory", "soviet"),
    ],
)
def test_the_three_levels(cities, level, winner):
    result = last_turn_ended(cities)
    assert (result.reason.split(":")[0], result.winner) == (level, winner)


def test_a_city_that_is_cut_off_still_scores():
    result = last_turn_ended(f"{HISTORY}, Kharkov", axis={"J6": RIFLES, "J8": RIFLES})
    assert result.winner is Side.SOVIET
    assert "5 victory points" in result.reason


def test_the_axis_begins_with_objectives_worth_the_listed_points():
    goals = {x.name: x for x in shipped("lost-victories").position.objectives()}
    assert {name: goal.points for name, goal in goals.items()} == POINTS
    assert goals["Kharkov"].side is Side.AXIS
