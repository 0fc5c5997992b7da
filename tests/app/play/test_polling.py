"""The short cut for unchanged polls answers as the route itself does."""

import pytest

from app.play import watching
from tests.clients import END_PHASE, PASSWORD, answer


@pytest.fixture
def routed(monkeypatch):
    """Counts the polls that reach the route."""
    calls, find_match = [], watching.find_match
    monkeypatch.setattr(
        watching, "find_match", lambda *x, **y: calls.append(1) or find_match(*x, **y)
    )
    return calls


def poll(client, game, tag, **headers):
    return client.get(f"/api/games/{game}?since=1", headers={"If-None-Match": tag, **headers})


def test_an_unchanged_poll_is_answered_before_routing(game, axis, stranger, connect, routed):
    browser = connect()
    browser.submit("/signin", name=axis.name, password=PASSWORD)
    for client in (axis, browser, stranger):
        tag = client.get(f"/api/games/{game}").headers["ETag"]
        routed.clear()
        unchanged = poll(client, game, tag)
        assert (unchanged.status_code, unchanged.headers["ETag"], routed) == (304, tag, [])
        assert unchanged.headers["Cache-Control"] == "private, no-cache"
    axis.give(game, END_PHASE)
    assert answer(poll(stranger, game, tag))["revision"] == 2


def test_a_guessed_tag_opens_no_private_game_and_excuses_no_bad_token(game, axis, stranger):
    private = axis.open_game(opponent=axis.name, private=True)["id"]
    tag = stranger.get(f"/api/games/{game}").headers["ETag"]
    assert poll(stranger, private, tag).status_code == 404
    assert poll(stranger, game, tag, Authorization="Bearer revoked").status_code == 401
