import pytest

from app.accounts.models import User
from app.games import announcements


@pytest.fixture
def told(monkeypatch):
    """`told(game)` lists the notices that a game has queued, as (member's name, topic, text)."""
    notices, notify = [], announcements.notify

    def notify_and_note(session, user_id, notice):
        notify(session, user_id, notice)
        notices.append((notice.path, session.get(User, user_id).name, notice.topic, notice.text))

    monkeypatch.setattr(announcements, "notify", notify_and_note)
    return lambda game: [tuple(rest) for path, *rest in notices if path == f"/games/{game}"]
