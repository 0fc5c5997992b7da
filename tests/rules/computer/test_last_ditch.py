"""The Axis holds all of Stalingrad, and wins unless its supply is cut this turn (rule 10.1)."""

from rules.core.units import Side
from rules.mechanics.victory import why_won
from tests.rules.computer.plans import planned, rehearsed
from tests.rules.dispersal.positions import SNOW, army, bare, corps, division, position

RAILWAY = bare(railways=[" ".join(f"H{column}" for column in range(1, 10))], edge_line=0)
CITY = {"G9": army(8), "H9": army(8)}


def test_a_division_is_thrown_across_the_railway():
    axis = {**CITY, "I3": army(8), "I4": army(8)}
    game = position(RAILWAY, "soviet movement", turn=SNOW, axis=axis, soviet={"D2": division(1)})
    assert why_won(game.game.position, Side.AXIS)
    rehearsed(game)
    assert not why_won(game.game.position, Side.AXIS)


def test_the_only_unit_that_can_reach_the_railway_is_not_spent_on_an_attack():
    def attacks(garrison):
        forces = {"axis": {**garrison, "D3": division(1)}, "soviet": {"D2": corps(6)}}
        game = position(RAILWAY, "soviet prepared_attacks", turn=SNOW, **forces)
        return planned(game, "attack")

    assert attacks({"H9": army(8)})
    assert not attacks(CITY)
