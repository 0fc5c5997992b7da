"""Any past state comes from a snapshot and the patches since."""

import random

import pytest

from app.record import drafts, history
from app.record import store as matches
from tests.clients import END_PHASE, UNDO, answer
from tests.shipped import DOCUMENTS

ONE_OF_EACH_GAME = [*{x["game"]: x["id"] for x in DOCUMENTS.values()}.values()]
OWN = ("you", "may_suggest", "invitation", "invitation_url")


@pytest.mark.parametrize("scenario", ONE_OF_EACH_GAME)
def test_every_state_and_view_is_rebuilt_without_the_rules(
    axis, store, scenario, monkeypatch, break_the_rules
):
    monkeypatch.setattr(drafts, "SNAPSHOT_EVERY", 7)
    game, chance, seen = axis.open_game(scenario, opponent=axis.name)["id"], random.Random(1), {}
    while len(seen) < 30 and (view := axis.view(game))["active"]:
        public = {key: value for key, value in view.items() if key not in OWN}
        seen[view["revision"]] = public, axis.export(game)["state"]
        undoes = view["undoable"] and chance.random() < 0.2
        axis.give(game, UNDO if undoes else axis.pick(game, chance, unit_share=0.6))
    assert len(seen) > 1

    break_the_rules()
    with store.reading() as session:
        match = matches.load(session, game)
        for revision, (view, state) in seen.items():
            assert history.moment_at(session, match, revision).position.state == state
            assert answer(axis.get(f"/api/games/{game}/revisions/{revision}"))["view"] == view


def test_a_worker_that_remembers_nothing_plays_on_and_undoes(axis, monkeypatch):
    game, chance = axis.open_game(opponent=axis.name)["id"], random.Random(2)
    axis.give(game, END_PHASE)
    before = axis.export(game)["state"]
    for _ in range(3):
        monkeypatch.setattr(matches, "_remembered", {})
        axis.give(game, axis.pick(game, chance, unit_share=1))
    monkeypatch.setattr(matches, "_remembered", {})
    axis.give(game, UNDO, UNDO, UNDO)
    assert axis.export(game)["state"] == before


def hand_over(players, game, times):
    """The state at the start of each turn."""
    states = []
    for _ in range(times):
        states.append(players["axis"].export(game)["state"])
        players[players["axis"].view(game)["active"]].end_turn(game)
    return states


def test_a_rewind_reaches_the_first_of_more_than_eight_hand_overs(axis, soviet, admin, game):
    first, *_ = hand_over({"axis": axis, "soviet": soviet}, game, 10)
    points = answer(admin.get(f"/api/games/{game}/checkpoints"))["checkpoints"]
    assert len(points) == 11
    body = {"revision": points[-1]["revision"], "reason": "From the top."}
    answer(admin.post(f"/api/games/{game}/rewind", json=body))
    assert axis.export(game)["state"] == first


def test_take_backs_go_on_past_eight_hand_overs(axis, soviet, game):
    states = hand_over({"axis": axis, "soviet": soviet}, game, 10)
    for state in states[-2::-2]:
        answer(axis.post(f"/api/games/{game}/proposals/take_back"))
        answer(soviet.post(f"/api/games/{game}/proposals/take_back/accept"))
        assert axis.export(game)["state"] == state
