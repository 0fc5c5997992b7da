"""An outage costs nobody time: a gap in the heartbeat is added to every clock that was running.

A backup holds the heartbeat too, so the time from a backup to its restore is such a gap.
"""

from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.clocks.clock import Clock, in_words
from app.clocks.models import Heartbeat
from app.database import Database, now
from app.games.access import SERVER
from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import StoredGame
from app.games.transaction import record
from rules.core.events import Event

SHORTEST_OUTAGE = timedelta(minutes=2)


def beat(database: Database) -> None:
    try:
        with database.writing() as session:
            last = session.get(Heartbeat, 1, with_for_update=True)
            if last is None:
                session.add(Heartbeat(id=1, seen_at=now()))
                return
            if now() - last.seen_at >= SHORTEST_OUTAGE:
                _make_good(session, last)
            last.seen_at = max(now(), last.seen_at)
    except IntegrityError:
        # Another server has written the club's first heartbeat at this same moment.
        return


def _make_good(session: Session, last: Heartbeat) -> None:
    gap = now() - last.seen_at
    text = f"The server was away for {in_words(gap)}, which has been added to the clock."
    running = select(StoredGame).where(StoredGame.deadline > last.seen_at).order_by(StoredGame.id)
    for game in session.scalars(running.with_for_update()).all():
        clock = Clock.model_validate(game.view["clock"]).extended(gap)
        events = [Event(type="outage", text=text)]
        change = Change(order={"type": "outage"}, side=None, events=events, fields=clock.as_field())
        record(LoadedGame(session, game), SERVER, change)
