"""Rings that no single unit can close, in each family's rules."""

from rules.core.supply import Supply
from rules.core.units import Side
from tests.rules.computer.plans import rehearsed
from tests.rules.dispersal import positions as dispersal
from tests.rules.europa import positions as europa
from tests.rules.fire import positions as fire


def supply(game, unit_id):
    return game.game.position.supply(game.state.units[unit_id])


def test_two_brigades_close_on_a_regiment_from_opposite_sides_for_the_final_count():
    soviet = {"A4": fire.brigade(1), "A6": fire.brigade(1)}
    game = fire.position(turn=12, axis={"E5": fire.regiment(12)}, soviet=soviet)
    rehearsed(game)
    assert supply(game, "e5") is Supply.ISOLATED


def test_two_tank_corps_cut_off_an_army_that_they_are_too_weak_to_attack():
    tanks = dispersal.corps(1, 3, kind="armor", movement=6)
    garrison = [dispersal.army(4), dispersal.corps(4)]
    soviet = {"A2": tanks, "A4": tanks, "G9": garrison, "H9": garrison}
    game = dispersal.position(
        dispersal.BARE, "soviet movement", axis={"D3": dispersal.army(12)}, soviet=soviet
    )
    rehearsed(game)
    assert supply(game, "d3") is Supply.ISOLATED


def test_three_divisions_ring_two_stacks_that_stand_side_by_side():
    axis = {"E8": europa.division(20), "E9": europa.division(20)}
    soviet = dict.fromkeys(("C12", "E13", "G12"), europa.MOTORISED)
    game = europa.position(side="soviet", axis=axis, soviet=soviet)
    rehearsed(game)
    assert game.game.position.supplied_area(Side.AXIS).isdisjoint(map(game.board.find, axis))
