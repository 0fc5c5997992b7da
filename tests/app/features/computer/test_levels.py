import json
from html import unescape
from threading import Event

import pytest

from app.features.computer.levels import LEVEL
from app.features.computer.thinking import Thinker
from rules.computer.levels import Level, rehearse
from rules.core import saving
from rules.registry import set_up
from tests.app.features.computer.test_turns import when_on_turn
from tests.app.platform.storage.clubs import done, hexpost
from tests.clients import END_PHASE, PASSWORD, Client, answer, eventually, problem
from tests.servers import sqlite_url, threaded_server

NEW = {"scenario": "moscow", "side": "axis"}


@pytest.mark.parametrize("level", Level)
def test_a_game_shows_its_level_and_a_rematch_keeps_it(axis, level):
    axis.submit("/signin", name=axis.name, password=PASSWORD)
    view = axis.open_game("moscow", opponent="computer", level=level)
    game = view["id"]
    assert (view["level"], view["seats"]["soviet"]["name"]) == (level, "Computer")
    assert f"Computer</bdi> ({level})" in axis.get("/").text
    axis.give(game, END_PHASE)
    answer(axis.post(f"/api/games/{game}/resign"))
    assert axis.profile()["results"][0]["level"] == level
    assert f"Computer</bdi> ({level})" in axis.get(f"/games/{game}/review").text
    again = answer(axis.post(f"/api/games/{game}/rematch"), 201)
    assert again["level"] == level
    answer(axis.post(f"/api/games/{again['id']}/resign"))


def test_the_level_is_regular_unless_another_is_asked_for(axis):
    assert axis.open_game(opponent="computer")["level"] == "regular"
    assert "level" not in axis.open_game(opponent=axis.name)


def test_a_game_that_was_stored_with_no_level_is_regular(axis, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(LEVEL, "put", lambda match, _: match)
        game = axis.open_game("moscow", "soviet", opponent="computer", level="novice")["id"]
    assert when_on_turn(axis, game)["level"] == "regular"
    assert answer(axis.get("/api/games"))["games"][0]["level"] == "regular"


def test_only_the_computer_has_a_level(axis, soviet):
    for opponent in None, axis.name, soviet.name:
        refused = axis.post("/api/games", json={**NEW, "opponent": opponent, "level": "regular"})
        assert "only the computer has a `level`" in problem(refused, 422)["detail"].lower()
    refused = axis.post("/api/games", json={**NEW, "opponent": "computer", "level": "marshal"})
    assert "'novice'" in problem(refused, 422)["detail"]


def test_an_import_has_no_level_since_it_has_no_computer(axis):
    game = axis.open_game(opponent="computer", level="novice")["id"]
    assert "level" not in answer(axis.post("/api/games/import", json=axis.export(game)), 201)


def test_the_form_describes_each_level_and_uses_it_only_for_the_computer(axis):
    axis.submit("/signin", name=axis.name, password=PASSWORD)
    page = unescape(axis.get("/games/new").text)
    assert all(f'value="{x}"' in page and x.summary in page for x in Level)
    for against, level in ("computer", "novice"), ("myself", None):
        opened = axis.submit("/games/new", **NEW, against=against, level="novice")
        assert axis.view(opened.headers["location"].rpartition("/")[2]).get("level") == level


def test_the_level_outlasts_a_backup_and_is_the_one_that_plays(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("app.platform.jobs.runner.Runner.run_one", lambda *_: False)
        with threaded_server(tmp_path / "db") as address, Client(address) as member:
            view = member.sign_up().open_game(
                "moscow", "soviet", opponent="computer", level="novice"
            )
            game, before = view["id"], member.export(view["id"])
    done(hexpost(sqlite_url(tmp_path / "db"), "backup", tmp_path / "backup"))
    done(hexpost(sqlite_url(tmp_path / "new"), "restore", tmp_path / "backup"))
    with threaded_server(tmp_path / "new") as address, Client(address) as again:
        assert when_on_turn(again.sign_in(member.name), game)["level"] == "novice"
        since = again.export(game)["history"][len(before["history"]) :]
    given = [x["order"] for x in since if x["side"] == "axis"]
    opening = set_up(before["scenario"])
    position = saving.load(opening.ruleset, opening.scenario, before["state"])
    plan = rehearse(Level.NOVICE, position, int(game, 16)).orders
    assert given[: len(plan)] == [json.loads(x.model_dump_json(exclude_none=True)) for x in plan]


def test_a_slow_thought_holds_up_no_order_no_quick_game_and_no_suggestion(tmp_path, monkeypatch):
    think, begun, may_end = Thinker.think, Event(), Event()

    def think_at_length(thinker, saved, level):
        if level is Level.EXPERT:
            begun.set()
            may_end.wait()
        return think(thinker, saved, level)

    monkeypatch.setattr(Thinker, "think", think_at_length)
    with threaded_server(tmp_path / "db") as address, Client(address) as member:
        try:
            slow = member.sign_up().open_game(
                "moscow", "soviet", opponent="computer", level="expert"
            )
            eventually(begun.is_set)
            quick = member.open_game("moscow", "soviet", opponent="computer")["id"]
            when_on_turn(member, quick)
            member.give(quick, answer(member.get(f"/api/games/{quick}/suggestion"))["order"])
            assert member.view(slow["id"])["revision"] == slow["revision"]
        finally:
            may_end.set()
        when_on_turn(member, slow["id"])
