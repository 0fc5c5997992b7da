"""What a worker does besides answering requests."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from app.accounts import resets
from app.clocks import alarms, clock, uptime
from app.club import Club
from app.computer import turns
from app.games.transaction import COMPUTER_JOB
from app.jobs.runner import Handler, Runner
from app.notices import delivery
from app.notices import queue as notices


@contextmanager
def background_work(club: Club) -> Iterator[None]:
    """An outage is made good before this returns, and so before any request is answered."""
    uptime.beat(club.database)
    handlers: dict[str, Handler] = {
        clock.JOB: partial(alarms.ring, club.database),
        COMPUTER_JOB: partial(turns.play_on, club),
        resets.JOB: partial(resets.mail_link, club),
        **dict.fromkeys(notices.JOBS, partial(delivery.deliver, club)),
    }
    runner = Runner(club.database, handlers, partial(uptime.beat, club.database))
    with closing(club.thinker), runner.running():
        yield
