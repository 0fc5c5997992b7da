"""Rule 6.6. Ten factors attack a printed defence of five, at 2:1 unless a test says otherwise."""

import pytest

from tests.rules.dispersal.positions import BARE, EXCHANGE, division, position, tanks
from tests.rules.positions import PASS, attack, lose

WILLING = {"exchange": "always"}
ATTACKERS = {"E4": [division(3), division(3)], "D5": [division(2), division(2)]}


def rolled(roll, defense=5, **rest):
    soviet = {"E5": division(defense)}
    game = position(BARE, "axis prepared_attacks", axis=ATTACKERS, soviet=soviet, **rest)
    game.give(attack("E4 D5", "E5"), dice=[roll])
    return game


def soviet_attack(roll, attacker=None, defense=2, **rest):
    game = position(
        BARE,
        "soviet prepared_attacks",
        axis={"E4": division(defense)},
        soviet={"E5": attacker or division(2)},
        **rest,
    )
    game.give(attack("E5", "E4"), dice=[roll])
    return game


@pytest.mark.parametrize(
    ("defense", "roll", "result", "price"),
    [(5, 6, "R2", 3), (5, 4, "R1", 5), (5, 2, "D", 8), (3, 1, "S", 6), (5, 1, "-", 10)],
)
def test_the_price_is_a_multiple_of_the_defence_rounded_up(defense, roll, result, price):
    game = rolled(roll, defense, soviet_orders=WILLING)
    assert game.events("combat")[0].result == result
    assert f"the attacker loses {price} factors" in game.view["prompt"]
    game.give(EXCHANGE)
    assert game.where("e5") == "eliminated"


def test_the_attacker_pays_with_units_of_his_choice_and_the_rest_may_advance():
    game = rolled(4, soviet_orders=WILLING)
    game.give(EXCHANGE)
    game.give(lose("e4"))
    assert game.waiting_for == ("axis", "attacker_losses")
    game.give(lose("d5"))
    assert game.waiting_for == ("axis", "advance")
    assert game.actors() == {"e4-2", "d5-2"}
    assert game.marks("e4-2") == {"spent"}


def test_the_price_ignores_the_defenders_bonuses():
    game = rolled(5, entrenched="E5")
    assert game.events("combat")[0].result == "R1"
    assert "loses 5 factors" in game.view["prompt"]


def test_the_price_follows_the_result_as_rolled():
    game = rolled(4, soviet_no_retreat=True)
    combat = game.events("combat")[0]
    assert (combat.result, combat.outcome) == ("R1", "D")
    assert "loses 5 factors" in game.view["prompt"]


@pytest.mark.parametrize(
    ("answer", "roll", "agreed"),
    [
        ("never", 2, False),
        ("free", 2, False),
        ("favourable", 4, False),
        ("favourable", 2, True),
        ("always", 6, True),
    ],
)
def test_an_offer_needs_the_defenders_consent(answer, roll, agreed):
    game = rolled(roll, soviet_orders={"exchange": answer})
    game.give(EXCHANGE)
    assert game.where("e5") == ("eliminated" if agreed else "E5")


@pytest.mark.parametrize(("answer", "fate"), [(EXCHANGE, "eliminated"), (PASS, "E5")])
def test_ask_me_puts_the_offer_to_the_defender(answer, fate):
    game = rolled(2, soviet_orders={"exchange": "ask"})
    game.give(EXCHANGE)
    assert game.waiting_for == ("soviet", "exchange_answer")
    game.give(answer)
    assert game.where("e5") == fate


def test_a_willing_defender_cannot_force_an_exchange():
    game = rolled(2, soviet_orders=WILLING)
    game.give(PASS)
    assert game.marks("e5") == {"dispersed"}


def test_the_attacker_can_demand_it_of_defenders_who_stand():
    game = rolled(2, soviet_no_retreat=True, soviet_orders={"exchange": "never"})
    game.give(EXCHANGE)
    assert game.where("e5") == "eliminated"


@pytest.mark.parametrize(("in_force", "fate"), [(True, "eliminated"), (False, "E5")])
def test_the_axis_can_demand_it_of_attackers_under_the_soviet_order(in_force, fate):
    game = soviet_attack(5, soviet_no_retreat=in_force, axis_orders=WILLING)
    game.give(PASS)
    assert game.where("e5") == fate


@pytest.mark.parametrize(("roll", "result"), [(2, "AD"), (4, "D")], ids=["AD", "cannot pay"])
def test_an_exchange_after_ad_or_beyond_the_attackers_means_is_an_ae(roll, result):
    game = soviet_attack(roll, soviet_no_retreat=True)
    assert game.events("combat")[0].result == result
    assert (game.where("e5"), game.where("e4"), game.marks("e4")) == ("eliminated", "E4", set())


def test_doomed_defenders_take_attackers_with_them_when_they_can():
    game = soviet_attack(5, tanks(4), soviet_no_retreat=True)
    combat = game.events("combat")[0]
    assert (combat.result, combat.outcome) == ("R2", "DE")
    assert game.where("e4") == game.where("e5") == "eliminated"


def test_there_is_no_exchange_after_a_rolled_de():
    game = soviet_attack(6, division(6), soviet_no_retreat=True, axis_orders=WILLING)
    assert game.events("combat")[0].result == "DE"
    assert game.where("e5") == "E5"
    assert game.refusal(EXCHANGE).rule == "2.1"
