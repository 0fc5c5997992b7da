"""An order is stale only if the position has changed since its revision."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from app.record import submission
from tests.clients import END_PHASE, UNDO, answer, caught_up, move, problem

ASIDES = {
    "a draw offer": lambda member, game, _: member.post(f"/api/games/{game}/proposals/draw"),
    "a holiday": lambda member, *_: member.post("/api/holiday", json={"days": 1}),
    "a new name": lambda member, game, _: member.put("/api/account/name", json={"name": game}),
    "a seat on offer": lambda member, game, heir: member.put(
        f"/api/games/{game}/successor", json={"name": heir.name}
    ),
}


@pytest.mark.parametrize("aside", ASIDES)
def test_an_order_outlives_an_aside_and_its_answer_tells_of_it(axis, soviet, outsider, aside):
    game = answer(soviet.join(axis.open_game(days_per_turn=3)["id"]))["id"]
    seen, log = axis.view(game), axis.log(game)
    answer(ASIDES[aside](soviet, game, outsider))
    assert axis.view(game)["revision"] == seen["revision"] + 1

    body = {"order": END_PHASE, "revision": seen["revision"]}
    answer(axis.post(f"/api/games/{game}/preview", json=body))
    reply = answer(axis.order(game, END_PHASE, seen["revision"], key="once"))
    assert caught_up(seen, reply) == axis.view(game)
    assert reply["events"] == axis.log(game)[len(log) :]

    axis.give(game, move("ge-6-army", "G3"))
    assert answer(axis.order(game, END_PHASE, seen["revision"], key="once")) == reply
    problem(axis.order(game, END_PHASE, seen["revision"]), 409)


def test_an_order_is_stale_after_an_undo_or_for_a_revision_to_come(axis, game):
    revision = axis.view(game)["revision"]
    problem(axis.order(game, END_PHASE, revision + 1), 409)
    axis.give(game, END_PHASE, UNDO)
    problem(axis.order(game, END_PHASE, revision), 409)


def test_a_stream_of_offers_keeps_no_order_out(axis, soviet, game):
    draw, stop = f"/api/games/{game}/proposals/draw", Event()

    def pester():
        for _ in range(100):
            if not stop.is_set():
                answer(soviet.post(draw)), answer(soviet.delete(draw))

    with ThreadPoolExecutor(1) as threads:
        pestering, revision = threads.submit(pester), axis.view(game)["revision"]
        try:
            for order in [END_PHASE, UNDO] * 5:
                revision = answer(axis.order(game, order, revision))["revision"]
        finally:
            stop.set()
        pestering.result()


def test_an_order_is_worked_out_again_if_standing_orders_overtake_it(
    axis, soviet, game, monkeypatch
):
    draft, seen = submission.draft, []
    never = {"defaults": {"intercept": "never"}}

    def draft_and_be_overtaken(session, match, *rest):
        seen.append(match.seats["soviet"].standing_orders.get("defaults"))
        if len(seen) == 1:
            answer(soviet.put(f"/api/games/{game}/standing-orders", json=never))
        return draft(session, match, *rest)

    monkeypatch.setattr(submission, "draft", draft_and_be_overtaken)
    assert axis.give(game, END_PHASE)["revision"] == 2
    assert seen == [None, never["defaults"]]
    kept = answer(soviet.get(f"/api/games/{game}/standing-orders"))
    assert kept["defaults"]["intercept"] == "never"
