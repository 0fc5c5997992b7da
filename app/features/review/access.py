"""Which games have a review. It is open to whoever may see the game."""

from http import HTTPStatus

from sqlalchemy.orm import Session

from app.features.review.schemas import Findings
from app.members.schemas import Member
from app.platform.problems import Problem
from app.record.access import find_match
from app.record.match import Match


def find_finished(
    session: Session, game_id: str, viewer: Member | None, *, lock: bool = False
) -> Match:
    match = find_match(session, game_id, viewer, lock=lock)
    if match.terms.plan_of:
        raise Problem(HTTPStatus.NOT_FOUND, "A plan has no review.")
    if not match.verdict:
        raise Problem(HTTPStatus.CONFLICT, "A game has its review once it is over.")
    if not match.has_begun:
        raise Problem(HTTPStatus.CONFLICT, "The game was called off, so it has no review.")
    return match


def stage_of(findings: Findings, turn: int) -> int:
    """A turn's place among the stages, of which the opening is the first."""
    turns = [stage.turn for stage in findings.turns]
    if turn not in turns:
        detail = f"The review has no turn {turn}: it runs from turn {turns[0]} to {turns[-1]}."
        raise Problem(HTTPStatus.NOT_FOUND, detail)
    return turns.index(turn) + 1
