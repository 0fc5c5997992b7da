"""How an admin's act on an account reaches the member's games."""

from sqlalchemy.orm import Session

from app.members.names import Words
from app.members.schemas import Member
from app.record.access import sides_of, unfinished_matches
from app.record.change import Change, logged
from app.record.match import GameStatus, Verdict
from app.record.transaction import record


def log_admin_act(session: Session, admin: Member, user_id: int, act: str, text: Words) -> None:
    """In each of the member's unfinished games."""
    for match in unfinished_matches(session, user_id):
        if any(seat.user_id == user_id for seat in match.seats.values()):
            record(session, match, admin, Change.aside(match, act, None, logged("admin", text)))


def call_off_challenges(session: Session, admin: Member, member: Member) -> None:
    """Nobody should begin a game against a member who cannot play it."""
    verdict = Verdict(None, ("The game was called off: ", member.id, " is suspended."))
    for match in unfinished_matches(session, member.id):
        if match.status is GameStatus.OPEN and sides_of(match, member):
            record(session, match, admin, Change.ending(match, "call_off", None, verdict))
