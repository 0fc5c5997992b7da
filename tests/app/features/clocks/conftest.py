from datetime import datetime, timedelta

import pytest
from sqlalchemy import update

from app.features.clocks import uptime
from app.features.clocks.models import Heartbeat
from app.platform.database import now
from tests.clients import answer


class Calendar:
    """Moves the time of every server in this process."""

    def __init__(self, store):
        self.store, self.ahead = store, timedelta()

    def wait(self, **span):
        """Time passes, with the server running."""
        self.beat_at(now() + timedelta(**span))
        self.ahead += timedelta(**span)

    def outage(self, **span):
        """Time passes, with no server running."""
        self.ahead += timedelta(**span)

    def beat_at(self, moment):
        with self.store.writing() as session:
            session.execute(update(Heartbeat).values(seen_at=moment))

    def hours_left(self, view):
        return round(
            (datetime.fromisoformat(view["clock"]["deadline"]) - now()) / timedelta(hours=1)
        )


@pytest.fixture
def calendar(store):
    """It begins on a first of March, so that no test runs into a new year by chance.

    That is years ago, so that the games played in it are the latest in no list of other tests.
    """
    calendar = Calendar(store)

    class Shifted(datetime):
        @classmethod
        def now(cls, tz):
            return datetime.now(tz) + calendar.ahead

    uptime.beat(store)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("app.platform.database.datetime", Shifted)
        calendar.ahead = now().replace(year=now().year - 3, month=3, day=1) - now()
        calendar.beat_at(now())
        yield calendar
        calendar.beat_at(now() - calendar.ahead)


@pytest.fixture
def timed(calendar, axis, soviet):
    """A game of three days a turn, with the Axis on turn."""
    game = axis.open_game(days_per_turn=3)["id"]
    answer(soviet.join(game))
    return game
