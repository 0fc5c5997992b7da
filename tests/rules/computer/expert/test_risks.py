"""It knows how many turns are left, and what it has to lose."""

import pytest

from rules.computer.doctrine import doctrine_of
from rules.computer.expert import portfolio
from rules.computer.expert.plans import draw_up
from rules.computer.expert.stance import Stance
from rules.core.units import Side
from tests.rules.computer.expert.turns import EXPERT, HABIT, REGULAR, orders, play_turn
from tests.rules.dispersal.positions import JULY, army, corps, position
from tests.rules.dispersal.strategic.positions import GAMBLE, MOSCOW, front, moscow, panzers
from tests.rules.positions import END_PHASE
from tests.shipped import shipped

FROST = 3
SIBERIANS = "su-1-shock su-10-army su-61-army su-58-tank su-112-tank"


def before_the_city(turn):
    """The 6th Army can attack H9 at 1:2, where two rolls of six would destroy it."""
    axis = {"I8": "ge-6-army", "H7": corps(6), "G7": corps(6)}
    soviet = {"H9": army(4), "G9": army(6), "H10": army(4)}
    rails = "J1 J2 I2 I3 H4 H5 I5 I6"
    at = "axis operational_attacks"
    return position(JULY, at, turn=turn, axis=axis, soviet=soviet, axis_held=rails)


def test_with_turns_to_spare_the_best_army_is_not_staked_on_poor_odds():
    assert orders(REGULAR, before_the_city(turn=8), "attack")
    assert not orders(HABIT, before_the_city(turn=8), "attack")
    assert not orders(EXPERT, before_the_city(turn=8), "attack")


def test_on_the_last_turn_it_is():
    assert orders(HABIT, before_the_city(turn=12), "attack")


@pytest.mark.parametrize(("player", "groups"), [(REGULAR, 1), (EXPERT, 2)])
def test_in_the_last_fair_weather_all_the_armour_makes_for_a_shaken_capital(player, groups):
    game = moscow(
        "axis movement",
        MOSCOW,
        turn=FROST,
        axis={"G5": panzers(8), "H6": panzers(8)},
        soviet={"D9": army(2, 6), "H5": front(4, 5)},
        axis_held="F3 F4 F5 E5 E7",
        dispersed="D9",
        shaken="D9",
    )
    first, *_ = (x for x in play_turn(player, game, roll=4) if x.type == "attack")
    assert (first.hex, len(first.units)) == ("D9", groups)


def siberians_in_reserve(axis, turn=FROST):
    soviet = {"D9": army(1, 2)}
    held = "F3 F4 F5 E5 E6 E7"
    at = "soviet replacements"
    return moscow(
        at, MOSCOW, turn=turn, axis=axis, soviet=soviet, waiting=SIBERIANS, axis_held=held
    )


def test_the_siberians_are_called_early_only_when_the_capital_would_fall_without_them():
    hosts = {"E7": army(8), "D7": army(8), "C7": army(8)}
    assert orders(EXPERT, siberians_in_reserve(hosts), "gamble")
    assert not orders(EXPERT, siberians_in_reserve({"G2": corps(3)}), "gamble")


def test_the_risk_of_the_gamble_is_one_in_six_for_each_roll_to_come():
    game = siberians_in_reserve({"G2": corps(3)}, turn=2)

    def jeopardy():
        return doctrine_of(game.game, Side.SOVIET).jeopardy()

    assert jeopardy() == 0
    game.give(GAMBLE)
    assert jeopardy() == pytest.approx(1 - (5 / 6) ** 2)
    game.give(game.offers("su-1-shock")[0])
    game.give(END_PHASE, dice=[1, 2])
    assert jeopardy() == pytest.approx(1 / 6)


def test_both_months_of_an_invasion_are_weighed():
    game = shipped("barbarossa-historical").start(lambda: 1, None).game
    usual = draw_up(game, 0, Stance())
    plans = [usual, *portfolio.departures(game, 0, usual)]
    assert {plan.orders[0] for plan in plans} == {x for x, _ in game.offers(Side.AXIS)}
    assert len(game.offers(Side.AXIS)) == 2
