"""Rule 12.4. The movers are in E4, and the defenders in E5."""

import pytest

from rules.core.orders import Retreat
from rules.europa.orders import AirSupport
from tests.random_play import check_saving
from tests.rules.europa.positions import (
    ASK_ME,
    BATTALION,
    MOTORISED,
    PANZER,
    RIFLES,
    brigade,
    division,
    fates,
    line,
    overrun,
    position,
    rolling,
    row,
)
from tests.rules.positions import attack, lose, move, rail

OVERRUN = overrun("E4", "E5")


def contact(movers, defenders, step="movement", **setting):
    setting.setdefault("standing", {"fall_back_toward": "E9"})
    return position(step, axis={"E4": movers}, soviet={"E5": defenders}, **setting)


def rolled(cell, movers, defenders, **setting):
    game = contact(movers, defenders, combat_table=rolling(cell), **setting)
    game.give(OVERRUN, dice=[1])
    return game


@pytest.mark.parametrize("step", ["movement", "exploitation"])
@pytest.mark.parametrize(("strength", "column"), [(8, "2:1"), (39, "9:1")])
def test_from_two_to_one_to_nine_to_one_it_is_rolled_and_final(step, strength, column):
    game = contact({**MOTORISED, "attack": strength}, RIFLES, step)
    assert overrun("e4", "E5") in game.offers("e4")
    preview = game.preview(OVERRUN)
    assert (preview.assessment.column, preview.undoable) == (column, False)
    assert sum(len(chance.rolls) for chance in preview.assessment.chances) == 6


def test_below_two_to_one_it_is_refused_and_at_ten_to_one_needs_no_roll():
    assert contact(division(7), RIFLES).refusal(OVERRUN).rule == "12.4"
    assert contact(division(40), RIFLES).give(OVERRUN).undoable


@pytest.mark.parametrize(
    ("movers", "cadres", "modifier"),
    [
        ([division(8)], "", -1),
        ([division(8), MOTORISED], "", 0),
        ([division(8), MOTORISED], "e4-2", 0),
        ([division(8), BATTALION], "", +1 - 1),
        ([PANZER], "", +3),
    ],
)
def test_it_is_at_minus_one_without_a_motorised_division_or_cadre(movers, cadres, modifier):
    assert contact(movers, RIFLES, cadres=cadres).preview(OVERRUN).assessment.modifier == modifier


def test_the_roll_is_read_from_the_combat_table_with_the_usual_modifiers():
    game = contact(PANZER, RIFLES, ground={"terrain": {"rough": ["E5"]}})
    game.give(OVERRUN, dice=[4])
    (event,) = game.events("combat")
    assert (event.column, event.modifier, event.result) == ("3:1", 3 - 1, "DH")


@pytest.mark.parametrize(
    ("cell", "defender"), [("DR", "E6"), ("DE", "cadre E6"), ("DA", "eliminated")]
)
def test_when_the_defenders_give_way_the_movers_enter_and_go_on(cell, defender):
    game = rolled(cell, PANZER, division(4, cadre=1))
    assert fates(game, "e4 e5") == ["E5", defender]
    # Of 10 points: 1 for the hex, 2 for leaving the zone and 1 for the overrun.
    assert game.preview(move("e4", "E4")).assessment.allowance == 6


def test_an_exchange_costs_the_movers_but_lets_them_on():
    game = rolled("EX", PANZER, RIFLES)
    assert fates(game, "e4 e5") == ["cadre E5", "eliminated"]
    assert game.offers("e4")


def test_a_loss_that_leaves_the_hex_held_lets_them_go_on_from_where_they_are():
    game = rolled("AS**", PANZER, [division(2), division(2)])
    assert fates(game, "e4 e5 e5-2") == ["E4", "eliminated", "E5"]
    assert overrun("e4", "E5") in game.offers("e4")


@pytest.mark.parametrize("cell", ["AS", "AS*", "AH"])
def test_anything_else_stops_them_until_the_combat_phase(cell):
    game = rolled(cell, PANZER, RIFLES)
    assert game.offers("e4") == []
    assert game.refusal(move("e4", "E3")).rule == game.refusal(OVERRUN).rule == "12.4"
    game.skip()
    assert attack("e4", "E5") in game.offers("e4")


def test_the_defenders_standing_orders_fly_air_support():
    game = contact(PANZER, RIFLES, pools={"soviet": {"air": 4}})
    assert game.preview(OVERRUN).warnings == ["The defender may add up to 4 air points (rule 5.7)."]
    game.give(OVERRUN, dice=[3])
    assert (game.events("combat")[0].column, game.waiting_for) == ("2:1", ("axis", "movement"))


def test_a_defender_who_asks_chooses_air_losses_and_retreat():
    asking = {"pools": {"soviet": {"air": 1}}, "standing": ASK_ME}
    game = contact(PANZER, [division(2), division(2)], **asking)
    game.give(OVERRUN)
    assert game.waiting_for == ("soviet", "defensive_air")
    game.give(AirSupport(points=1), dice=[4])
    assert game.events("combat")[0].result == "DH"
    check_saving(game.game)
    game.give(lose("e5"))
    game.give(Retreat(units=["e5-2"], to="F6"))
    assert (game.where("e4"), game.waiting_for) == ("E5", ("axis", "movement"))


def test_track_that_it_takes_carries_no_train_in_that_phase():
    railway = {"ground": {"railways": [line(row("E", 1, 9))]}, "owned": {"axis": row("E", 1, 4)}}
    game = rolled("DE", PANZER, brigade(4), pools={"axis": {"rail": 3}}, **railway)
    assert game.where("e4") == "E5"
    assert game.refusal(rail("e4", "E1")).rule == "4.3"


def test_a_mover_driven_off_the_map_does_not_return_in_the_same_phase():
    game = position(
        axis={"A5": PANZER}, soviet={"B5": division(2), "B6": RIFLES}, combat_table=rolling("AE")
    )
    game.give(overrun("a5", "B5"), dice=[1])
    assert (game.where("a5"), game.offers("a5")) == ("waiting", [])
    game.skip_to("axis", "movement", turn=2)
    assert game.destinations("a5", "place") == {"A5"}
