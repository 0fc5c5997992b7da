"""Section 8."""

from dataclasses import replace

import pytest

from rules.core.units import Status
from tests.rules.fire.positions import STAND, division, position, regiment, tanks
from tests.rules.positions import END_PHASE, attack


def last_turn(axis, soviet):
    return position(side="axis", turn=12, axis=axis, soviet=soviet)


def sheet(game):
    """Each line of the tally: the Axis figure, then the Soviet."""
    rows = game.view["tallies"]["Victory points"]["rows"]
    return {title: (int(axis), int(soviet)) for title, axis, soviet in rows}


def with_losses(axis, soviet):
    game = last_turn({"I5": regiment(99)}, {"A5": division(99)})
    game.put(replace(game.state.units["i5"], losses=axis))
    game.put(replace(game.state.units["a5"], losses=soviet))
    return game


@pytest.mark.parametrize(("lost", "points"), [(9, 0), (10, 1), (19, 1), (20, 2)])
def test_each_full_ten_points_of_enemy_strength_score_one(lost, points):
    assert sheet(with_losses(lost, 0))["Victory points"] == (0, points)
    assert sheet(with_losses(0, lost))["Victory points"] == (points, 0)


def test_losses_of_dead_and_of_living_units_add_up():
    game = last_turn({"I1": regiment(6), "I5": regiment(5)}, {"A5": division()})
    game.put(game.state.units["i1"].off_map(Status.ELIMINATED))
    game.put(replace(game.state.units["i5"], losses=4))
    assert sheet(game)["Enemy strength eliminated"] == (0, 10)


@pytest.mark.parametrize(
    ("axis_lost", "soviet_lost", "winner", "reason"),
    [
        (19, 10, None, "Neither side has won, at 1 point to 1."),
        (10, 0, "soviet", "Marginal Soviet victory, by 1 point to 0."),
        (10, 40, "axis", "Marginal Axis victory, by 4 points to 1."),
        (10, 50, "axis", "Substantial Axis victory, by 5 points to 1."),
        (80, 0, "soviet", "Decisive Soviet victory, by 8 points to 0."),
    ],
)
def test_the_lead_after_turn_12_gives_the_level(axis_lost, soviet_lost, winner, reason):
    game = with_losses(axis_lost, soviet_lost)
    game.give(END_PHASE)
    assert game.view["result"] == {"winner": winner, "reason": reason}


def wall(unit, labels="E2 E5 E8"):
    """Units whose zones reach from the west edge to the east."""
    return dict.fromkeys(labels.split(), unit)


def test_germans_who_cannot_trace_to_the_south_edge_count_as_eliminated():
    game = last_turn({"A5": regiment(10), "H5": regiment(10)}, wall(division()))
    assert (game.marks("A5"), game.marks("H5")) == ({"cut_off"}, set())
    assert sheet(game)["Victory points"] == (0, 0)
    assert sheet(game)["Points if the game ended now"] == (0, 1)
    game.give(END_PHASE)
    assert (game.where("a5"), game.where("h5")) == ("eliminated", "H5")
    assert game.state.result.winner == "soviet"


def test_one_free_hex_is_way_enough():
    game = last_turn({"A5": regiment(10)}, wall(division(), "E1 E4 E8"))
    game.give(END_PHASE)
    assert game.where("a5") == "A5"


def test_a_friend_in_a_zone_opens_no_path_but_needs_only_a_free_neighbour_itself():
    game = last_turn({"A5": regiment(), "D6": regiment(), "E6": regiment()}, wall(division()))
    game.give(END_PHASE)
    assert [game.where(x) for x in ("a5", "d6", "e6")] == ["eliminated", "eliminated", "E6"]


@pytest.mark.parametrize(
    ("soviet", "axis", "fate"),
    [
        ("A5", "A4 A6 B5 B6", "A5"),
        ("E1", "D1 D2 E2 F1 F2", "E1"),
        ("E9", "D9 E8 F9", "E9"),
        ("I5", "I3 G5 I7", "eliminated"),
        ("I1", "H1 H2 I2", "eliminated"),
    ],
)
def test_every_edge_hex_but_the_southern_ones_is_soviet(soviet, axis, fate):
    game = last_turn(wall(regiment(), axis), {soviet: division()})
    game.give(END_PHASE)
    assert game.where(soviet.lower()) == fate


def test_units_that_cut_each_other_off_both_fall():
    game = last_turn(wall(regiment(), "E3 E5 C5 G5 E7"), wall(division(), "E4 E6"))
    game.give(END_PHASE)
    assert (game.where("e4"), game.where("e5")) == ("eliminated", "eliminated")


def test_being_cut_off_costs_nothing_before_the_end():
    game = position(side="axis", turn=11, axis={"A5": regiment()}, soviet=wall(division()))
    game.give(END_PHASE, [1])
    assert game.where("a5") == "A5"


def test_each_side_is_scored_for_what_it_lost_in_battle():
    game = position(axis={"E5": regiment(5)}, soviet={"E4": tanks(10)})
    game.give(attack("E4", "E5"), [2, STAND, 2, STAND])
    assert sheet(game)["Enemy strength eliminated"] == (2, 2)
