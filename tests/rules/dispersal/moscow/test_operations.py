"""Zones, the Blitzkrieg, overrun, advance, the weather and victory."""

import pytest

from tests.rules.dispersal.positions import EXCHANGE, army, bomb, corps, entrench
from tests.rules.dispersal.strategic.positions import (
    MOSCOW,
    cleared,
    front,
    moscow,
    odds,
    panzers,
    results,
)
from tests.rules.positions import END_PHASE, PASS, advance, attack, hexes, move

GOOD, MUD, FROST, SNOW = 1, 2, 3, 4


@pytest.mark.parametrize(("soviet", "halts"), [(front(4), True), (army(2), False)])
def test_of_soviet_units_only_a_front_has_a_zone(soviet, halts):
    game = moscow("axis movement", axis={"F3": corps(3, movement=3)}, soviet={"E4": soviet})
    assert ("F6" not in game.destinations("F3")) == halts


@pytest.mark.parametrize(("german", "halts"), [(army(8), True), (panzers(4), False)])
def test_of_german_units_only_an_army_has_a_zone(german, halts):
    game = moscow("soviet movement", soviet={"F3": army(2, movement=3)}, axis={"E4": german})
    assert ("F6" not in game.destinations("F3")) == halts


def test_only_a_german_army_and_its_companion_step_within_one_zone():
    stack = [army(8, movement=1), corps(3, movement=1)]
    game = moscow(
        "axis movement", cleared(MOSCOW, roads=[]), axis={"F4": stack}, soviet={"F5": front(4)}
    )
    assert game.destinations("f4") == hexes("E3 E4 F3 G3 G4")
    assert game.destinations("f4-2") == hexes("E3 F3 G3")
    assert game.refusal(move("f4-2", "E4")).rule == "3.3"
    game.give(move("F4", "E4"))
    assert game.where("f4-2") == "E4"


def test_a_unit_may_step_into_another_units_zone_or_go_round():
    game = moscow("soviet movement", soviet={"F4": front(4)}, axis={"F5": army(8), "F2": army(8)})
    assert game.refusal(move("F4", "E4", via="")).rule == "3.3"
    assert {"F3", "E4"} <= game.destinations("F4")


def test_nobody_digs_in():
    assert moscow("axis movement", axis={"F4": army(8)}).refusal(entrench("F4")).rule == "4.5"


@pytest.mark.parametrize(
    ("turn", "by_road"), [(GOOD, True), (MUD, False), (FROST, True), (SNOW, False)]
)
def test_only_the_highway_keeps_its_bonus_in_mud_and_snow(turn, by_road):
    roads = cleared(MOSCOW, highway="F1 F2 F3 F4 F5 F6", roads=["J1 J2 J3 J4 J5 J6"])
    axis = dict.fromkeys(["F1", "J1"], corps(3, movement=3))
    game = moscow("axis movement", roads, turn=turn, axis=axis)
    assert game.destinations("F1") & hexes("F5 F6 E4") == hexes("F5")
    assert ("J5" in game.destinations("J1")) == by_road


def typhoon(turn):
    axis = {"F3": [panzers(4), corps(3)], "H3": panzers(4)}
    game = moscow("axis movement", turn=turn, axis=axis, soviet={"F5": army(2)}, dispersed="H3")
    game.give(move("F3", "F4"))
    game.give(END_PHASE)
    game.give(attack("F4", "F5"), dice=[2])
    game.give(END_PHASE)
    return game


@pytest.mark.parametrize("turn", [GOOD, FROST])
def test_undispersed_armor_alone_moves_and_attacks_again(turn):
    game = typhoon(turn)
    assert (game.waiting_for, game.actors()) == (("axis", "blitzkrieg_movement"), {"f3"})
    assert game.refusal(move("f3-2", "F3")).rule == "5.7"
    assert game.refusal(move("H3", "H4")).rule == "2.4"
    game.give(move("f3", "E4"))
    game.give(END_PHASE)
    assert game.refusal(attack("f3-2", "F5")).rule == "5.7"
    assert "BR" not in results(game, "f3", "F5")


@pytest.mark.parametrize("turn", [MUD, SNOW])
def test_mud_and_snow_cancel_the_blitzkrieg(turn):
    assert typhoon(turn).waiting_for == ("soviet", "replacements")


@pytest.mark.parametrize(
    ("turn", "both_fly"), [(GOOD, True), (MUD, False), (FROST, True), (SNOW, False)]
)
def test_one_german_air_unit_flies_in_mud_and_snow(turn, both_fly):
    game = moscow("axis air", turn=turn, air="ge-2-air ge-8-air", soviet={"F5": army(2)})
    game.give(bomb("ge-2-air", "F5"), dice=[2])
    assert (game.actors() == {"ge-8-air"}) == both_fly


def overruns(game):
    return "6.3" in [factor.rule for factor in odds(game, "F4", "F5").factors]


@pytest.mark.parametrize(
    ("turn", "german", "soviet"),
    [(GOOD, True, True), (MUD, False, False), (FROST, True, True), (SNOW, False, True)],
)
def test_overrun_by_weather(turn, german, soviet):
    tanks, foot = {"F4": panzers(4)}, {"F5": corps(2)}
    assert overruns(moscow("axis combat", turn=turn, axis=tanks, soviet=foot)) == german
    assert overruns(moscow("soviet combat", turn=turn, soviet=tanks, axis=foot)) == soviet


@pytest.mark.parametrize("terrain", ["forest", "city"])
@pytest.mark.parametrize(("marks", "overrun"), [({}, False), ({"dispersed": "F5"}, True)])
def test_forests_and_cities_stop_an_overrun_unless_the_defenders_are_dispersed(
    terrain, marks, overrun
):
    woods = cleared(MOSCOW, terrain={terrain: "F5"})
    game = moscow("axis combat", woods, axis={"F4": panzers(9)}, soviet={"F5": army(2)}, **marks)
    assert overruns(game) == overrun


@pytest.mark.parametrize(
    ("turn", "attacker", "target", "shift"),
    [
        (SNOW, "axis", "F5", -1),
        (SNOW, "axis", "E5", -1),
        (SNOW, "soviet", "F5", 1),
        (SNOW, "soviet", "E5", 0),
        (FROST, "axis", "F5", 0),
        (FROST, "soviet", "F5", 0),
    ],
)
def test_snow_favours_the_soviets_unless_germans_defend_a_town(turn, attacker, target, shift):
    defender = "soviet" if attacker == "axis" else "axis"
    forces = {attacker: {"E4": army(4)}, defender: {target: army(4)}}
    game = moscow(f"{attacker} combat", turn=turn, air_supplied=target, **forces)
    assert odds(game, "E4", target).shift == shift


def test_the_snow_shift_adds_to_that_for_dispersed_defenders():
    forces = {"soviet": {"F6": army(4)}, "axis": {"F5": army(4)}, "dispersed": "F5"}
    assert odds(moscow("soviet combat", turn=SNOW, **forces), "F6", "F5").column == "2:1"


@pytest.mark.parametrize(("turn", "cost", "defense"), [(FROST, 2, 3), (SNOW, 1, 2)])
def test_rivers_freeze_in_snow(turn, cost, defense):
    river = cleared(MOSCOW, rivers="B4/B5 A4/B4")
    game = moscow("axis movement", river, turn=turn, axis={"B4": army(8)}, soviet={"B5": army(2)})
    assert game.preview(move("B4", "A4")).assessment.cost == cost
    game.give(END_PHASE)
    assert odds(game, "B4", "B5").defense == defense


@pytest.mark.parametrize(("neighbour", "supported"), [(army(4), True), (corps(4), False)])
def test_only_german_armies_give_mutual_support(neighbour, supported):
    game = moscow("soviet combat", soviet={"F6": army(4)}, axis={"F5": corps(2), "E5": neighbour})
    assert ("F5" not in game.destinations("F6")) == supported


def test_attackers_worth_the_defence_must_advance_and_the_rest_may_fan_out():
    axis = {"F4": [corps(3), panzers(4)], "G4": army(9)}
    game = moscow("axis combat", axis=axis, soviet={"F5": army(4)})
    game.give(attack("F4 G4", "F5"), dice=[5])
    assert game.refusal(PASS).rule == game.refusal(advance("f4", "E4")).rule == "6.9"
    game.give(advance("f4", "F5"))
    assert (game.offers(), game.destinations("f4-2")) == ([], {"F5"})
    game.give(advance("g4", "F5"))
    assert (game.offers(), game.destinations("f4-2")) == ([PASS], hexes("E4 G4"))


def test_no_exchange_is_offered():
    game = moscow("axis combat", axis={"F4": army(8)}, soviet={"F5": army(4)})
    game.give(attack("F4", "F5"), dice=[3])
    assert game.refusal(EXCHANGE).rule == "2.1"


def test_the_axis_wins_by_holding_moscow_in_supply_after_the_soviet_turn():
    game = moscow(
        "axis combat", turn=MUD, axis={"D9": army(8)}, soviet={"K12": army(2)}, soviet_held=""
    )
    game.give(END_PHASE)
    assert game.state.result is None
    game.skip_to("soviet", "movement")
    assert game.view["notes"][0] == (
        "The Axis side holds Moscow, in supply. "
        "It wins if that is still so when the Soviet turn ends."
    )
    game.give(END_PHASE)
    assert game.state.result.winner == "axis"


@pytest.mark.parametrize("axis", [{"D9": army(8)}, {"G2": army(8)}], ids=["cut off", "not taken"])
def test_otherwise_the_soviets_win_after_turn_6(axis):
    ring = dict.fromkeys(["C8", "E8", "D10"], front(4))
    game = moscow("soviet combat", turn=6, axis=axis, soviet=ring)
    game.give(END_PHASE)
    assert game.state.result.winner == "soviet"


@pytest.mark.parametrize(("soviet", "supply"), [(front(4), "isolated"), (army(2), "supplied")])
def test_only_a_zone_of_control_interdicts_supply(soviet, supply):
    game = moscow(
        "axis movement", axis={"F5": army(8)}, soviet=dict.fromkeys(["E4", "G4", "F6"], soviet)
    )
    assert game.unit("F5")["supply"] == supply
    assert any(note.startswith("Isolated: Unit F5") for note in game.view["notes"]) == (
        supply == "isolated"
    )
