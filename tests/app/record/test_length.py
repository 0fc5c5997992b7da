"""Whatever can be exported can be imported."""

import random

import pytest

from app.platform.limits import weight
from app.platform.settings import Settings
from app.record import length
from app.record import store as matches
from app.views import replay
from tests.clients import END_PHASE, UNDO, answer, problem


def test_two_full_allowances_fit_the_default_limit_of_an_import():
    limits = Settings.model_construct()
    assert 2 * length.ALLOWANCE + 2 * limits.max_position_bytes < limits.max_import_bytes


@pytest.mark.parametrize("scenario", ["stalingrad-july", "lost-victories"])
def test_no_revision_adds_more_to_an_export_than_its_side_is_charged(connect, store, scenario):
    """The players have the longest names that there can be."""
    mark = chr(0x1F600 + len(scenario))
    players = {x: connect().sign_up((mark + y) * 20) for x, y in (("axis", "🎲"), ("soviet", "🎯"))}
    game = players["axis"].open_game(scenario, days_per_turn=3)["id"]
    view, chance = answer(players["soviet"].join(game)), random.Random(3)

    def sizes():
        with store.reading() as session:
            charged = sum(matches.load(session, game).weights.values())
        text = players["axis"].get(f"/api/games/{game}/export").content
        return charged, weight(text[text.index(b'"history":') :])

    def check(act, *arguments):
        charged, exported = sizes()
        reply = answer(act(*arguments))
        now_charged, now_exported = sizes()
        assert now_charged - charged >= now_exported - exported
        return reply

    for _ in range(25):
        player = players[view["active"]]
        view = check(player.order, game, player.pick(game, chance, unit_share=0.5))
    check(players["axis"].post, f"/api/games/{game}/proposals/take_back")
    check(players["soviet"].post, f"/api/games/{game}/proposals/take_back/accept")
    check(players["axis"].post, f"/api/games/{game}/proposals/draw")


def fill(act):
    """Repeat something until it is refused, and give the refusal."""
    for _ in range(100):
        if not (reply := act()).is_success:
            return problem(reply, 422)["detail"]
    raise AssertionError("it was never refused")


def test_a_side_that_has_filled_its_part_can_only_end_the_game(axis, soviet, game, monkeypatch):
    monkeypatch.setattr(length, "ALLOWANCE", 20_000)
    orders = iter([END_PHASE, UNDO] * 50)
    assert "Axis side has filled" in fill(lambda: axis.order(game, next(orders)))
    problem(axis.post(f"/api/games/{game}/proposals/draw"), 422)
    answer(soviet.post(f"/api/games/{game}/proposals/draw"))
    assert answer(axis.post(f"/api/games/{game}/proposals/draw/accept"))["status"] == "finished"


def test_a_waiting_player_cannot_use_up_the_movers_part(axis, soviet, game, monkeypatch):
    monkeypatch.setattr(length, "ALLOWANCE", 20_000)
    draw = f"/api/games/{game}/proposals/draw"

    def offer_and_withdraw():
        return soviet.delete(draw) if (offered := soviet.post(draw)).is_success else offered

    assert "Soviet side has filled" in fill(offer_and_withdraw)
    axis.end_turn(game)


def test_an_export_is_sent_a_page_at_a_time_and_imports_whole(axis, game, monkeypatch):
    axis.end_turn(game)
    whole, page, pages = axis.export(game), replay.Replay.page, []
    monkeypatch.setattr(replay.Replay, "page", lambda *x: pages.append(1) or page(*x, limit=2))
    reply = axis.get(f"/api/games/{game}/export")
    assert (reply.json(), reply.headers["Transfer-Encoding"]) == (whole, "chunked")
    assert len(pages) > len(whole["history"]) / 2
    copy = answer(axis.post("/api/games/import", content=reply.content), 201)
    assert axis.export(copy["id"])["history"][:-1] == whole["history"]
