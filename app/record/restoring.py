"""What a restore from a backup means for the matches in it."""

from datetime import UTC

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from app.members.schemas import SERVER
from app.platform.database import now
from app.platform.storage.restore import Restored
from app.record import store
from app.record.change import Change, commitment_event, logged
from app.record.drafts import new_stamp
from app.record.match import GameStatus
from app.record.models import StoredGame
from app.record.transaction import record


def skip_lost_numbers(session: Session, _fact: Restored) -> None:
    """A client may hold a revision that the backup lacks, so no number may be used again.

    Only the clock knows how far a game had got, however often it has been restored. No game
    makes a revision in every millisecond.
    """
    milliseconds = round(now().timestamp() * 1000)
    session.execute(update(StoredGame).values(least_next=milliseconds, stamp=new_stamp()))


def renew_dice(session: Session, fact: Restored) -> None:
    """The players may have seen the rolls that came after the backup, or even the secret."""
    moment = fact.backed_up_at.astimezone(UTC)
    restored = logged(
        "restore", f"The club was restored from a backup of {moment:%Y-%m-%d %H:%M} UTC."
    )
    unfinished = select(StoredGame.id).where(StoredGame.status != GameStatus.FINISHED)
    for match in store.load_locked(session, unfinished):
        # The salts stay, so that a game that is still open gets its second one as usual.
        renewed = match.with_fresh_dice(match.epochs[-1].salts)
        change = Change.aside(renewed, "restore", None, restored, commitment_event(renewed))
        record(session, match, SERVER, change)
