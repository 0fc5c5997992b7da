"""Rule 6.4."""

import pytest

from tests.rules.fire.positions import (
    FALL_BACK,
    MISS,
    STAND,
    brigade,
    division,
    position,
    regiment,
    tanks,
)
from tests.rules.positions import PASS, advance, attack, hexes, move


def victory(soviet, stacks="E4", foes=None, **ground):
    """The `stacks` have just destroyed the defender of E5, whose fire missed if it had any."""
    game = position(axis={"E5": regiment(1), **(foes or {})}, soviet=soviet, **ground)
    shots = [MISS] if game.preview(attack(stacks, "E5")).assessment.defensive_fire else []
    game.give(attack(stacks, "E5"), [*shots, 3, STAND])
    return game


def test_infantry_advances_one_hex_in_any_direction():
    game = victory({"E4": division()})
    assert game.destinations("E4") == game.within("E4", 1) == game.accepted(advance, "E4")
    assert game.refusal(advance("E4", "E6")).rule == "6.4"
    game.give(advance("E4", "E3"))
    assert (game.where("e4"), game.waiting_for) == ("E3", ("soviet", "operations"))
    assert game.refusal(move("e4", "E2")).rule == "4.1"


@pytest.mark.parametrize(("weather", "reach"), [("snow", 2), ("mud", 1)])
def test_armor_advances_two_hexes_over_any_ground_but_one_in_mud(weather, reach):
    game = victory({"E4": tanks()}, weather=weather, terrain={"marsh": ["E3", "E2"]})
    assert game.destinations("E4") == game.within("E4", reach)


def test_an_advance_may_go_from_zone_to_zone_and_stops_there():
    game = victory({"E4": tanks()}, foes={"D5": regiment()})
    assert hexes("E5 D4") <= game.destinations("E4")
    assert hexes("E6 D5").isdisjoint(game.destinations("E4"))


def test_a_retreat_allows_an_advance_and_a_stand_does_not():
    for roll, step in (FALL_BACK, "advance"), (STAND, "operations"):
        game = position(axis={"E5": regiment()}, soviet={"E4": division()})
        game.give(attack("E4", "E5"), [MISS, 2, roll])
        assert game.waiting_for == ("soviet", step)
    assert game.refusal(advance("E4", "E3")).rule == "2.1"


def test_every_attacker_may_advance_within_the_stacking_limit_and_no_bystander():
    game = victory({"E4": [brigade(), tanks()], "E6": division(), "D5": tanks()}, "E4 E6")
    assert game.actors() == {"e4", "e4-2", "e6"}
    assert game.refusal(advance("D5", "E5")).rule == "6.4"
    assert game.refusal(advance("e4 e6", "E5")).rule == "6.4"
    game.give(advance("e4", "E5"))
    game.give(advance("e4-2", "E5"))
    assert game.refusal(advance("e6", "E5")).rule == "3.1"
    assert game.refusal(advance("e4", "F6")).rule == "6.4"
    game.give(PASS)
    assert (game.where("e6"), game.waiting_for) == ("E6", ("soviet", "operations"))


def test_a_stack_that_was_driven_back_does_not_advance():
    game = position(axis={"E5": regiment(1)}, soviet={"E4": division(), "E6": division()})
    game.give(attack("E4 E6", "E5"), [1, 2, FALL_BACK, 2, STAND])
    assert game.actors() == {"e6"}


def test_an_advance_keeps_out_of_the_hex_of_an_earlier_attack():
    game = position(axis={"E5": regiment(1)}, soviet={"E4": tanks(), "D5": brigade()})
    game.give(attack("D5", "E5"), [MISS, MISS])
    game.give(attack("E4", "E5"), [2, STAND])
    assert game.refusal(advance("E4", "D5")).rule == "4.3"


def test_a_fresh_unit_that_an_advance_has_joined_attacks_without_it():
    game = victory({"E4": tanks(), "F5": brigade(3)}, foes={"G5": regiment()})
    game.give(advance("E4", "F5"))
    assert game.preview(attack("f5", "G5")).assessment.units == ("f5",)
