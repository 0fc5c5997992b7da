"""Positions in which any club member would know what to do."""

import pytest

from rules.computer.player import plan, standing_orders
from rules.core.standing import ASK
from rules.core.units import Side
from tests.rules.computer.expert.turns import HABIT, REGULAR, play_turn
from tests.rules.computer.plans import planned, rehearsed
from tests.rules.dispersal.positions import BARE, SNOW, army, bare, corps, division, position, tanks
from tests.rules.dispersal.strategic.positions import moscow
from tests.rules.europa import positions as europa
from tests.rules.positions import ScriptedGame, attack
from tests.shipped import shipped

CITY = {"G9": army(4), "H9": army(4)}


def test_it_walks_into_an_objective_that_lies_open():
    game = position(BARE, "axis movement", axis={"H5": tanks(4)}, soviet={"A11": division(1)})
    rehearsed(game)
    assert game.where("h5") in ("G9", "H9")


def test_it_garrisons_an_objective_before_the_enemy_can_reach_it():
    soviet = {"E10": army(3), "J10": army(3)}
    game = position(BARE, "soviet movement", axis={"H4": tanks(4)}, soviet=soviet)
    rehearsed(game)
    assert {game.where("e10"), game.where("j10")} == {"G9", "H9"}


def test_it_masses_scattered_units_for_good_odds():
    axis = {"F3": corps(4), "H3": corps(4), "J3": corps(4)}
    game = position(BARE, "axis movement", axis=axis, soviet={"H6": corps(3), **CITY})
    order = rehearsed(game)
    assert (order.hex, set(order.units)) == ("H6", {"f3", "h3", "j3"})


def test_of_two_like_enemies_it_strikes_the_one_that_cannot_retreat():
    axis = {"C3": corps(8), "C5": corps(1)}
    soviet = {"C2": division(3), "C4": division(3), **CITY}
    game = position(BARE, "axis operational_attacks", axis=axis, soviet=soviet)
    (order,) = planned(game, "attack")
    assert any("cannot retreat" in x.text for x in game.preview(order).assessment.factors)


def test_it_does_not_attack_at_bad_odds():
    forces = {"axis": {"C3": corps(2)}, "soviet": {"C4": corps(5), **CITY}}
    assert planned(position(BARE, "axis operational_attacks", **forces), "attack") == []


def test_it_strikes_the_enemy_on_its_own_bank_and_not_the_one_over_the_river():
    ground = bare(rivers=[("major", "C3/C4")])
    soviet = {"C2": division(2), "C4": division(2), **CITY}
    game = position(ground, "axis operational_attacks", axis={"C3": corps(6)}, soviet=soviet)
    assert planned(game, "attack") == [attack("c3", "C2")]


def test_a_garrison_digs_in_and_does_not_let_the_attacker_demand_an_exchange():
    game = position(BARE, "soviet movement", axis={"H6": army(8)}, soviet=CITY)
    assert {x for order in planned(game, "entrench") for x in order.units} == {"g9", "h9"}
    assert standing_orders(game.game, Side.SOVIET).units == {}


def test_the_garrison_of_moscow_is_ordered_to_stand():
    game = moscow("soviet movement", axis={"D9": army(8), "D7": army(8)}, soviet={"D11": army(4)})
    assert standing_orders(game.game, Side.AXIS).units == {"d9": {"no_retreat": "always"}}


def test_it_does_not_stake_the_whole_garrison_of_an_objective_on_an_even_attack():
    def attacks(origin, target):
        forces = {"axis": {origin: army(8)}, "soviet": {target: corps(8, 5), "A11": army(4)}}
        return planned(position(BARE, "axis operational_attacks", turn=20, **forces), "attack")

    assert attacks("C3", "C4")
    assert not attacks("H9", "I9")


def test_it_pays_for_an_exchange_with_units_that_hold_no_objective():
    axis = {"H9": division(3), "G8": [corps(4), corps(4)], "F9": army(8)}
    forces = {"axis": axis, "soviet": {"G9": corps(3)}, "soviet_orders": {"no_retreat": "always"}}
    game = position(BARE, "axis operational_attacks", **forces)
    game.give(attack("H9 G8 F9", "G9"), dice=[3])
    exchange, loss, *_ = plan(game.game, 0)
    assert (exchange.type, loss.units) == ("exchange", ("g8",))


@pytest.mark.parametrize(("ring", "disbanded"), [("C2 C4", [("c3",)]), ("C2", [])])
def test_it_disbands_an_army_that_would_starve_for_good(ring, disbanded):
    axis = dict.fromkeys(ring.split(), corps(4))
    soviet = {"C3": army(3), **CITY}
    game = position(BARE, "soviet replacements", axis=axis, soviet=soviet, dispersed="C3")
    assert [order.units for order in planned(game, "disband")] == disbanded


@pytest.mark.parametrize(("guards", "is_placed"), [(1, True), (3, False)])
def test_the_factorys_tanks_crowd_out_only_a_weaker_garrison(guards, is_placed):
    soviet = {"G9": [army(4), division(guards)], "H9": army(4)}
    forces = {"axis": {"G7": army(8)}, "soviet": soviet, "eliminated": "su-7-tank"}
    assert bool(planned(position(BARE, "soviet replacements", **forces), "place")) == is_placed


def test_in_winter_the_axis_keeps_the_enemy_from_its_railway():
    ground = bare(railways=[" ".join(f"H{column}" for column in range(1, 10))])
    axis = {"G9": army(8), "H9": army(8), "H4": corps(2, kind="armor", movement=6)}
    soviet = {"C3": division(2), "L9": army(8, movement=1)}
    game = position(ground, "axis movement", turn=SNOW, axis=axis, soviet=soviet)
    rehearsed(game)
    game.skip_to("soviet", "movement")
    assert not [label for label in game.destinations("C3", "move") if label >= "G"]


def test_it_pays_a_loss_with_the_cheapest_unit_that_covers_it():
    axis = {"C3": [division(1), division(4)], "B4": army(8)}
    game = position(BARE, "axis prepared_attacks", axis=axis, soviet={"C4": division(7), **CITY})
    game.put(game.state.units["c4"].marked("entrenched"))
    game.give(attack("C3 B4", "C4"), dice=[1])
    assert game.waiting_for == ("axis", "attacker_losses")
    assert set(plan(game.game, 0)[0].units) == {"c3-2", "b4"}


def test_it_bombs_the_stack_that_threatens_the_city():
    axis = {"H8": army(6), "O1": army(8)}
    game = position(BARE, "soviet air", axis=axis, soviet=CITY, air="su-8-air")
    assert [order.hex for order in planned(game, "bomb")] == ["H8"]


def test_it_flies_supplies_to_an_isolated_army():
    soviet = {"H7": division(1), "G9": army(4), "I9": division(1), "H10": division(1)}
    soviet |= {"G8": division(1), "I8": division(1)}
    game = position(BARE, "axis air", axis={"H9": army(8)}, soviet=soviet, air="ge-4-air")
    assert game.unit("H9")["supply"] == "isolated"
    assert len(planned(game, "airdrop")) == 1


def test_it_brings_a_distant_army_to_the_capital_by_rail():
    game = moscow("soviet replacements", axis={"E6": army(8)}, soviet={"L12": army(2, movement=2)})
    (order,) = planned(game, "rail")
    assert order.to in {"D9", *game.within("D9", 2)}


def test_it_spends_replacement_points():
    forces = {"axis": {"E6": army(8)}, "soviet": {"D10": corps(1)}}
    game = moscow("soviet replacements", eliminated="su-5-army", **forces)
    assert [(x.units, x.to) for x in planned(game, "place")] == [(("su-5-army",), "D9")]


def test_it_answers_when_the_enemys_attack_waits_for_it():
    forces = {"axis": {"D9": army(4)}, "soviet": {"D10": army(4)}}
    game = moscow("soviet combat", axis_orders={"no_retreat": ASK}, **forces)
    game.give(attack("D10", "D9"))
    assert [order.type for order in plan(game.game, 0)] == ["no_retreat"]


def test_it_adds_just_the_air_points_that_gain_a_column():
    game = europa.battle(europa.division(18), europa.RIFLES, pools={"axis": {"air": 4}})
    assert [order.points for order in planned(game, "air_support")] == [2]


def test_it_overruns_what_it_can():
    game = europa.position(axis={"E4": europa.PANZER}, soviet={"E5": europa.brigade(1)})
    assert plan(game.game, 0)[0] == europa.overrun("e4", "E5")


def test_a_line_spreads_out_to_leave_no_way_through():
    soviet = {"E6": [europa.division(5), europa.division(5), europa.division(5)]}
    game = europa.position(side="soviet", axis={"E1": europa.division(5)}, soviet=soviet)
    before = game.game.position.zone_of_control(Side.SOVIET)
    rehearsed(game)
    assert len(game.game.position.zone_of_control(Side.SOVIET)) > len(before)


@pytest.mark.parametrize("rehearse", [REGULAR, HABIT])
def test_the_garrisons_of_leningrad_and_moscow_do_not_march_off_to_a_distant_front(rehearse):
    game = ScriptedGame(shipped("barbarossa-historical")).start()
    while game.state.turn < 2:
        play_turn(rehearse, game)
    assert (game.where("su-23-army"), game.where("su-24-army")) == ("A9", "G14")
