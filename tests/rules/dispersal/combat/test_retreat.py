"""Rule 6.7. E4 attacks E5 from the west at 1:1, where 6 is R2, 5 is R1, 4 is D and 3 is S."""

import pytest

from tests.rules.dispersal.positions import BARE, army, corps, division, position
from tests.rules.positions import PASS, attack, hexes, retreat

ONE_BACK = hexes("D6 E6 F6")
TWO_BACK = hexes("C5 C6 D7 E7 F7 G5 G6")


def beaten(roll, axis=None, soviet=None, **rest):
    axis, soviet = {"E4": division(2), **(axis or {})}, {"E5": division(2), **(soviet or {})}
    game = position(BARE, "axis prepared_attacks", axis=axis, soviet=soviet, **rest)
    game.give(attack("E4", "E5"), dice=[roll])
    if game.waiting_for == ("axis", "exchange_offer"):
        game.give(PASS)
    return game


@pytest.mark.parametrize(("roll", "refuges"), [(5, ONE_BACK), (6, ONE_BACK | TWO_BACK)])
def test_the_attacker_pushes_the_defender_away_from_the_attack(roll, refuges):
    game = beaten(roll)
    assert game.waiting_for == ("axis", "push")
    assert game.destinations("e5") == game.accepted(retreat, "e5") == refuges
    assert game.refusal(retreat("e5", "D5")).rule == "6.7"
    assert game.refusal(retreat("e4", "E3")).rule == "6.7"


def test_the_attacker_need_not_push():
    game = beaten(6)
    game.give(PASS)
    assert game.where("e5") == "E5"
    assert game.waiting_for == ("axis", "prepared_attacks")


def test_each_defender_is_pushed_once_and_on_its_own():
    game = beaten(6, soviet={"E5": [division(1), division(1)]})
    game.give(retreat("e5", "E6"))
    assert game.refusal(retreat("e5", "E7")).rule == "6.7"
    game.give(retreat("e5-2", "G6"))
    assert (game.where("e5"), game.where("e5-2")) == ("E6", "G6")


def test_a_retreat_avoids_enemy_zones_except_where_a_friend_stands():
    assert beaten(5, axis={"D7": corps(2)}).destinations("e5") == hexes("F6")
    game = beaten(5, axis={"D7": corps(2)}, soviet={"E6": division(1)})
    assert game.destinations("e5") == hexes("E6 F6")


def test_a_retreat_may_pass_a_full_hex_but_not_end_there():
    game = beaten(6, soviet={"E5": army(2), "E6": [division(1), division(1)]})
    assert game.destinations("e5") == (ONE_BACK | TWO_BACK) - {"E6"}
    assert game.refusal(retreat("e5", "E6")).rule == "3.1"


@pytest.mark.parametrize("roll", [4, 3], ids=["D", "S"])
def test_the_owner_may_pull_back_a_hex_and_be_dispersed(roll):
    game = beaten(roll, soviet_orders={"pull_back": "ask"})
    assert game.waiting_for == ("soviet", "pull_back")
    assert game.destinations("e5") == ONE_BACK
    game.give(retreat("e5", "F6"))
    assert "dispersed" in game.marks("F6")
    assert game.waiting_for == ("axis", "advance")


def test_after_r1_the_owner_may_pull_back_one_hex_more():
    game = beaten(5, soviet_orders={"pull_back": "ask"})
    game.give(retreat("e5", "E6"))
    assert game.marks("e5") == {"spent"}
    assert game.destinations("e5") == hexes("D7 E7 F7")


def test_there_is_no_pulling_back_after_r2():
    game = beaten(6, soviet_orders={"pull_back": "always"})
    game.give(PASS)
    assert game.where("e5") == "E5"


@pytest.mark.parametrize(
    ("answers", "hex"),
    [
        ({}, "E5"),
        ({"pull_back": "always"}, "D6"),
        ({"pull_back": "always", "pull_back_toward": "K6"}, "F6"),
    ],
    ids=["stay put", "toward the nearest own edge", "toward a hex"],
)
def test_standing_orders_pull_a_unit_back(answers, hex):
    assert beaten(3, soviet_orders=answers).where("e5") == hex


def test_a_refusal_suggests_only_hexes_with_room():
    game = beaten(5, soviet={"E6": [division(1), division(1)]})
    assert str(game.refusal(retreat("e5", "D5"))).endswith("It can end in D6 or F6 (rule 6.7).")
