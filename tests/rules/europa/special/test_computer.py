"""The computer player under the special rules."""

from rules.computer.player import rehearse
from rules.core.units import Side, Status
from rules.europa.orders import Replace
from tests.rules.europa.positions import (
    CAVALRY,
    HEADQUARTERS,
    PANZER,
    RIFLES,
    TANK_CORPS,
    agenda,
    division,
    overrun,
    position,
)
from tests.rules.positions import END_PHASE

CITY = {"objectives": [{"name": "Kursk", "hexes": ["E2"], "points": 1}]}
HOME = {"owned": {"soviet": ["E20"], "axis": ["E1", "E2"]}, **CITY}


def exploited(soviet):
    """The position in which the computer ends the Soviet exploitation phase."""
    game = position("exploitation", side="soviet", soviet=soviet, axis={"A1": RIFLES}, **HOME)
    rehearsal = rehearse(game.game, 0)
    assert rehearsal.orders[-1] == END_PHASE
    game.game = rehearsal.game
    return game


def test_cavalry_rides_on_in_exploitation():
    assert exploited({"E18": CAVALRY}).where("e18") != "E18"


def test_a_headquarters_keeps_up_with_a_corps():
    game = exploited({"E18": [TANK_CORPS, HEADQUARTERS]})
    assert game.where("e18-2") == game.where("e18") != "E18"


def test_corps_that_no_headquarters_can_reach_are_parted():
    game = exploited({"E3": [TANK_CORPS, TANK_CORPS], "E20": HEADQUARTERS})
    assert game.where("e3") != game.where("e3-2")


def test_a_held_unit_stays_by_stalingrad():
    setting = {"ground": {"towns": {"E12": "Stalingrad"}}, "marks": {"E10": "isolated"}, **HOME}

    def distance_kept(formation):
        game = position("exploitation", axis={"E10": {**PANZER, "formation": formation}}, **setting)
        return rehearse(game.game, 0).game.state.units["e10"].hex.distance(game.board.find("E12"))

    assert distance_kept("6th Army") <= 2 < distance_kept("2nd Army")


def test_a_low_odds_overrun_is_made_only_when_it_pays():
    def first_order(mover):
        game = position(axis={"E4": mover}, soviet={"E5": division(3)}, **HOME)
        assert overrun("e4", "E5") in game.offers("e4")
        return rehearse(game.game, 0).orders[0]

    assert first_order(PANZER) == overrun("e4", "E5")
    assert first_order(division(6)) != overrun("e4", "E5")


def test_a_lost_headquarters_is_replaced_before_lost_divisions():
    soviet, pools = (
        {"E4": HEADQUARTERS, "G3": RIFLES, "G4": RIFLES},
        {"soviet": {"replacements": 8}},
    )
    game = position("initial", side="soviet", soviet=soviet, pools=pools, start=False)
    for unit in game.game.position.on_map(Side.SOVIET):
        game.put(unit.off_map(Status.ELIMINATED))
    game.start(agenda("initial", Side.SOVIET))
    assert rehearse(game.game, 0).orders[0] == Replace(units=("e4",))
