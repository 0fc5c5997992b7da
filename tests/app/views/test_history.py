import random

import pytest

from app.views import audience, schemas
from tests.clients import END_PHASE, UNDO, answer, caught_up, move
from tests.shipped import DOCUMENTS


def test_an_unchanged_game_answers_not_modified_to_the_same_viewer_only(axis, soviet, game):
    path = f"/api/games/{game}"
    cached = {"If-None-Match": soviet.get(path).headers["ETag"]}
    assert soviet.get(path, headers=cached).status_code == 304
    assert axis.get(path, headers=cached).status_code == 200
    axis.give(game, END_PHASE)
    assert soviet.get(path, headers=cached).status_code == 200


def test_a_delta_holds_only_what_changed(axis, soviet, game):
    revision = axis.give(game, END_PHASE)["revision"]
    assert soviet.view(game, since=revision)["units"] == []
    axis.give(game, move("ge-6-army", "G3"))
    delta = soviet.view(game, since=revision)
    assert [unit["id"] for unit in delta["units"]] == ["ge-6-army"]
    assert [event["type"] for event in delta["events"]] == ["move"]
    assert (delta["full"], "weather" in delta) == (False, False)


def test_a_client_that_is_far_behind_or_ahead_gets_everything(axis, game, monkeypatch):
    monkeypatch.setattr(audience, "LONGEST_DELTA", 1)
    axis.give(game, END_PHASE)
    for since in (0, 99):
        assert axis.view(game, since=since) == axis.view(game) | {"full": True, "events": []}


def test_the_log_comes_in_pages_that_join_up(axis, game):
    axis.end_turn(game)
    whole, paged, after = axis.log(game), [], 0
    while after is not None:
        page = answer(axis.get(f"/api/games/{game}/log", params={"after": after, "limit": 2}))
        assert 0 < len(page["events"]) <= 2
        paged, after = paged + page["events"], page["next"]
    assert paged == whole
    assert [event["seq"] for event in whole] == list(range(1, axis.view(game)["last_seq"] + 1))


@pytest.mark.long
@pytest.mark.parametrize("scenario", [*{x["game"]: x["id"] for x in DOCUMENTS.values()}.values()])
def test_two_scripts_finish_a_game_from_the_legal_lists(axis, soviet, scenario):
    """In a scenario of each game. One follows by deltas alone, and some orders are undone."""
    chance, players = random.Random(scenario), {"axis": axis, "soviet": soviet}
    followed = axis.open_game(scenario)
    game, events = followed["id"], axis.log(followed["id"])
    view = answer(soviet.join(game))
    while view["active"]:
        player = players[view["active"]]
        before = player.view(game) if chance.random() < 0.1 else None
        order = player.pick(game, chance, unit_share=0.35)
        view = answer(player.order(game, order, view["revision"]))
        schemas.Delta.model_validate(view)
        if before and player.view(game)["undoable"]:
            view = player.give(game, UNDO)
            counters = {key: view[key] for key in ("revision", "last_seq")}
            assert player.view(game) == before | counters
        if before or not view["active"]:
            delta = axis.view(game, since=followed["revision"])
            followed, events = caught_up(followed, delta), events + delta["events"]
            assert followed == axis.view(game)

    assert schemas.View.model_validate(followed).status == "finished"
    assert events == soviet.log(game)
    assert events[-1]["type"] == "game_over"
