"""The job that tells a player of a low clock, and then both that it has run out."""

from datetime import datetime

from app.features.clocks.clock import CLOCK, in_words
from app.features.notices.announcements import tell
from app.features.notices.queue import Topic
from app.members.schemas import SERVER
from app.platform.database import Database, now
from app.platform.jobs.queue import Claim, release
from app.record.access import find_match

JOB = "clock"


def ring(database: Database, claim: Claim) -> datetime | None:
    """The job is settled along with its notices, so that no crash can repeat them."""
    with database.writing() as session:
        match = find_match(session, claim.key, SERVER, lock=True)
        clock, side = CLOCK.of(match), match.active
        if clock is None or clock.deadline is None or side is None:
            return None
        late, waiting = match.seats[side].user_id, match.seats[side.enemy].user_id
        has_run_out = clock.has_run_out
        if not release(session, claim, None if has_run_out else clock.deadline):
            return None
        if has_run_out:
            text = "You can still move, unless your opponent claims the game first."
            tell(session, match, late, Topic.CLOCK, "Your time has run out", text)
            text = "You may claim the game, or wait for as long as you like."
            tell(session, match, waiting, Topic.CLOCK, "Your opponent's time has run out", text)
        else:
            text = f"You have about {in_words(clock.deadline - now())} left for your turn."
            tell(session, match, late, Topic.CLOCK, "Your clock is low", text)
    return None
