"""Units that are sent on errands, and the fight for the approaches to an aim."""

from functools import partial

import pytest

from rules.computer.doctrine import doctrine_of
from rules.computer.expert import search
from rules.computer.expert.stance import Stance
from rules.core.supply import Supply
from rules.core.units import Side
from tests.rules.computer.expert.turns import HABIT, REGULAR, play_turn
from tests.rules.dispersal.positions import JULY, army, corps, division, position, tanks

RAILWAY = "J1 J2 I2 I3 H4 H5 I5 I6"
BESIEGERS = {"G7": army(8), "H7": corps(6), "I7": corps(6), "F7": corps(6)}
CITY = {"G9": army(12), "H9": army(12), "G10": army(12)}


def july(at, soviet, axis=BESIEGERS, **rest):
    return position(JULY, at, turn=5, axis=axis, soviet=soviet, axis_held=RAILWAY, **rest)


@pytest.mark.parametrize(("player", "is_fed"), [(REGULAR, True), (HABIT, False)])
def test_a_cheap_unit_rides_for_the_railhead(player, is_fed):
    game = july("soviet movement", CITY | {"M1": tanks(2)})
    play_turn(player, game)
    at = game.game.position
    assert {at.supply(x) is Supply.SUPPLIED for x in at.on_map(Side.AXIS)} == {is_fed}


def test_a_unit_that_cannot_be_spared_does_not():
    game = july("soviet movement", CITY | {"M1": tanks(9)})
    assert not Stance().errands(doctrine_of(game.game, Side.SOVIET))


def test_a_good_defender_arrives_where_it_can_take_over_a_weak_garrison():
    weak = {"G9": [division(1), division(1)], "H9": [division(1), division(1)], "M9": army(3)}
    game = july("soviet replacements", weak, waiting="su-chuikov")
    play_turn(HABIT, game)
    assert game.where("su-chuikov") in ("G9", "H9")


def test_a_siege_makes_aims_of_the_near_approaches_only():
    game = july("axis movement", CITY, axis={"H7": army(8)})
    doctrine = doctrine_of(game.game, Side.AXIS)
    plain, siege = ({x.hex for x in Stance({"glacis": y}).aims(doctrine)} for y in (0, 1))
    added = {game.board.label(hex) for hex in siege - plain}
    assert {"G8", "H8"} <= added
    assert added.isdisjoint({"G10", "F10"})


@pytest.mark.parametrize(("notches", "target"), [(-1, "J9"), (3, "H8")])
def test_a_spoiling_attack_is_on_the_stack_that_could_storm_the_city(notches, target):
    soviet = {"I8": army(9), "G9": division(1), "H9": division(1)}
    axis = {"H8": division(3), "J9": division(2)}
    game = july("soviet operational_attacks", soviet, axis=axis)
    player = partial(search.rehearse, effort=0, stance=Stance({"spoiling": notches}))
    assert next(x.hex for x in play_turn(player, game) if x.type == "attack") == target
