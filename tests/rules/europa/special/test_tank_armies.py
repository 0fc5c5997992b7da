"""Rule 12.2."""

import pytest

from rules.core.units import Status
from rules.europa.orders import Replace
from tests.random_play import check_saving
from tests.rules.europa.positions import (
    ASK_ME,
    HEADQUARTERS,
    PANZER,
    RIFLES,
    TANK_CORPS,
    brigade,
    division,
    fates,
    fight,
    line,
    overrun,
    position,
    rolling,
    row,
)
from tests.rules.positions import END_PHASE, advance, attack, lose, move, rail

ARMY = [TANK_CORPS, TANK_CORPS, HEADQUARTERS]


def front(soviet, step="movement", **setting):
    """With a headquarters far away in A20, so that the limit is in force."""
    return position(step, side="soviet", soviet={"A20": HEADQUARTERS, **soviet}, **setting)


@pytest.mark.parametrize("step", ["movement", "exploitation"])
def test_a_second_corps_may_end_its_move_only_where_a_headquarters_is(step):
    game = front({"E4": TANK_CORPS, "E6": TANK_CORPS, "G5": HEADQUARTERS}, step)
    game.give(move("e4", "E5"))
    assert game.refusal(move("e6", "E5")).rule == "12.2"
    assert game.destinations("e6") == game.accepted(move, "e6")
    game.give(move("g5", "E5"))
    game.give(move("e6", "E5"))
    assert END_PHASE in game.offers()


def test_two_corps_move_together_only_with_their_headquarters():
    game = front({"E4": ARMY})
    assert game.refusal(move("e4 e4-2", "E5")).rule == "12.2"
    game.give(move("E4", "E5"))
    assert fates(game, "e4 e4-2 e4-3") == ["E5"] * 3


def test_corps_may_meet_during_the_phase_but_it_does_not_end_until_they_part():
    game = front({"E4": TANK_CORPS, "E5": TANK_CORPS})
    game.give(move("e4", "E5"))
    assert (game.offers(), game.refusal(END_PHASE).rule) == ([], "12.2")
    assert "share E5" in game.view["prompt"]
    game.give(move("e5", "E6"))
    game.give(END_PHASE)


def test_a_headquarters_does_not_leave_corps_that_have_finished_moving():
    game = front({"E4": [TANK_CORPS, TANK_CORPS], "E5": HEADQUARTERS})
    game.give(move("E4", "E5"))
    assert game.refusal(move("e5", "E6")).rule == "12.2"
    assert game.offers("e5") == []


def test_a_train_is_no_way_round_the_limit():
    railway = {"ground": {"railways": [line(row("E", 1, 20))]}, "pools": {"soviet": {"rail": 9}}}
    game = front({"E4": TANK_CORPS, "G2": TANK_CORPS}, owned={"soviet": row("E", 1, 20)}, **railway)
    game.give(move("g2", "E9"))
    game.give(move("e4", "E12"))
    assert game.refusal(rail("e4", "E9")).rule == "12.2"
    assert game.destinations("e4", "rail") == set(row("E", 1, 20)) - {"E9", "E12"}


def test_corps_that_cannot_part_do_not_hold_up_the_game():
    ring = dict.fromkeys(["D5", "D6", "E4", "E6", "F5", "F6"], division(20))
    game = front({"E5": [TANK_CORPS, TANK_CORPS]}, axis=ring)
    game.give(END_PHASE)
    assert fates(game, "e5 e5-2") == ["E5", "E5"]


@pytest.mark.parametrize(
    "game",
    [
        position(side="soviet", soviet={"E4": [TANK_CORPS, TANK_CORPS]}),
        front({"E4": [TANK_CORPS, TANK_CORPS]}, special_rules={}),
        front({"E4": [TANK_CORPS, TANK_CORPS]}, cadres="e4"),
        position(axis={"E4": [TANK_CORPS, TANK_CORPS]}, soviet={"A20": HEADQUARTERS}),
    ],
    ids=["no headquarters in the game", "rule off", "cadre", "axis"],
)
def test_where_the_limit_does_not_apply(game):
    assert "E5" in game.accepted(move, "E4")


def test_two_corps_overrun_together_only_if_a_headquarters_joins():
    game = front({"E4": ARMY}, axis={"E5": division(1)})
    assert game.refusal(overrun("e4 e4-2", "E5")).rule == "12.2"
    assert overrun("e4 e4-2 e4-3", "E5") in game.offers("e4")
    game.give(overrun("E4", "E5"))
    assert fates(game, "e4 e4-2 e4-3 e5") == ["E5", "E5", "E5", "eliminated"]


def test_a_headquarters_is_motorised_and_free_of_stacking():
    full = [RIFLES] * 3 + [brigade(1)] * 3
    game = front({"E10": HEADQUARTERS, "E11": full, "G11": brigade(1)})
    assert game.refusal(move("g11", "E11")).rule == "3.1"
    game.skip_to("soviet", "exploitation")
    assert game.destinations("e10") == game.within("E10", 8)


@pytest.mark.parametrize(
    ("cell", "troops", "expected"),
    [
        ("DR", [RIFLES], ["E6", "E6"]),
        ("DH", [RIFLES, RIFLES], ["E6", "eliminated"]),
        ("DE", [TANK_CORPS], ["E6", "cadre E6"]),
        ("DE", [RIFLES], ["eliminated", "eliminated"]),
        ("DH", [RIFLES], ["eliminated", "eliminated"]),
        ("AS**", [RIFLES], ["eliminated", "eliminated"]),
        ("DA", [TANK_CORPS], ["eliminated", "eliminated"]),
    ],
)
def test_it_shares_the_result_and_dies_only_with_the_rest_of_its_stack(cell, troops, expected):
    game = fight(cell, RIFLES, [HEADQUARTERS, *troops], standing={"fall_back_toward": "E9"})
    assert fates(game, "e5 e5-2") == expected


@pytest.mark.parametrize(("cell", "fate"), [("DR", "E6"), ("DE", "eliminated")])
def test_alone_it_is_the_whole_stack(cell, fate):
    game = fight(cell, RIFLES, HEADQUARTERS, standing={"fall_back_toward": "E9"})
    assert game.where("e5") == fate


def test_it_cannot_be_chosen_as_a_loss():
    game = fight("DH", RIFLES, [HEADQUARTERS, RIFLES, RIFLES], standing=ASK_ME)
    check_saving(game.game)
    assert game.refusal(lose("e5")).rule == "6.2"
    assert game.actors() == {"e5-2", "e5-3"}


@pytest.mark.parametrize(
    ("enemy", "survives"),
    [(RIFLES, True), ({**PANZER, "nation": "romanian"}, True), (PANZER, False)],
)
def test_only_a_german_motorised_zone_kills_it_in_retreat(enemy, survives):
    game = fight("DR", enemy, [HEADQUARTERS, TANK_CORPS], axis={"E6": enemy})
    assert "cadre" in game.marks("e5-2")
    assert (game.where("e5") != "eliminated") == survives


def test_it_dies_with_a_stack_that_does_not_survive_the_retreat():
    game = fight("DR", RIFLES, [HEADQUARTERS, RIFLES], axis={"E6": RIFLES})
    assert fates(game, "e5 e5-2") == ["eliminated", "eliminated"]


def test_it_joins_an_attack_from_its_hex_and_may_advance():
    game = front({"E4": ARMY}, "combat", axis={"E5": RIFLES}, combat_table=rolling("DE"))
    assert game.refusal(attack("E4", "E5")).rule == "12.2"
    game.give(attack("e4 e4-2", "E5"), dice=[1])
    game.give(advance("e4 e4-2 e4-3", "E5"))
    assert game.events("combat")[0].modifier == 3
    assert game.where("e4-3") == "E5"


@pytest.mark.parametrize(("roll", "fate"), [(3, "eliminated"), (4, "E5")])
def test_it_does_not_roll_to_surrender_but_goes_with_its_stack(roll, fate):
    stack = {"E5": [HEADQUARTERS, RIFLES]}
    game = position("exploitation", axis={"I1": PANZER}, soviet=stack, marks={"E5": "unsupplied_3"})
    game.give(END_PHASE, dice=[roll])
    assert fates(game, "e5 e5-2") == [fate, fate]


@pytest.mark.parametrize(("points", "is_allowed"), [(6, True), (5, False)])
def test_it_is_replaced_for_three_armor_points_at_two_points_each(points, is_allowed):
    depot = {"cadres": "e4", "pools": {"soviet": {"replacements": points}}}
    game = front({"E4": {**TANK_CORPS, "cadre": 5}}, "initial", **depot)
    game.put(game.state.units["a20"].off_map(Status.ELIMINATED))
    assert (game.offers("a20") == [Replace(units=["a20"])]) == is_allowed


@pytest.mark.parametrize("ring", ["E5", "D4 D5 E3 E5 F4 F5"], ids=["free", "surrounded"])
def test_it_stays_with_the_troops_that_took_no_part_in_a_failed_attack(ring):
    soviet, axis = {"E4": [RIFLES, TANK_CORPS, HEADQUARTERS]}, dict.fromkeys(ring.split(), RIFLES)
    game = position("combat", side="soviet", soviet=soviet, axis=axis, combat_table=rolling("AE"))
    game.give(attack("e4", "E5"), dice=[1])
    assert fates(game, "e4 e4-2 e4-3") == ["eliminated", "E4", "E4"]
    assert game.waiting_for == ("soviet", "combat")


def test_a_failed_overrun_is_no_way_round_the_limit():
    game = front({"E4": TANK_CORPS, "E2": TANK_CORPS}, axis={"E5": division(3)})
    assert overrun("e4", "E5") in game.offers("e4")
    game.give(move("e2", "E4"))
    assert overrun("e4", "E5") not in game.offers("e4")
    assert game.refusal(overrun("e4", "E5")).rule == "12.2"
