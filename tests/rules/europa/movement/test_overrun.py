"""Rule 4.4, with no special rule to allow lower odds."""

from functools import partial

import pytest

from tests.rules.europa import positions
from tests.rules.europa.positions import PANZER, division, fates, overrun, river
from tests.rules.positions import move

position = partial(positions.position, special_rules={})


@pytest.mark.parametrize("step", ["movement", "exploitation"])
def test_ten_to_one_destroys_the_enemy_without_a_roll_or_a_cadre(step):
    game = position(step, axis={"E4": [PANZER, PANZER]}, soviet={"E5": division(2, cadre=1)})
    assert game.refusal(overrun("e4", "E5")).rule == "4.4"
    assert overrun("e4 e4-2", "E5") in game.offers("e4")
    preview = game.preview(overrun("E4", "E5"))
    assert preview.assessment.summary == "Overrun at 24 against 2, for 4 movement points"
    assert preview.warnings == ["Unit E4 and Unit E4-2 will all enter E5 (rule 4.4)."]
    game.give(overrun("E4", "E5"))
    assert fates(game, "e4 e4-2 e5") == ["E5", "E5", "eliminated"]


@pytest.mark.parametrize(
    ("strength", "ground", "is_allowed"),
    [(20, None, True), (19, None, False), (39, river("minor", "E4/E5"), False)],
)
def test_the_odds_are_counted_as_for_an_attack(strength, ground, is_allowed):
    game = position(axis={"E4": division(strength)}, soviet={"E5": division(2)}, ground=ground)
    assert game.accepted(overrun, "E4") == ({"E5"} if is_allowed else set())
    assert game.destinations("E4", "overrun") == game.accepted(overrun, "E4")


def test_units_gather_in_one_hex_overrun_and_move_on_with_what_is_left():
    game = position(axis={"E4": PANZER, "E2": PANZER}, soviet={"E5": division(2)})
    assert game.refusal(overrun("E4 E2", "E5")).rule == "4.1"
    game.give(move("E2", "E4"))
    game.give(overrun("E4", "E5"))
    # Of 10 points: 2 to come up, then 1 for the hex, 2 for leaving the zone and 1 for the overrun.
    assert game.destinations("e2") == game.within("E5", 4)
    assert game.destinations("e4") == game.within("E5", 6)


def test_an_overrun_must_be_paid_for_in_full():
    game = position(axis={"E1": division(20)}, soviet={"E5": division(2)})
    game.give(move("E1", "E4"))
    assert "has 3 movement points; the overrun needs 4" in str(game.refusal(overrun("E4", "E5")))
