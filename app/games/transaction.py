"""The one transaction through which a stored game changes."""

from http import HTTPStatus
from typing import NamedTuple, Protocol

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.accounts.schemas import Member
from app.database import Database
from app.games import history
from app.games.access import find_game
from app.games.models import Revision, StoredGame, UndoPoint
from app.games.table import GameTable
from app.problems import Problem
from rules.core.units import Side


class Command(Protocol):
    def admit(self, game: StoredGame, member: Member) -> Side:
        """The side for which the member acts. Raises a Problem if there is none."""

    def perform(self, table: GameTable, member: Member, side: Side) -> history.Change:
        """Check the command against the game as it now is, and say what it changes."""


class Idempotency(NamedTuple):
    key: str
    request_digest: str


class Committed(NamedTuple):
    game: StoredGame
    revision: Revision


def transact(
    database: Database,
    game_id: str,
    member: Member,
    command: Command,
    *,
    idempotency: Idempotency | None = None,
    invitation: str | None = None,
) -> Committed:
    """Lock, check, apply, store and commit. Whatever is raised on the way changes nothing."""
    with database.writing() as session:
        game = find_game(session, game_id, member, invitation=invitation, lock=True)
        side = command.admit(game, member)
        if idempotency and (first := _first_attempt(session, game, member, idempotency)):
            return Committed(game, first)

        change = command.perform(GameTable(session, game), member, side)
        if not change.undoable:
            session.execute(delete(UndoPoint).where(UndoPoint.game_id == game.id))
        revision = history.append(session, game, member, change)
        if idempotency:
            revision.idempotency_key, revision.request_digest = idempotency
    return Committed(game, revision)


def _first_attempt(
    session: Session, game: StoredGame, member: Member, idempotency: Idempotency
) -> Revision | None:
    first = session.scalar(
        select(Revision).where(
            Revision.game_id == game.id,
            Revision.user_id == member.id,
            Revision.idempotency_key == idempotency.key,
        )
    )
    if first and first.request_digest != idempotency.request_digest:
        detail = "This Idempotency-Key has been used for a different order."
        raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, detail)
    return first
