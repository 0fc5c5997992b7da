"""Rules 2.5, 4.2 to 4.4 and 5.6."""

import pytest

from rules.core.units import Side
from rules.mechanics.calendar import StartOfTurn
from tests.rules.dispersal.positions import army, bomb, corps
from tests.rules.dispersal.strategic.positions import HISTORICAL, barbarossa, cleared, odds, panzers
from tests.rules.positions import END_PHASE, move

AUTUMN = "good good mud mud mud mud"
SPRING = "good good good mud mud mud"
WINTER = "snow snow snow subarctic subarctic subarctic"


def weather_of(turn, dice, before="good"):
    game = barbarossa("axis movement", turn=turn, weather=before, axis={"K2": army(8)})
    game.alter(agenda=(game.game.step, StartOfTurn(Side.AXIS)))
    game.give(END_PHASE, dice=dice)
    return game.state.weather


@pytest.mark.parametrize(
    ("turn", "table"),
    [
        (0, AUTUMN),
        (5, AUTUMN),
        (7, WINTER),
        (8, "snow snow subarctic subarctic subarctic subarctic"),
        (9, WINTER),
        (10, "mud mud mud snow snow subarctic"),
        (11, SPRING),
        (12, SPRING),
        (17, AUTUMN),
        (21, WINTER),
    ],
)
def test_the_monthly_weather_roll(turn, table):
    assert [weather_of(turn, [roll]) for roll in range(1, 7)] == table.split()


@pytest.mark.parametrize("turn", [1, 2, 3, 4, 13, 16])
def test_summer_needs_no_roll(turn):
    assert weather_of(turn, [], before="mud") == "good"


@pytest.mark.parametrize("turn", [6, 18])
@pytest.mark.parametrize(("october", "november"), [("good", "snow"), ("mud", "frost")])
def test_november_follows_from_october(turn, october, november):
    assert weather_of(turn, [], before=october) == november


@pytest.mark.parametrize(
    ("side", "unit", "good", "mud", "snow"),
    [
        ("axis", army(8), 4, 2, 2),
        ("axis", army(8, kind="armor", movement=6), 6, 2, 3),
        ("axis", corps(3), 4, 3, 2),
        ("axis", panzers(5), 6, 3, 3),
        ("axis", army(3, nation="romanian"), 4, 3, 2),
        ("soviet", panzers(2), 6, 3, 6),
    ],
)
def test_movement_by_weather(side, unit, good, mud, snow):
    table = {"good": good, "frost": good, "mud": mud, "snow": snow, "subarctic": snow}
    for weather, reach in table.items():
        game = barbarossa(f"{side} movement", weather=weather, **{side: {"J10": unit}})
        assert f"J{10 + reach}" in game.destinations("J10")
        assert game.refusal(move("J10", f"J{11 + reach}")).rule == "4.2"


@pytest.mark.parametrize(("weather", "by_road"), [("good", True), ("mud", False), ("snow", True)])
def test_only_the_highway_keeps_its_bonus_in_mud(weather, by_road):
    roads = cleared(
        HISTORICAL, terrain={"marsh": "L6 J6"}, highway="J5 J6 J7 J8 J9", roads=["L5 L6 L7 L8 L9"]
    )
    axis = dict.fromkeys(["J5", "L5"], corps(3, movement=2))
    game = barbarossa("axis movement", roads, weather=weather, axis=axis)
    assert "J8" in game.destinations("J5")
    assert game.refusal(move("J5", "J9")).rule == "4.2"
    assert ("L8" in game.destinations("L5")) == by_road


@pytest.mark.parametrize("weather", ["good", "frost", "mud", "snow", "subarctic"])
def test_one_german_air_unit_flies_in_bad_weather(weather):
    game = barbarossa("axis air", weather=weather, air="ge-1-air ge-2-air", soviet={"J9": army(4)})
    game.give(bomb("ge-1-air", "J9"), dice=[2])
    assert (game.actors() == {"ge-2-air"}) == (weather in ("good", "frost"))


@pytest.mark.parametrize(
    ("weather", "target", "origin", "column"),
    [
        ("subarctic", "H13", "H14", "2:1"),
        ("subarctic", "I14", "I15", "3:2"),
        ("subarctic", "H11", "H12", "3:2"),
        ("snow", "H13", "H14", "3:2"),
    ],
    ids=["beyond the line", "in Tula", "short of the line", "mere snow"],
)
def test_the_subarctic_column_adds_to_that_for_dispersal(weather, target, origin, column):
    forces = {"axis": {target: corps(4)}, "soviet": {origin: army(4)}, "dispersed": target}
    game = barbarossa("soviet prepared_attacks", weather=weather, air_supplied=target, **forces)
    assert odds(game, origin, target).column == column


def test_axis_attacks_are_not_shifted():
    forces = {"axis": {"H13": corps(4)}, "soviet": {"H14": army(4)}}
    assert (
        odds(barbarossa("axis prepared_attacks", weather="subarctic", **forces), "H13", "H14").shift
        == 0
    )


@pytest.mark.parametrize(
    ("weather", "here", "there", "frozen"),
    [
        ("subarctic", "J15", "J16", True),
        ("subarctic", "J9", "J10", False),
        ("snow", "J15", "J16", False),
    ],
)
def test_rivers_freeze_only_in_subarctic_weather_beyond_the_line(weather, here, there, frozen):
    river = cleared(HISTORICAL, rivers=f"{here}/{there}")
    game = barbarossa("axis movement", river, weather=weather, axis={here: panzers(5)})
    assert game.preview(move(here, there, via="")).assessment.cost == (1 if frozen else 2)
    assert bool(game.view["frozen_rivers"]) == frozen
    forces = {"axis": {here: panzers(5)}, "soviet": {there: army(4)}}
    game = barbarossa("axis prepared_attacks", river, weather=weather, **forces)
    assert odds(game, here, there).defense == (4 if frozen else 6)
