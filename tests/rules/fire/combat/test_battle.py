"""Rules 5.1 to 5.3."""

import pytest

from rules.core.units import ids
from tests.rules.fire.positions import (
    FALL_BACK,
    MISS,
    STAND,
    brigade,
    division,
    position,
    regiment,
    strength,
    tanks,
)
from tests.rules.positions import attack, hexes

RING = ["D5", "D6", "E4", "E6", "F5", "F6"]


def test_the_defenders_fire_first_and_the_attackers_fire_with_what_is_left():
    game = position(axis={"E5": regiment()}, soviet={"E4": division(5)})
    game.give(attack("E4", "E5"), [2, STAND, MISS])
    first, second = game.events("fire")
    assert (first.side, first.hex, first.defensive) == ("axis", "E4", True)
    assert (first.strength, first.shift, first.column) == (3, 1, "5-7")
    assert (first.roll, first.result) == (2, "1")
    assert (second.side, second.hex, second.defensive) == ("soviet", "E5", False)
    assert (second.strength, second.column) == (4, "3-4")


def test_the_stacks_named_add_their_fire_and_the_others_stay_fresh():
    soviet = {"E4": division(5), "E6": division(6), "D5": division(7)}
    game = position(axis={"E5": regiment()}, soviet=soviet)
    game.give(attack("E4 E6", "E5"), [1, MISS, MISS])
    assert game.events("fire")[-1].strength == 11
    assert game.actors() == {"d5"}


def test_naming_one_unit_brings_its_whole_stack():
    game = position(axis={"E5": regiment()}, soviet={"E4": [brigade(3), tanks(10)]})
    assert game.preview(attack("e4", "E5")).assessment.units == ("e4", "e4-2")
    game.give(attack("e4", "E5"), [MISS, MISS])
    assert game.events("fire")[-1].strength == 13
    assert game.marks("e4-2") == {"attacked"}


def test_the_picker_and_the_offers_name_each_stack_by_its_top_unit():
    game = position(axis={"E5": regiment()}, soviet={"E4": [brigade(), tanks()], "E6": tanks()})
    [(target, units)] = game.game.step.targets(game.game.position).items()
    assert (game.board.label(target), ids(units)) == ("E5", ("e4-2", "e6"))
    attacks = [order for order in game.offers("e4") if order.type == "attack"]
    assert attacks == [attack("e4-2", "E5"), attack("e4-2 e6", "E5")]


def test_a_stack_attacks_one_adjacent_enemy_hex_once_a_turn():
    axis = {"E5": regiment(), "D4": regiment(), "A9": regiment()}
    game = position(axis=axis, soviet={"E4": division()})
    assert game.destinations("E4", "attack") == hexes("E5 D4") == game.accepted(attack, "E4")
    assert "not next to A9" in str(game.refusal(attack("E4", "A9")))
    assert "no enemy unit in E3" in str(game.refusal(attack("E4", "E3")))
    game.give(attack("E4", "E5"), [MISS, MISS])
    assert game.refusal(attack("E4", "D4")).rule == "5.1"


@pytest.mark.parametrize(
    ("count", "picks"),
    [
        (2, "D5 D5 D5 D6 D6 D6"),
        (3, "D5 D5 D6 D6 E4 E4"),
        (4, "D5 D5 D6 E4 E4 E6"),
        (5, "D5 D5 D6 E4 E6 F5"),
        (6, "D5 D6 E4 E6 F5 F6"),
    ],
)
def test_a_logged_roll_picks_the_one_stack_that_is_fired_on(count, picks):
    for roll, label in enumerate(picks.split(), 1):
        game = position(axis={"E5": regiment()}, soviet={x: brigade(1) for x in RING[:count]})
        game.give(attack(" ".join(RING[:count]), "E5"), [roll, MISS, MISS])
        assert [fire.hex for fire in game.events("fire")] == [label, "E5"]
        assert game.events("decision")[-1].roll == roll


def test_attacking_armor_draws_the_fire_from_stacks_without_any():
    game = position(axis={"E5": regiment(6)}, soviet={"D5": division(), "E6": tanks(10)})
    game.give(attack("D5 E6", "E5"), [2, STAND, MISS])
    assert (strength(game, "d5"), strength(game, "e6")) == (6, 8)


def test_a_stack_that_is_driven_back_does_not_fire_and_has_still_attacked():
    game = position(axis={"E5": regiment()}, soviet={"E4": division(5), "E6": division(6)})
    game.give(attack("E4 E6", "E5"), [1, 2, FALL_BACK, MISS])
    assert game.events("fire")[-1].units == ("e6",)
    assert game.marks("e4") == {"attacked"}


def test_an_attack_ends_when_no_attacker_remains():
    game = position(axis={"E5": regiment()}, soviet={"E4": division(1)})
    game.give(attack("E4", "E5"), [2, STAND])
    assert game.where("e4") == "eliminated"
    assert len(game.events("fire")) == 1
