"""Rules 6.4 and 6.5, with the designer's worked examples."""

import pytest

from rules.computer.player import plan
from tests.rules.europa.positions import (
    ASK_ME,
    BATTALION,
    GUNS,
    MOTORISED,
    PANZER,
    RIFLES,
    battle,
    brigade,
    division,
    fates,
    fight,
)
from tests.rules.positions import advance, attack, lose

KAMPFGRUPPE = [PANZER, MOTORISED, BATTALION]


def test_the_designers_example_is_paid_with_the_battalion():
    game = battle(KAMPFGRUPPE, RIFLES)
    game.give(attack("E4", "E5"), dice=[2])
    (event,) = game.events("combat")
    assert (event.attack, event.defense, event.column) == (22, 4, "5:1")
    assert (event.modifier, event.result) == (3, "DE*")
    game.give(lose("e4-3"))
    assert fates(game, "e4 e4-2 e4-3 e5") == ["E4", "E4", "eliminated", "eliminated"]
    assert game.waiting_for == ("axis", "advance")


def test_against_two_divisions_reducing_the_weaker_motorised_division_pays():
    game = fight("DE*", KAMPFGRUPPE, [RIFLES, RIFLES])
    game.give(lose("e4-2"))
    assert fates(game, "e4 e4-2 e4-3") == ["E4", "cadre E4", "E4"]
    assert game.waiting_for == ("axis", "advance")


def test_against_two_divisions_the_battalion_is_not_enough():
    game = fight("DE*", KAMPFGRUPPE, [RIFLES, RIFLES])
    game.give(lose("e4-3"))
    assert game.waiting_for == ("axis", "losses")
    assert game.refusal(advance("e4", "E5")).rule == "2.1"


def test_three_res_of_small_units_pay_and_two_do_not():
    game = fight("AS*", [division(9), *[brigade(1)] * 3], division(9))
    game.give(lose("e4-2 e4-3"))
    assert game.waiting_for == ("axis", "losses")
    game.give(lose("e4-4"))
    assert (game.where("e4"), game.waiting_for) == ("E4", ("axis", "combat"))


def test_the_attacker_is_not_made_to_go_on_past_the_defenders_strength():
    game = fight("AS*", [division(9), brigade(2), brigade(2)], division(2))
    assert game.refusal(lose("e4-2 e4-3")).rule == "6.4"
    game.give(lose("e4-2"))
    assert game.waiting_for == ("axis", "combat")


@pytest.mark.parametrize(
    ("attacker", "defence", "fate"),
    [
        (division(5), 1, "E4"),
        (division(5), 4, "E4"),
        (division(5), 5, "eliminated"),
        (division(16, cadre=6), 3, "E4"),
        (division(16, cadre=6), 16, "cadre E4"),
    ],
)
def test_attrition_never_costs_more_than_the_defenders_printed_strength(attacker, defence, fate):
    game = fight("DE*", attacker, division(defence))
    assert fates(game, "e4 e5") == [fate, "eliminated"]
    assert game.waiting_for == ("axis", "advance" if "E4" in fate else "combat")


def test_when_every_payment_is_too_dear_the_largest_loss_within_the_limit_is_owed():
    game = fight("AS*", [PANZER, brigade(1), brigade(2), brigade(4)], division(3))
    game.give(lose("e4-3"))
    assert game.waiting_for == ("axis", "losses")
    game = fight("AS*", [PANZER, brigade(2), brigade(2)], division(3))
    assert game.refusal(lose("e4-2 e4-3")).rule == "6.4"
    game.give(lose("e4-2"))
    assert game.waiting_for == ("axis", "combat")


def test_a_dearer_loss_may_be_chosen_but_brings_a_warning():
    game = fight("AS*", [PANZER, brigade(3), brigade(2), brigade(2)], RIFLES)
    warned = {x for x in game.ids("E4") if game.preview(lose(x)).warnings}
    assert warned == {"e4", "e4-2"}


def test_the_computer_keeps_within_the_limit():
    game = fight("AS*", [MOTORISED, brigade(3), brigade(2), brigade(2)], RIFLES)
    assert plan(game.game, 0)[:2] == [lose("e4-3"), lose("e4-4")]


def test_the_cap_is_the_printed_defence_even_when_the_defenders_are_halved():
    game = fight("AS*", [division(9), brigade(2), brigade(2)], brigade(4))
    game.give(lose("e4-2"))
    assert game.waiting_for == ("axis", "losses")


def test_attrition_need_not_come_from_the_armor():
    game = fight("AS*", [PANZER, RIFLES], RIFLES)
    assert game.events("combat")[0].modifier == 2
    game.give(lose("e4-2"))
    assert fates(game, "e4 e4-2") == ["E4", "eliminated"]


def test_attrition_comes_on_top_of_the_listed_result():
    game = fight("DH*", MOTORISED, [RIFLES, RIFLES], standing={"fall_back_toward": "E9"})
    assert fates(game, "e4 e5 e5-2") == ["cadre E4", "eliminated", "E6"]


def test_defender_attrition_reduces_a_division_and_the_cadre_then_retreats():
    game = fight("DR**", RIFLES, division(8, cadre=3), standing={"fall_back_toward": "E9"})
    assert fates(game, "e4 e5") == ["E4", "cadre E6"]


def test_defender_attrition_is_three_res_however_weak_the_attack():
    game = fight("AS**", division(2), [RIFLES, *[brigade(2)] * 3], standing=ASK_ME)
    game.give(lose("e5-2 e5-3"))
    assert game.waiting_for == ("soviet", "losses")
    game.give(lose("e5-4"))
    assert game.where("e5") == "E5"
    assert game.refusal(advance("e4", "E5")).rule == "2.1"


def test_the_attacker_may_advance_into_a_hex_that_attrition_has_emptied():
    game = fight("AS**", RIFLES, [brigade(2), brigade(2)])
    game.give(advance("e4", "E5"))
    assert fates(game, "e4 e5 e5-2") == ["E5", "eliminated", "eliminated"]


@pytest.mark.parametrize(
    ("attackers", "unsupplied", "defender"),
    [
        ({"E4": RIFLES, "D5": RIFLES}, "E4 D5", "E5"),
        ({"E4": brigade(4), "D5": brigade(4)}, "", "E5"),
        ({"E4": RIFLES, "D5": brigade(4)}, "E4", "E5"),
        ({"E4": RIFLES, "D5": RIFLES}, "E4", "eliminated"),
        ({"E4": brigade(4), "D5": [brigade(4), GUNS]}, "", "eliminated"),
    ],
)
def test_defender_attrition_needs_one_attacker_both_supplied_and_supported(
    attackers, unsupplied, defender
):
    marks = dict.fromkeys(unsupplied.split(), "unsupplied_1")
    game = fight("AS**", attackers["E4"], RIFLES, units="E4 D5", axis=attackers, marks=marks)
    assert game.where("e5") == defender


def test_attackers_out_of_supply_still_suffer_their_own_attrition():
    assert fight("AS*", RIFLES, RIFLES, marks={"E4": "unsupplied_1"}).where("e4") == "eliminated"


@pytest.mark.parametrize(("cell", "victim"), [("AS*", "e4"), ("AS**", "e5")])
@pytest.mark.parametrize(("zone", "is_lost"), [("A", False), ("G", False), ("B", True)])
def test_weather_zones_a_and_g_have_no_attrition(cell, victim, zone, is_lost):
    game = fight(cell, RIFLES, RIFLES, weather_zone=zone)
    assert (game.where(victim) == "eliminated") == is_lost
    assert game.events("combat")[0].result == cell
