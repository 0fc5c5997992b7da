"""Rules 4.2, 4.4 and 7.1: what the weather does to movement, rivers and air units."""

import pytest

from tests.rules.dispersal.positions import (
    BARE,
    CAMPAIGN,
    FROST,
    GOOD,
    MUD,
    SNOW,
    bomb,
    division,
    position,
)
from tests.rules.positions import attack, move


@pytest.mark.parametrize(
    ("side", "unit", "good", "mud", "snow"),
    [
        ("axis", "ge-6-army", 4, 2, 2),
        ("axis", "ge-4-pz-army", 6, 2, 3),
        ("axis", "ge-17-corps", 4, 3, 2),
        ("axis", "ge-8-corps", 6, 3, 3),
        ("axis", "ge-16-pz", 6, 3, 3),
        ("axis", "ro-3-army", 4, 3, 2),
        ("axis", "ro-4-army", 4, 3, 2),
        ("axis", "ro-1-cav", 5, 3, 3),
        ("soviet", "su-62-army", 4, 3, 4),
        ("soviet", "su-1-tank", 6, 3, 6),
    ],
)
def test_movement_points_by_weather(side, unit, good, mud, snow):
    for turn, points in {GOOD: good, MUD: mud, FROST: good, SNOW: snow}.items():
        game = position(BARE, f"{side} movement", turn=turn, **{side: {"H1": unit}})
        assert game.destinations(unit) == game.within("H1", points)
        assert game.refusal(move(unit, f"H{points + 2}")).rule == "4.2"


def raiders(turn, at="axis air", **rest):
    forces = {"axis": {"E2": division(2)}, "soviet": {"E5": division(2)}}
    air = "ge-4-air ge-8-air su-8-air su-16-air"
    return position(BARE, at, turn=turn, air=air, **forces, **rest)


@pytest.mark.parametrize("turn", [GOOD, FROST])
def test_both_german_air_units_fly_in_good_weather_and_frost(turn):
    game = raiders(turn)
    game.give(bomb("ge-8-air", "E5"), dice=[2])
    assert game.actors() == {"ge-4-air"}


@pytest.mark.parametrize("roll", [2, 1], ids=["a miss", "knocked out"])
@pytest.mark.parametrize("turn", [MUD, SNOW])
def test_one_german_air_unit_flies_in_mud_and_snow(turn, roll):
    game = raiders(turn, axis_orders={"intercept": "always"})
    assert game.actors() == {"ge-4-air", "ge-8-air"}
    game.give(bomb("ge-8-air", "E5"), dice=[roll])
    assert game.refusal(bomb("ge-4-air", "E5")).rule == "7.1"
    game.skip_to("soviet", "air")
    game.give(bomb("su-8-air", "E2"), dice=[2])
    game.give(bomb("su-16-air", "E2"), dice=[2])
    assert game.events("interception") == []


def crossing(turn, origin, target):
    """The points that a step costs, and the strength of four factors that defend against it."""
    game = position(CAMPAIGN, "axis movement", turn=turn, axis={origin: division(9)})
    cost = game.preview(move(origin, target, via="")).assessment.cost
    forces = {"axis": {origin: division(9)}, "soviet": {target: division(4)}}
    game = position(CAMPAIGN, "axis prepared_attacks", turn=turn, **forces)
    return cost, game.preview(attack(origin, target)).assessment.defense


@pytest.mark.parametrize(
    ("origin", "target", "open_water"),
    [("H6", "H7", (3, 8)), ("H2", "H3", (2, 6)), ("K9", "K10", (3, 8))],
    ids=["Don", "Chir", "Sarpa Lakes"],
)
def test_rivers_and_lakes_freeze_in_snow_but_not_in_frost(origin, target, open_water):
    assert crossing(FROST, origin, target) == open_water
    assert crossing(SNOW, origin, target) == (1, 4)


def test_the_volga_freezes_on_turn_16():
    assert crossing(15, "E10", "E11") == (4, 12)
    assert crossing(16, "E10", "E11") == (1, 4)
