import pytest

from app.features.notices import announcements
from app.members.models import User


@pytest.fixture
def told(monkeypatch):
    """`told(game)` lists the notices that a game has queued, as (member's name, topic, text)."""
    notices, notify = [], announcements.notify

    def notify_and_note(session, user_id, notice):
        notify(session, user_id, notice)
        notices.append((notice.path, session.get(User, user_id).name, notice.topic, notice.text))

    monkeypatch.setattr(announcements, "notify", notify_and_note)
    return lambda game: [tuple(rest) for path, *rest in notices if path == f"/games/{game}"]


@pytest.fixture
def break_the_rules(monkeypatch):
    """After a call, no game's rules can be loaded, and the server remembers no game."""

    def fail(*_):
        raise RuntimeError("a fault in the rules")

    def break_them():
        monkeypatch.setattr("app.record.history.kept_set_up", fail)
        monkeypatch.setattr("app.record.store._remembered", {})

    return break_them
