"""Queueing a notice, in the transaction that gives cause for it."""

from enum import StrEnum

from sqlalchemy.orm import Session

from app.jobs.queue import schedule
from rules.core.data import Data

JOB = "notice"


class Topic(StrEnum):
    TURN = "turn"
    INVITATION = "invitation"
    MESSAGE = "message"
    PROPOSAL = "proposal"
    CLOCK = "clock"
    GAME_OVER = "game_over"


class Notice(Data):
    """Plain text. `path` is the page that it links to, such as /games/1f2e."""

    topic: Topic
    subject: str
    text: str
    path: str


def notify(session: Session, user_id: int, notice: Notice) -> None:
    schedule(session, JOB, {"user_id": user_id, **notice.model_dump(mode="json")})
