"""Odds, reach and threats on positions that are shown whole."""

from rules.core.units import Side, ids
from rules.mechanics.foresight import prospects, reaches, threats
from tests.rules.dispersal.positions import BARE, army, corps, division, entrench, position
from tests.rules.dispersal.strategic.positions import MOSCOW, barbarossa, cleared, moscow, panzers
from tests.rules.europa import positions as europa
from tests.rules.mechanics.skirmish import skirmish
from tests.rules.positions import attack, move

ROADLESS = cleared(MOSCOW, roads=[])


def odds(game):
    return {game.board.label(x): y for x, y in prospects(game.game.position).items()}


def outlooks(game, name):
    at = game.game.position
    return reaches(at, at.unit(game.ids(name)[0]))


def reach(game, name):
    (only,) = outlooks(game, name)
    return set(game.board.labels(only.hexes))


def attackers(game, side):
    (only,) = threats(game.game.position, Side(side))
    return {game.board.label(x): y for x, y in only.attackers.items()}


def test_the_odds_follow_the_moves_and_leave_out_a_unit_that_digs_in():
    axis = {"E4": division(4), "D6": division(2), "C5": division(4)}
    game = position(BARE, "axis movement", axis=axis, soviet={"E5": division(2)})
    assert odds(game)["E5"].assessment.column == "3:1"
    game.give(move("C5", "D5"))
    assert odds(game)["E5"].assessment.column == "5:1"
    game.give(entrench("D6"))
    assert odds(game)["E5"].assessment.column == "4:1"
    assert ids(odds(game)["E5"].units) == ("e4", "c5")


def test_units_too_weak_to_attack_have_no_odds_but_a_reason():
    game = position(BARE, "axis movement", axis={"E4": division(1)}, soviet={"E5": division(9)})
    assert odds(game)["E5"].assessment is None
    assert "1 against 9 is below 1:5" in str(odds(game)["E5"].objection)


def test_an_attack_that_mutual_support_forbids_still_has_its_odds():
    soviet = {"F5": army(2), "F6": army(2)}
    game = position(BARE, "axis movement", axis={"E5": division(4)}, soviet=soviet)
    assert (odds(game)["F5"].assessment.column, odds(game)["F5"].objection.rule) == ("2:1", "5.5")


def test_only_armor_counts_in_the_blitzkrieg():
    axis = {"F3": panzers(4), "F5": corps(4)}
    game = moscow("axis movement", axis=axis, soviet={"F4": army(2)})
    assert odds(game)["F4"].assessment.column == "4:1"
    game.skip_to("axis", "blitzkrieg_movement")
    assert odds(game)["F4"].assessment.column == "2:1"


def test_there_are_no_odds_where_no_attack_follows():
    forces = {"axis": {"E4": europa.PANZER}, "soviet": {"E5": europa.RIFLES}}
    assert odds(europa.position("movement", **forces))["E5"].assessment.column == "3:1"
    assert odds(europa.position("exploitation", **forces)) == {}


def test_reach_is_for_this_move_until_it_is_made_and_then_for_the_next_turns_weather():
    game = skirmish("D2", "A7")
    assert reach(game, "D2") == game.within("D2", 3)
    game.give(move("D2", "D3"))
    assert reach(game, "D3") == game.within("D3", 1)


def test_there_is_no_reach_after_the_last_move():
    game = skirmish("D2", "A7")
    game.skip_to("soviet", "march", turn=2)
    assert outlooks(game, "D2") == []
    assert threats(game.game.position, Side.AXIS) == []


def test_a_unit_that_will_recover_has_reach_and_one_that_loses_its_turn_has_none():
    soviet = {"E5": division(2, movement=1), "E9": division(2, movement=1)}
    game = position(BARE, "axis movement", soviet=soviet, dispersed="E5 E9", shaken="E9")
    assert reach(game, "E5") == game.within("E5", 1)
    assert reach(game, "E9") == set()
    assert outlooks(game, "E9")[0].objection.rule == "2.4"
    assert attackers(game, "soviet") == {x: {"e5"} for x in game.within("E5", 2)}


def test_reach_is_given_for_each_weather_that_the_die_may_bring():
    game = barbarossa("soviet movement", turn=4, axis={"M3": panzers(4)}, soviet={"A20": army(2)})
    found = {x.moment.position.state.weather: x for x in outlooks(game, "M3")}
    assert {x: y.moment.probability for x, y in found.items()} == {"good": 2 / 6, "mud": 4 / 6}
    assert found["mud"].hexes < found["good"].hexes


def test_a_unit_that_will_be_found_out_of_supply_moves_at_half_pace():
    game = europa.position(
        side="soviet", axis={"E10": {**europa.PANZER, "movement": 4}}, soviet={"A20": europa.RIFLES}
    )
    assert reach(game, "E10") == game.within("E10", 2)


def test_a_battle_under_way_is_left_undecided():
    forces = {"axis": {"E4": corps(8)}, "soviet": {"E5": army(2, movement=1)}}
    game = position(BARE, "axis operational_attacks", **forces)
    game.give(attack("E4", "E5"), dice=[1])
    assert game.game.step.focus(game.game.position)
    assert odds(game) == {}
    assert "E5" in attackers(game, "axis")


def test_armor_threatens_from_a_second_move_in_blitzkrieg_weather_only():
    forces = {"axis": {"F2": panzers(4, movement=1)}, "soviet": {"F5": army(2)}}
    before_frost = moscow("soviet movement", ROADLESS, turn=2, **forces)
    assert attackers(before_frost, "axis").keys() == before_frost.within("F2", 3)
    before_mud = moscow("soviet movement", ROADLESS, turn=1, **forces)
    assert attackers(before_mud, "axis").keys() == before_mud.within("F2", 2)


def test_no_threat_comes_out_of_romania_in_the_turn_of_surprise():
    forces = {"axis": {"S6": army(8)}, "soviet": {"S7": army(4)}}
    assert attackers(barbarossa("axis movement", turn=1, **forces), "axis") == {}
    assert "S7" in attackers(barbarossa("axis movement", turn=2, **forces), "axis")


def test_reach_tells_of_the_hexes_that_friends_fill():
    """Rule 3.1: a hex holds at most two units."""
    forces = {"axis": {"C4": corps(4), "C5": [corps(2), corps(2)]}, "soviet": {"M9": corps(1)}}
    game = position(BARE, "axis movement", **forces)
    (only,) = outlooks(game, "C4")
    assert game.board.labels(only.crowded) == ["C5"]
    assert "C5" not in reach(game, "C4")
