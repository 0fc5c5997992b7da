"""The match of a page."""

from sqlalchemy.orm import Session

from app.members.auth import required
from app.members.schemas import Member
from app.platform.problems import Problem
from app.record.access import find_match
from app.record.match import Match


def find_for_page(
    session: Session, game_id: str, visitor: Member | None, invitation: str | None = None
) -> Match:
    """It may be the visitor's own private game, so signing in comes before "not found"."""
    try:
        return find_match(session, game_id, visitor, invitation=invitation)
    except Problem:
        required(visitor)
        raise
