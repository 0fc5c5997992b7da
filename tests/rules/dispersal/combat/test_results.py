"""Rules 6.1, 6.2 and 6.8: what each result does."""

import pytest

from tests.rules.dispersal.positions import BARE, disperse, division, position
from tests.rules.positions import PASS, advance, attack, lose, move


def condition(game, unit):
    return game.marks(unit) if game.unit(unit)["hex"] else game.where(unit)


@pytest.mark.parametrize(
    ("strength", "roll", "result", "attacker", "defender"),
    [
        (8, 6, "BR", {"breakthrough"}, "eliminated"),
        (8, 5, "DE", {"spent"}, "eliminated"),
        (2, 6, "R2", {"spent"}, {"dispersed"}),
        (2, 5, "R1", {"spent"}, {"spent"}),
        (2, 4, "D", {"spent"}, {"dispersed"}),
        (2, 3, "S", {"spent"}, {"spent"}),
        (1, 4, "-", {"spent"}, set()),
        (2, 2, "AD", {"spent", "dispersed"}, set()),
        (1, 2, "D/AE", "eliminated", {"dispersed"}),
        (2, 1, "AE", "eliminated", set()),
    ],
)
def test_each_result(strength, roll, result, attacker, defender):
    game = position(
        BARE, "axis prepared_attacks", axis={"E4": division(strength)}, soviet={"E5": division(2)}
    )
    game.give(attack("E4", "E5"), dice=[roll])
    game.skip_to("axis", "prepared_attacks")
    assert game.events("combat")[0].outcome == result
    assert (condition(game, "e4"), condition(game, "e5")) == (attacker, defender)


@pytest.mark.parametrize(("roll", "marks"), [(4, {"dispersed"}), (3, {"spent", "entrenched"})])
def test_dispersal_destroys_entrenchment(roll, marks):
    game = position(
        BARE,
        "axis prepared_attacks",
        axis={"E4": division(3)},
        soviet={"E5": division(2)},
        entrenched="E5",
    )
    game.give(attack("E4", "E5"), dice=[roll])
    game.skip_to("axis", "prepared_attacks")
    assert game.marks("E5") == marks


def broken_through(at="axis prepared_attacks"):
    soviet = dict.fromkeys(["E5", "E6", "D6"], division(1))
    game = position(BARE, at, axis={"E4": division(10)}, soviet=soviet)
    game.give(attack("E4", "E5"), dice=[6])
    game.give(advance("e4", "E5"))
    return game


def test_a_breakthrough_allows_one_more_attack_at_once():
    game = broken_through()
    game.give(attack("e4", "E6"), dice=[6])
    game.give(PASS)
    assert game.marks("e4") == {"spent"}
    assert game.refusal(attack("e4", "D6")).rule == "2.3"


def test_a_breakthrough_allows_a_move_and_then_an_operational_attack():
    game = broken_through()
    game.skip_to("axis", "movement")
    game.give(move("e4", "F6"))
    game.skip_to("axis", "operational_attacks")
    game.give(attack("e4", "E6"), dice=[6])
    assert game.where("e6") == "eliminated"


def test_there_is_no_breakthrough_in_the_operational_attacks():
    game = broken_through("axis operational_attacks")
    combat = game.events("combat")[0]
    assert (combat.result, combat.outcome) == ("BR", "DE")
    assert game.refusal(attack("e4", "E6")).rule == "2.3"


def repulsed(roll):
    """4 against a defence of 2, entrenched to 3. At 1:1, 2 is AD and 1 is AE."""
    game = position(
        BARE,
        "axis prepared_attacks",
        axis={
            "E4": [division(2), division(1)],
            "D5": [division(1), division(1)],
            "F5": division(2),
        },
        soviet={"E5": division(2)},
        entrenched="E5",
    )
    game.give(attack("e4 e4-2 d5", "E5"), dice=[roll])
    return game


def test_the_attacker_disperses_units_worth_the_defence_as_used_for_the_odds():
    game = repulsed(2)
    assert (game.actors(), game.offers()) == ({"e4", "e4-2", "d5"}, [])
    assert game.refusal(disperse("f5")).rule == "6.8"
    assert game.refusal(disperse("e4 e4-2 d5")).rule == "6.8"
    assert game.refusal(lose("e4")).rule == "2.1"
    game.give(disperse("e4"))
    assert game.actors() == {"e4-2", "d5"}
    game.give(disperse("d5"))
    assert game.waiting_for == ("axis", "prepared_attacks")
    assert [unit for unit in ("e4", "e4-2", "d5") if "dispersed" in game.marks(unit)] == [
        "e4",
        "d5",
    ]


def test_after_an_ae_the_attackers_that_remain_take_an_ad():
    game = repulsed(1)
    game.give(lose("e4 d5"))
    assert [condition(game, unit) for unit in ("e4", "d5", "e4-2", "f5")] == [
        "eliminated",
        "eliminated",
        {"spent", "dispersed"},
        set(),
    ]
