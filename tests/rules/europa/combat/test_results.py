"""Rules 6.1 to 6.3 and 7.3: results, losses and the advance."""

import pytest

from tests.rules.europa.positions import (
    ANTITANK,
    ASK_ME,
    BATTALION,
    MOTORISED,
    PANZER,
    RIFLES,
    brigade,
    division,
    fates,
    fight,
)
from tests.rules.positions import PASS, advance, lose, retreat

STRONG = division(8, cadre=3)
EASTWARD = {"fall_back_toward": "E9"}


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("AS", ["E5", "E5"]),
        ("DR", ["E6", "E6"]),
        ("DH", ["cadre E6", "E6"]),
        ("DE", ["cadre E6", "eliminated"]),
        ("DA", ["eliminated", "eliminated"]),
    ],
)
def test_results_against_the_defender(cell, expected):
    game = fight(cell, PANZER, [STRONG, RIFLES], standing=EASTWARD)
    assert fates(game, "e4 e5 e5-2") == ["E4", *expected]


def test_after_ae_the_cadres_retreat():
    game = fight("AE", [STRONG, RIFLES], RIFLES)
    game.give(retreat("e4", "E3"))
    assert fates(game, "e4 e4-2 e5") == ["cadre E3", "eliminated", "E5"]


def test_after_ah_neither_survivors_nor_cadres_retreat():
    game = fight("AH", [STRONG, RIFLES, RIFLES], RIFLES)
    game.give(lose("e4"))
    assert fates(game, "e4 e4-2 e4-3") == ["cadre E4", "E4", "E4"]
    assert game.waiting_for == ("axis", "combat")
    assert game.refusal(retreat("e4", "E3")).rule == "2.1"


def test_half_of_an_odd_strength_is_not_rounded_down():
    game = fight("AH", [division(4), division(3), division(2)], RIFLES)
    game.give(lose("e4"))
    assert game.waiting_for == ("axis", "losses")


@pytest.mark.parametrize(("cell", "step"), [("EX", "losses"), ("HX", "advance")])
def test_an_exchange_costs_the_stronger_side_as_much_or_half_as_much(cell, step):
    game = fight(cell, [RIFLES] * 3, [RIFLES, RIFLES])
    game.give(lose("e4"))
    assert fates(game, "e5 e5-2") == ["eliminated", "eliminated"]
    assert game.waiting_for == ("axis", step)


def test_in_an_exchange_a_weaker_attacker_is_the_one_eliminated():
    game = fight("HX", RIFLES, [division(2), division(3)])
    assert fates(game, "e4 e5 e5-2") == ["eliminated", "eliminated", "E5"]


def test_in_an_even_exchange_the_defender_gives_way():
    game = fight("EX", STRONG, STRONG, standing=EASTWARD)
    assert fates(game, "e4 e5") == ["cadre E4", "cadre E6"]


def test_an_exchange_compares_printed_strengths():
    game = fight("HX", [RIFLES, RIFLES], division(6), marks={"E4": "unsupplied_1"})
    game.give(lose("e4"))
    assert fates(game, "e4-2 e5") == ["E4", "eliminated"]


def test_a_cadre_is_not_taken_for_the_loss_that_made_it():
    game = fight("EX", [STRONG, RIFLES, RIFLES], division(12))
    game.give(lose("e4"))
    assert game.refusal(lose("e4")).rule == "6.2"
    assert game.actors() == {"e4-2", "e4-3"}


def test_armor_that_gave_a_modifier_pays_half_the_loss():
    game = fight("EX", [PANZER, BATTALION, division(8)], division(8))
    assert game.refusal(lose("e4-3")).rule == "6.3"
    game.give(lose("e4-2"))
    assert game.actors() == {"e4", "e4-3"}


def test_armor_that_gave_no_modifier_owes_nothing():
    game = fight("EX", [PANZER, RIFLES], RIFLES, ground={"terrain": {"city": ["E5"]}})
    game.give(lose("e4-2"))
    assert fates(game, "e4") == ["E4"]


def test_antitank_units_pay_what_they_can_of_the_required_half():
    game = fight("DH", PANZER, [ANTITANK, division(6), division(6)], standing=ASK_ME)
    assert game.refusal(lose("e5-2")).rule == "6.3"
    game.give(lose("e5-2 e5"))
    assert game.waiting_for == ("soviet", "retreat")


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("cheapest", ["E5", "E5", "eliminated"]),
        ("foot", ["E5", "eliminated", "E5"]),
        ("cadres", ["cadre E5", "E5", "E5"]),
    ],
)
def test_standing_orders_choose_the_defenders_losses(answer, expected):
    weak_motorised = {**MOTORISED, "attack": 2, "defense": 2, "cadre": None}
    defenders = [STRONG, division(3), weak_motorised]
    game = fight("AS**", RIFLES, defenders, standing={"losses": answer})
    assert fates(game, "e5 e5-2 e5-3") == expected


def test_an_advance_is_by_attackers_into_the_emptied_hex_up_to_the_stacking_limit():
    others = {"D5": RIFLES, "F5": brigade(2)}
    game = fight("DE", [RIFLES] * 3, RIFLES, units="E4 D5", axis=others)
    assert game.refusal(advance("f5", "E5")).rule == "7.3"
    assert game.refusal(advance("d5", "E6")).rule == "7.3"
    assert game.refusal(advance("E4 D5", "E5")).rule == "3.1"
    game.give(advance("d5 e4", "E5"))
    game.give(PASS)
    assert fates(game, "d5 e4 e4-2") == ["E5", "E5", "E4"]
