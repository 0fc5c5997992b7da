"""Section 10."""

import pytest

from rules.dispersal.barbarossa.orders import PlayOn, Stop
from tests.rules.dispersal.positions import army, corps
from tests.rules.dispersal.strategic.positions import barbarossa
from tests.rules.positions import END_PHASE, PASS

SIX_POINTS = "I7 I10 N9 T9 R12 O13"
LENINGRAD_CUT_OFF = dict.fromkeys(["B9", "A10"], corps(3))
TOWNS_BEHIND = "K4 N6 O4 S7 Q10 P12 H5 F7 D8"


def holding(cities, at, **rest):
    return barbarossa(at, axis_held=f"{TOWNS_BEHIND} {cities}", **rest)


def winner(game):
    return game.state.result and (game.state.result.winner or "draw")


@pytest.mark.parametrize(
    ("cities", "result"),
    [(f"{SIX_POINTS} S16", "axis"), (SIX_POINTS, None), ("I7 I10 N9 T9 G14", "axis")],
)
def test_the_axis_wins_with_seven_points_after_the_soviet_turn(cities, result):
    game = holding(cities, "soviet operational_attacks", axis={"K2": army(8)})
    game.give(END_PHASE)
    assert winner(game) == result


def test_a_city_out_of_supply_does_not_count_for_the_axis():
    ring = dict.fromkeys(["R16", "T17", "S17", "S15"], army(4))
    game = holding(f"{SIX_POINTS} S16", "soviet operational_attacks", soviet=ring)
    game.give(END_PHASE)
    assert winner(game) is None


@pytest.mark.parametrize(
    ("turn", "axis", "result"), [(10, {}, "soviet"), (9, {}, None), (10, LENINGRAD_CUT_OFF, None)]
)
def test_the_soviets_win_from_march_with_eight_points_in_overland_supply(turn, axis, result):
    forces = {"axis": axis, "soviet": {"A9": army(4)}}
    game = holding("I7 I10 N9 T9 O13", "axis operational_attacks", turn=turn, **forces)
    game.give(END_PHASE)
    assert winner(game) == result


def deadlock(at, turn):
    """Neither side can win: six points each, and Leningrad cut off."""
    forces = {"axis": LENINGRAD_CUT_OFF, "soviet": {"A9": army(4)}}
    return holding(SIX_POINTS, at, turn=turn, weather="good", **forces)


@pytest.mark.parametrize("side", ["axis", "soviet"])
def test_after_march_either_side_may_stop_for_a_draw(side):
    assert deadlock(f"{side} stop_or_play", 10).refusal(Stop()).rule == "2.1"
    game = deadlock(f"{side} stop_or_play", 11)
    assert game.preview(Stop()).warnings == ["The game ends at once, and is drawn."]
    game.give(Stop())
    assert winner(game) == "draw"


def test_stopping_does_not_escape_a_defeat():
    game = holding(f"{SIX_POINTS} S16", "soviet stop_or_play", turn=11)
    game.give(Stop())
    assert winner(game) == "axis"


@pytest.mark.parametrize(
    ("axis", "soviet", "result"),
    [(PlayOn(), PlayOn(), None), (PlayOn(), PASS, "draw"), (PASS, PlayOn(), "draw")],
)
def test_the_game_goes_past_may_1942_only_if_both_agree(axis, soviet, result):
    game = deadlock("axis stop_or_play", 12)
    game.give(axis)
    game.skip_to("soviet", "stop_or_play")
    game.give(soviet)
    while game.state.active == "soviet":
        game.skip()
    assert (winner(game), game.state.turn) == (result, 12 if result else 13)


def test_the_tally_shows_the_score_and_the_cut_off_city():
    rows = deadlock("axis movement", 11).view["tallies"]["Victory points"]["rows"]
    assert [row[:2] for row in rows] == [
        ["Axis", "6 (7 to win)"],
        ["Soviet", "6 (8 to win)"],
        ["Cut off", "2"],
    ]


def test_the_last_turn_is_may_1942_until_both_agree_to_go_on():
    game = deadlock("axis stop_or_play", 12)
    assert (game.game.scenario.usual_length, game.view["last_turn"]) == (12, 12)
    game.give(PlayOn())
    assert game.view["last_turn"] == 12
    game.skip_to("soviet", "stop_or_play")
    game.give(PlayOn())
    assert game.view["last_turn"] == 24


def test_a_stopped_game_has_reached_its_last_turn():
    game = deadlock("axis stop_or_play", 11)
    game.give(Stop())
    assert game.view["last_turn"] == 11


def test_objectives_count_for_their_owner_unless_cut_off():
    goals = {
        x.name: (x.points, x.side) for x in deadlock("axis movement", 11).game.position.objectives()
    }
    assert (goals["Moscow"], goals["Kiev"], goals["Leningrad"]) == (
        (3, "soviet"),
        (1, "axis"),
        (2, None),
    )
    assert sum(points for points, _ in goals.values()) == 14


def test_an_empty_city_beside_the_enemy_still_counts():
    game = holding("", "axis movement", axis={"P19": corps(3)})
    assert "Stalingrad 1" in game.view["tallies"]["Victory points"]["rows"][1][2]
