"""The computer's view of a finished game."""

from concurrent.futures import BrokenExecutor

import pytest

from app.features.computer.thinking import Thinker
from rules.computer.expert.chances import chances
from rules.core.units import Side
from tests.app.features.review.recorded import play_recording
from tests.app.features.test_side_names import Page
from tests.clients import END_PHASE, PASSWORD, UNDO, answer, move, problem
from tests.shipped import DOCUMENTS


def appraisal(client, game):
    return answer(client.get(f"/api/games/{game}/review/chances"))


def resigned(player, game):
    answer(player.post(f"/api/games/{game}/resign"))
    return appraisal(player, game)


@pytest.mark.long
def test_a_whole_game_runs_from_doubt_to_its_result_and_names_the_losers_worst_turns(
    store, axis, stranger
):
    game, games = play_recording(store, axis, "moscow-computer-0")
    found, end = appraisal(stranger, game), games[max(games)].state
    winner, loser = end.result.winner, end.result.winner.enemy
    assert 0.2 < found["opening"]["axis"] < 0.8
    assert [x["turn"] for x in found["turns"]] == [*range(1, end.turn + 1)]
    assert found["turns"][-1]["chances"] == {winner: 1, loser: 0}
    for turn in found["turns"][:-1]:
        begun = next(x for x in games.values() if x.state.turn > turn["turn"])
        assert turn["chances"]["axis"] == pytest.approx(chances(begun), abs=0.001)
        assert sum(turn["chances"].values()) == pytest.approx(1, abs=0.002)
    assert loser in {x["side"] for x in found["setbacks"]}
    text = Page(stranger.get(f"/games/{game}/review/chances")).text
    for setback in found["setbacks"]:
        assert setback["before"] - setback["after"] >= 0.049
        if began := games.get(setback["revision"]):
            assert (began.state.turn, began.step.side) == (setback["turn"], Side(setback["side"]))
        assert all(x["reason"] in text for x in setback["orders"])


def test_a_turn_that_leaves_the_capital_open_is_named_with_what_would_have_kept_it(axis):
    game = axis.open_game("moscow", opponent=axis.name)["id"]
    while axis.view(game)["active"] == "axis":
        axis.give(game, END_PHASE)
    began = axis.view(game)
    army = [x["id"] for x in began["units"] if x["side"] == "soviet" and x["hex"]]
    axis.give(game, *({"type": "disband", "units": [x]} for x in army[1:]))
    [setback] = [x for x in resigned(axis, game)["setbacks"] if x["side"] == "soviet"]
    assert (setback["turn"], setback["revision"]) == (1, began["revision"])
    assert setback["after"] + 0.2 < min(setback["before"], setback["expected"])
    assert any(x["is_key"] for x in setback["orders"])


def test_an_order_that_was_undone_does_not_count(axis):
    plain, undone = (axis.open_game(opponent=axis.name)["id"] for _ in range(2))
    axis.give(plain, END_PHASE)
    axis.give(undone, END_PHASE, move("ge-6-army", "G1"), UNDO)
    assert resigned(axis, undone) == resigned(axis, plain)


@pytest.mark.parametrize("scenario", DOCUMENTS)
def test_a_game_resigned_before_any_move_stands_as_it_began(axis, scenario):
    found = resigned(axis, axis.open_game(scenario, opponent=axis.name)["id"])
    assert (found["turns"][0]["chances"], found["setbacks"]) == (found["opening"], [])
    assert 0 < found["opening"]["axis"] < 1


def test_an_import_is_judged_only_from_where_it_has_states(axis):
    game = axis.open_game("moscow", opponent=axis.name)["id"]
    while axis.view(game)["turn"] == 1:
        axis.give(game, END_PHASE)
    copy = answer(axis.post("/api/games/import", json=axis.export(game)), 201)["id"]
    found = resigned(axis, copy)
    assert (found["opening"], [bool(x["chances"]) for x in found["turns"]]) == (None, [False, True])
    axis.submit("/signin", name=axis.name, password=PASSWORD)
    assert "before turn 2" in Page(axis.get(f"/games/{copy}/review/chances")).text


def test_a_game_in_play_gets_no_advice_this_way(axis, game):
    for path in "/api/games", "/games":
        assert axis.get(f"{path}/{game}/review/chances").status_code == 409


def test_a_game_is_judged_once_even_if_that_fails(axis, game, monkeypatch):
    tries = []

    def die(*task):
        tries.append(task)
        raise BrokenExecutor

    answer(axis.post(f"/api/games/{game}/resign"))
    monkeypatch.setattr(Thinker, "run", die)
    for _ in range(2):
        refused = problem(axis.get(f"/api/games/{game}/review/chances"), 409)
        assert "could not judge" in refused["detail"]
    assert len(tries) == 1
