"""Rules 1.3 and 6.1 to 6.3."""

import pytest

from tests.rules.fire.positions import (
    FALL_BACK,
    MISS,
    STAND,
    brigade,
    division,
    panthers,
    panzers,
    position,
    regiment,
    strength,
    tanks,
)
from tests.rules.positions import attack

# What a roll gives on the 12-16 column.
ONE, TWO, TWO_AND_ONE = 4, 2, 1


def shelled(defenders, *dice, friends=None, foes=None, **ground):
    """E5 after an attack from E4 on the 12-16 column, which the defensive fire missed."""
    axis, soviet = {"E5": defenders, **(friends or {})}, {"E4": tanks(16), **(foes or {})}
    game = position(axis=axis, soviet=soviet, **ground)
    game.give(attack("E4", "E5"), [MISS, *dice])
    return game


def hexes_back(game):
    return game.board.find(game.where("e5")).distance(game.board.find("E5"))


@pytest.mark.parametrize(
    ("dice", "left", "distance"),
    [
        ([MISS], 5, 0),
        ([ONE, STAND], 4, 0),
        ([ONE, FALL_BACK], 5, 1),
        ([TWO, STAND], 3, 0),
        ([TWO, FALL_BACK], 5, 2),
        ([TWO_AND_ONE, STAND], 2, 0),
        ([TWO_AND_ONE, FALL_BACK], 4, 2),
    ],
)
def test_the_first_number_is_losses_or_hexes_and_the_second_always_losses(dice, left, distance):
    game = shelled(regiment(5), *dice)
    assert (strength(game, "e5"), hexes_back(game)) == (left, distance)
    assert game.state.active == "soviet"


@pytest.mark.parametrize(
    ("side", "enemy", "stands"), [("axis", "soviet", 4), ("soviet", "axis", 3)]
)
def test_the_soviets_stand_on_one_more_face_than_the_germans(side, enemy, stands):
    for roll in range(1, 7):
        game = position(side=side, **{side: {"E4": regiment(6)}, enemy: {"E5": regiment()}})
        game.give(attack("E4", "E5"), [MISS, 3, roll])
        assert (game.where("e5") == "E5") == (roll <= stands)
        assert game.events("decision")[-1].roll == roll


@pytest.mark.parametrize(
    ("unit", "left"),
    [(regiment(3), 1), (regiment(2), 0), (panzers(6), 2), (panzers(4), 0), (panzers(3), 0)],
)
def test_a_loss_costs_infantry_one_point_and_armor_two(unit, left):
    game = shelled(unit, TWO, STAND)
    assert strength(game, "e5") == left
    assert game.where("e5") == ("E5" if left else "eliminated")


def test_a_mandatory_loss_that_destroys_the_stack_leaves_nothing_to_choose():
    assert shelled(panzers(2), TWO_AND_ONE).where("e5") == "eliminated"


def test_defenders_take_each_loss_on_the_unit_that_can_bear_the_most():
    game = shelled([regiment(4), panzers(6)], ONE, STAND)
    assert (strength(game, "e5"), strength(game, "e5-2")) == (3, 6)


@pytest.mark.parametrize(("armor", "left"), [(10, (9, 6)), (2, (8, 0))])
def test_attacking_armor_takes_the_losses_for_as_long_as_it_lasts(armor, left):
    game = position(axis={"E5": panzers(6)}, soviet={"E4": [brigade(9), tanks(armor)]})
    game.give(attack("E4", "E5"), [1, STAND, MISS])
    assert (strength(game, "e4"), strength(game, "e4-2")) == left


def test_heavy_armor_takes_the_loss_before_other_armor():
    game = position(side="axis", axis={"E4": [panzers(12), panthers()]}, soviet={"E5": tanks()})
    game.give(attack("E4", "E5"), [2, STAND, 6, STAND])
    assert (strength(game, "e4"), strength(game, "e4-2")) == (12, 8)


def test_a_stack_retreats_together_away_from_the_fire_and_towards_its_own_edge():
    game = shelled([regiment(), regiment()], TWO, FALL_BACK)
    assert game.events("retreat")[0].path == ("E5", "F6", "G6")
    assert game.where("e5") == game.where("e5-2") == "G6"


def test_a_retreat_avoids_enemy_zones_where_it_can():
    game = shelled(regiment(), ONE, FALL_BACK, foes={"F7": division()})
    assert (game.where("e5"), strength(game, "e5")) == ("D6", 3)


@pytest.mark.parametrize("friends", [{}, {x: regiment() for x in ("D5", "D6", "F5", "F6")}])
def test_a_retreat_through_a_zone_costs_a_loss_even_among_friends(friends):
    game = shelled(regiment(), ONE, FALL_BACK, foes={"E6": division()}, friends=friends)
    assert (hexes_back(game), strength(game, "e5")) == (1, 2)


def test_each_zone_hex_of_a_retreat_costs_a_loss():
    foes = {label: division() for label in ("E6", "C5", "G5")}
    game = shelled(regiment(), TWO, FALL_BACK, foes=foes, sea=["D4", "D7", "F4", "F7"])
    assert (hexes_back(game), strength(game, "e5")) == (2, 1)


def test_a_stack_with_no_way_back_takes_the_losses_without_a_roll():
    full = {label: [regiment(), regiment()] for label in ("D6", "E6", "F6")}
    game = shelled(regiment(), ONE, friends=full, foes={"D5": division(), "F5": division()})
    assert (game.where("e5"), strength(game, "e5")) == ("E5", 2)
