"""The one transaction through which a stored game changes."""

from http import HTTPStatus
from typing import Any, NamedTuple, Protocol, TypeVar

from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session

from app.accounts.schemas import Member
from app.clocks import clock
from app.clocks.clock import Clock
from app.database import Database
from app.games import announcements, checkpoints, history
from app.games.access import find_game
from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import Revision, StoredGame, UndoPoint
from app.jobs.queue import cancel, schedule
from app.problems import Problem
from rules.core.data import Json
from rules.core.units import Side

COMPUTER_JOB = "computer"

_USED_FOR = select(Revision.number).where(
    Revision.game_id == bindparam("game"),
    Revision.user_id == bindparam("user"),
    Revision.idempotency_key == bindparam("key"),
)
_Role = TypeVar("_Role", bound=Side | None)


class Command(Protocol[_Role]):
    def admit(self, game: StoredGame, member: Member) -> _Role:
        """The side for which the member acts, if any. Raises a Problem if they may not act."""

    def perform(self, loaded: LoadedGame, member: Member, side: _Role) -> Change:
        """Check the command against the game as it now is, and say what it changes."""


AnyCommand = Command[Any]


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
    command: AnyCommand,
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
        loaded = LoadedGame(session, game)
        revision = record(loaded, member, command.perform(loaded, member, side), idempotency)
    return Committed(game, revision)


def record(
    loaded: LoadedGame, member: Member, change: Change, idempotency: Idempotency | None = None
) -> Revision:
    """Store a change to a locked game, with the jobs and notices that follow from it.

    `transact` ends in this. Call it directly only to make a game, or to change several at once.
    """
    session, game = loaded.session, loaded.stored
    before, view = game.view, history.next_view(game, change)
    handed_over = change.restarts_turn or view["active"] != before["active"]
    if handed_over:
        view |= _fields_after_hand_over(loaded, view)
    if before["undoable"] and not view["undoable"]:
        session.execute(delete(UndoPoint).where(UndoPoint.game_id == game.id))
    revision = history.append(session, game, member, change, view)
    if idempotency:
        revision.idempotency_key, revision.request_digest = idempotency

    if view["clock"] != before["clock"]:
        _set_alarm(session, game)
    if change.result or (view["result"] and not before["result"]):
        announcements.tell_result(session, game, member)
    elif handed_over:
        _call_next_player(session, game, member, change)
    return revision


def _fields_after_hand_over(loaded: LoadedGame, view: Json) -> Json:
    """The clock starts afresh, and a proposal lapses if it was met with a turn and no answer."""
    active, proposal, timer = view["active"], view["proposal"], Clock.of(view)
    fields: Json = {"proposal": None} if proposal and active in (None, proposal["side"]) else {}
    if timer and active:
        fields |= timer.started(loaded.session, loaded.stored.seat(active).user_id).as_field()
    elif timer:
        fields |= timer.stopped().as_field()
    return fields


def _set_alarm(session: Session, game: StoredGame) -> None:
    timer = Clock.of(game.view)
    if timer and timer.deadline:
        schedule(session, clock.JOB, key=game.id, due_at=timer.deadline - timer.warning)
    else:
        cancel(session, clock.JOB, game.id)


def _call_next_player(session: Session, game: StoredGame, member: Member, change: Change) -> None:
    earlier = checkpoints.kept(session, game)
    checkpoints.keep(session, game, earlier)
    if game.seat(game.view["active"]).computer:
        schedule(session, COMPUTER_JOB, key=game.id)
    announcements.tell_turn(session, game, member, change, earlier[0].revision if earlier else None)


def _first_attempt(
    session: Session, game: StoredGame, member: Member, idempotency: Idempotency
) -> Revision | None:
    asked = {"game": game.id, "user": member.id, "key": idempotency.key}
    number = session.connection().scalar(_USED_FOR, asked)
    first = None if number is None else session.get_one(Revision, (game.id, number))
    if first and first.request_digest != idempotency.request_digest:
        detail = "This Idempotency-Key has been used for a different order."
        raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, detail)
    return first
