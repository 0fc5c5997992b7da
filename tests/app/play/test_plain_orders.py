"""The short cut for orders answers as the route itself does."""

import json

import pytest

from app.play import short_cuts
from tests.clients import END_PHASE, PASSWORD, move

PLAIN, ROUTED = "application/json", "application/json; charset=utf-8"


def sent(client, game, content_type, order, revision=1, **headers):
    content = json.dumps({"revision": revision, "order": order})
    headers |= {"Content-Type": content_type, "Origin": "https://elsewhere.example"}
    reply = client.post(f"/api/games/{game}/orders", content=content, headers=headers)
    kept = {x: y for x, y in reply.headers.items() if x != "date"}
    return reply.status_code, kept, reply.text.replace(game, "GAME")


def test_only_the_plain_form_takes_the_short_cut(axis, game, monkeypatch):
    taken, give_order = [], short_cuts.give_order
    monkeypatch.setattr(short_cuts, "give_order", lambda *x: taken.append(1) or give_order(*x))
    assert (sent(axis, game, ROUTED, END_PHASE)[0], taken) == (200, [])
    assert (sent(axis, game, PLAIN, END_PHASE, 2)[0], taken) == (200, [1])


@pytest.mark.parametrize(
    ("order", "revision", "headers", "status"),
    [
        (END_PHASE, 1, {}, 200),
        (END_PHASE, 0, {}, 409),
        (END_PHASE, "1", {}, 422),
        (move("ge-6-army", "G3"), 1, {}, 422),
        (END_PHASE, 1, {"Idempotency-Key": "k" * 256}, 422),
        (END_PHASE, 1, {"Authorization": "Bearer revoked"}, 401),
        (END_PHASE, 1, {"Authorization": ""}, 401),
    ],
)
def test_both_ways_answer_alike(axis, order, revision, headers, status):
    plain, routed = (
        sent(axis, axis.open_game(opponent=axis.name)["id"], x, order, revision, **headers)
        for x in (PLAIN, ROUTED)
    )
    assert plain == routed
    assert plain[0] == status


def test_a_cookie_needs_its_csrf_token_on_the_short_cut_too(axis, game, connect):
    browser = connect()
    browser.submit("/signin", name=axis.name, password=PASSWORD)
    assert sent(browser, game, PLAIN, END_PHASE)[0] == 403
    assert sent(browser, game, PLAIN, END_PHASE, **{"X-CSRF-Token": browser.csrf("/")})[0] == 200
