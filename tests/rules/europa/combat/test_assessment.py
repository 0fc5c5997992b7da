"""Section 5: who may attack, at what strength, and with which modifiers."""

import pytest

from rules.europa.orders import AirSupport
from tests.rules.europa.positions import (
    ANTITANK,
    ASK_ME,
    BATTALION,
    GUNS,
    MOTORISED,
    PANZER,
    RIFLES,
    TANK_CORPS,
    battle,
    brigade,
    division,
    fight,
    odds,
    river,
)
from tests.rules.positions import PASS, attack, counter

TANKS = counter("brigade", 2, kind="armor")
REDUCED = {"reduced_aec": True}


def test_a_unit_attacks_once_an_adjacent_hex_that_has_not_been_attacked():
    game = fight("AS", RIFLES, RIFLES, axis={"D5": RIFLES, "E2": RIFLES}, soviet={"D4": RIFLES})
    for units, hex in ("E4", "D4"), ("D5", "E5"), ("E2", "D4"), ("D5", "C5"):
        assert game.refusal(attack(units, hex)).rule == "5.1"
    assert game.destinations("D5") == {"D4"}


@pytest.mark.parametrize(
    ("stack", "units", "strength"),
    [
        ([brigade(3)], "E4", 1.5),
        ([brigade(3), RIFLES], "E4", 7),
        ([brigade(3), GUNS], "E4", 6),
        ([brigade(3), RIFLES], "e4", 1.5),
        ([brigade(3)], "E4 D5", 5.5),
    ],
)
def test_small_units_are_halved_without_support_from_their_own_hex(stack, units, strength):
    assert odds(battle(stack, division(1), axis={"D5": RIFLES}), units).attack == strength


def test_the_log_names_a_large_attack_after_its_strongest_unit():
    game = fight("AS", [RIFLES, PANZER, RIFLES, GUNS], RIFLES)
    assert game.events("combat")[0].text.startswith("Unit E4-2 and 3 other units attacked E5, 23")


def test_a_cadre_supports_only_itself():
    assert odds(battle(RIFLES, [PANZER, brigade(2)], cadres="e5")).defense == 5 + 1


@pytest.mark.parametrize(
    ("kind", "weather", "strength"),
    [("major", "frost", 2), ("minor", "frost", 4), ("major", "snow", 4), ("minor", "snow", 8)],
)
def test_a_river_weakens_only_the_units_that_cross_it(kind, weather, strength):
    ground = river(kind, "E4/E5")
    game = battle(division(8), RIFLES, axis={"D5": division(10)}, ground=ground, weather=weather)
    assert odds(game, "E4 D5").attack == strength + 10


@pytest.mark.parametrize(
    ("terrain", "strength", "modifier"),
    [("clear", 12, 3), ("rough", 12, 2), ("forest", 12, -1), ("marsh", 6, 0), ("city", 6, -1)],
)
def test_terrain_against_a_panzer_division(terrain, strength, modifier):
    assessment = odds(battle(PANZER, RIFLES, ground={"terrain": {terrain: ["E5"]}}))
    assert (assessment.attack, assessment.modifier) == (strength, modifier)


@pytest.mark.parametrize(("weather", "modifier"), [("snow", 3), ("mud", 1)])
def test_mud_costs_two_and_snow_leaves_armor_alone(weather, modifier):
    assert odds(battle(PANZER, RIFLES, weather=weather)).modifier == modifier


@pytest.mark.parametrize(
    ("stack", "standard_aeca", "standard_aecd", "reduced_aeca", "reduced_aecd"),
    [
        ([TANKS, RIFLES, RIFLES, brigade(1)], 0, 0, 0, 0),
        ([TANKS, RIFLES, RIFLES], 1, -1, 0, 0),
        ([TANK_CORPS, RIFLES, brigade(1)], 1, -1, 0, 0),
        ([TANK_CORPS, RIFLES], 2, -2, 1, 0),
        ([PANZER, PANZER, brigade(1)], 2, -2, 1, 0),
        ([PANZER], 3, -2, 2, -1),
        ([PANZER, MOTORISED, BATTALION, GUNS], 3, -2, 2, -1),
        ([MOTORISED], 0, 0, 0, 0),
    ],
)
def test_both_armor_charts(stack, standard_aeca, standard_aecd, reduced_aeca, reduced_aecd):
    foot = division(12)
    assert odds(battle(stack, foot)).modifier == standard_aeca
    assert odds(battle(foot, stack)).modifier == standard_aecd
    assert odds(battle(stack, foot, chosen=REDUCED)).modifier == reduced_aeca
    assert odds(battle(foot, stack, chosen=REDUCED)).modifier == reduced_aecd


@pytest.mark.parametrize(
    ("attackers", "defenders", "modifier"),
    [
        ([PANZER], [ANTITANK], 3 - 4),
        ([PANZER], [TANK_CORPS, RIFLES], 3 - 2),
        ([PANZER, RIFLES], [ANTITANK, RIFLES], 2 - 1),
        ([PANZER, RIFLES, RIFLES], [ANTITANK, RIFLES], 1),
        ([PANZER, RIFLES, RIFLES], [TANK_CORPS], 1 - 2),
    ],
)
def test_the_defender_uses_atec_against_half_armor_or_more(attackers, defenders, modifier):
    assert odds(battle(attackers, defenders)).modifier == modifier


def test_a_city_cancels_armor_but_not_antitank():
    city = {"terrain": {"city": ["E5"]}}
    assert odds(battle(PANZER, TANK_CORPS, ground=city)).modifier == -4 - 1
    assert odds(battle(RIFLES, TANK_CORPS, ground=city)).modifier == -1


@pytest.mark.parametrize(("mark", "defense"), [("unsupplied_1", 4), ("unsupplied_2", 2)])
def test_lack_of_supply_halves_attack_at_once_and_defence_from_the_second_turn(mark, defense):
    assessment = odds(battle(division(7), RIFLES, marks={"E4 E5": mark}))
    assert (assessment.attack, assessment.defense) == (3.5, defense)


def test_air_points_join_the_next_attack_unhalved_and_are_then_spent():
    city = {"terrain": {"city": ["E5"]}}
    game = battle(division(8), RIFLES, ground=city, pools={"axis": {"air": 6}})
    game.give(AirSupport(points=4))
    assert game.refusal(AirSupport(points=1)).rule == "5.7"
    game.give(attack("E4", "E5"), dice=[4])
    assert game.events("combat")[0].attack == 4 + 4
    assert game.refusal(AirSupport(points=3)).rule == "5.7"


def test_the_prompt_tells_of_an_attack_that_only_air_support_lifts_to_one_to_three():
    game = battle(division(2), division(9), pools={"axis": {"air": 1}})
    assert game.refusal(attack("E4", "E5")).rule == "5.2"
    assert "needs air support" in game.view["prompt"]
    game.give(AirSupport(points=1))
    assert attack("e4", "E5") in game.offers("e4")
    assert "No attack is left" in battle(division(2), division(9)).view["prompt"]


@pytest.mark.parametrize(
    ("answer", "terrain", "defense"),
    [("useful", "clear", 5), ("never", "clear", 4), ("cities", "clear", 4), ("cities", "city", 5)],
)
def test_standing_orders_fly_the_fewest_points_that_lower_the_odds(answer, terrain, defense):
    setting = {"ground": {"terrain": {terrain: ["E5"]}}, "standing": {"air_defense": answer}}
    game = battle(division(16), RIFLES, pools={"soviet": {"air": 3}}, **setting)
    assert odds(game).defense == 4
    game.give(attack("E4", "E5"), dice=[4])
    assert game.events("combat")[0].defense == defense


@pytest.mark.parametrize(("answer", "column"), [(PASS, "3:1"), (AirSupport(points=3), "3:2")])
def test_a_defender_who_asked_to_be_asked_answers_before_the_roll(answer, column):
    game = battle(division(12), RIFLES, pools={"soviet": {"air": 3}}, standing=ASK_ME)
    game.give(attack("E4", "E5"))
    assert game.waiting_for == ("soviet", "defensive_air")
    assert game.refusal(AirSupport(points=4)).rule == "5.7"
    game.give(answer, dice=[5])
    assert game.events("combat")[0].column == column
