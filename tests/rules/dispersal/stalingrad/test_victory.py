"""Section 10, on the real map, where the railway from J1 supplies the Axis in the city."""

import pytest

from rules.core.units import Side
from tests.rules.dispersal.positions import BARE, CAMPAIGN, JULY, NOVEMBER, division, position
from tests.rules.positions import END_PHASE, move

GARRISON = dict.fromkeys(["G9", "H9"], division(2))
CORDON = dict.fromkeys(["F9", "G10", "I9", "H8"], division(2))
FAR_OFF = {"C2": division(2)}


def after_the_turn_of(side, scenario, turn, **forces):
    """How the game stands once `side` has ended its turn: the winner and the rule, or None."""
    game = position(scenario, f"{side} recovery", turn=turn, **forces)
    return next(((event.winner, event.rule) for event in game.events("game_over")), None)


@pytest.mark.parametrize(
    ("scenario", "turn"), [(JULY, 5), (JULY, 12), (NOVEMBER, 13), (CAMPAIGN, 20)]
)
def test_the_axis_wins_with_both_city_hexes_in_supply(scenario, turn):
    assert after_the_turn_of("soviet", scenario, turn, axis=GARRISON) == ("axis", "10.1")


@pytest.mark.parametrize(
    "forces",
    [
        pytest.param({"axis": {"G9": division(2)}, "axis_held": "H9"}, id="one hex left empty"),
        pytest.param({"axis": GARRISON, "soviet": CORDON}, id="cut off"),
        pytest.param({"axis": GARRISON, "soviet_held": "J1"}, id="no railway"),
        pytest.param(
            {"axis": GARRISON, "soviet_held": "J1", "axis_held": "G11"}, id="from the east edge"
        ),
        pytest.param({"axis": GARRISON, "soviet": CORDON, "air_supplied": "G9 H9"}, id="by air"),
    ],
)
def test_the_axis_does_not_win_without_occupation_and_supply_from_the_west(forces):
    assert after_the_turn_of("soviet", JULY, 5, **forces) is None


def test_the_soviets_have_their_turn_to_answer_before_the_axis_wins():
    axis = {"G9": division(2), "H8": division(2)}
    game = position(JULY, "axis movement", turn=5, axis=axis, soviet=FAR_OFF)
    game.give(move("H8", "H9"))
    game.skip_to("soviet", "movement")
    game.give(END_PHASE)
    assert game.state.result.winner == "axis"
    assert game.view["active"] is None
    assert str(game.refusal(END_PHASE, side="axis")) == "The game is over (rule 2.1)."


@pytest.mark.parametrize("forces", [{"soviet": GARRISON}, {"axis": {"G9": division(2)}}])
def test_in_july_the_soviets_win_after_turn_12_unless_the_axis_has(forces):
    assert after_the_turn_of("soviet", JULY, 11, **forces) is None
    assert after_the_turn_of("soviet", JULY, 12, **forces) == ("soviet", "10.3")


@pytest.mark.parametrize(
    ("scenario", "turn", "result"),
    [(CAMPAIGN, 12, None), (CAMPAIGN, 13, ("soviet", "10.2")), (NOVEMBER, 14, ("soviet", "10.2"))],
)
def test_after_turn_12_the_soviets_win_with_both_city_hexes(scenario, turn, result):
    assert after_the_turn_of("soviet", scenario, turn, soviet=GARRISON, axis=FAR_OFF) == result


@pytest.mark.parametrize(
    "forces",
    [{"soviet": {"G9": division(2)}, "soviet_held": "H9"}, {"soviet": GARRISON, "axis": CORDON}],
    ids=["one hex left empty", "supplied only by the city"],
)
def test_the_soviets_do_not_win_without_occupation_and_supply_from_their_edge(forces):
    assert after_the_turn_of("soviet", NOVEMBER, 14, **forces) is None


def test_supply_from_the_west_edge_does_not_win_for_the_soviets():
    board = position(BARE, "axis movement", axis=FAR_OFF).board
    lost = " ".join(board.labels(board.along(BARE["supply"]["soviet_edges"])))
    forces = {"soviet": GARRISON, "soviet_held": "G1"}
    assert after_the_turn_of("soviet", BARE, 14, **forces, axis=FAR_OFF) == ("soviet", "10.2")
    assert after_the_turn_of("soviet", BARE, 14, **forces, axis=FAR_OFF, axis_held=lost) is None


def test_the_soviets_win_in_the_turn_in_which_they_take_the_city():
    soviet = {"G9": division(2), "I9": division(2)}
    game = position(NOVEMBER, "soviet movement", turn=14, soviet=soviet, axis=FAR_OFF)
    assert game.view["notes"] == []
    game.give(move("I9", "H9"))
    [note] = game.view["notes"]
    assert note.endswith("It wins if that is still so when the Soviet turn ends.")
    game.give(END_PHASE)
    assert (game.state.turn, game.state.result.winner) == (14, Side.SOVIET)
    assert game.view["notes"] == []


def test_the_soviet_victory_is_not_checked_after_the_axis_turn():
    game = position(CAMPAIGN, "axis recovery", turn=13, soviet=GARRISON, axis=FAR_OFF)
    assert game.waiting_for == ("soviet", "replacements")


@pytest.mark.parametrize("scenario", [NOVEMBER, CAMPAIGN], ids=["november", "campaign"])
def test_after_turn_20_both_victories_are_checked_and_otherwise_it_is_a_draw(scenario):
    divided = {"soviet": {"G9": division(2)}, "axis": {"H9": division(2)}}
    assert after_the_turn_of("soviet", scenario, 19, **divided) is None
    assert after_the_turn_of("soviet", scenario, 20, **divided) == (None, "10.3")
    assert after_the_turn_of("soviet", scenario, 20, soviet=GARRISON) == ("soviet", "10.2")
