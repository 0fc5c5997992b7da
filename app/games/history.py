"""A game's revisions: appending one, and reading them as a log or as a delta."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import set_committed_value

from app.accounts.schemas import Member
from app.clocks.clock import Clock
from app.database import now
from app.games import recent, views
from app.games.access import SERVER
from app.games.models import GameStatus, Revision, StoredGame
from rules.core import saving
from rules.core.data import Json
from rules.core.events import Event, GameEnded
from rules.core.game import Game
from rules.core.state import Result
from rules.core.units import Side
from rules.core.view import NO_DECISION, public_view

LONGEST_DELTA = 500
"""Revisions. A client that is further behind is better served by the whole view."""

_UPDATE = update(StoredGame).where(StoredGame.id == bindparam("game"))


@dataclass(frozen=True, kw_only=True)
class Change:
    """One step in a game's life. `game` is the new position, if the rules gave one.

    `result` ends the game from outside the rules, as a resignation does. `fields` are parts of the
    view that the server keeps, such as the clock. A change with neither `game` nor `result`
    leaves the board alone, and so leaves the last order as undoable as it was.
    """

    order: Json
    side: Side | None
    events: Sequence[Event]
    game: Game | None = None
    result: Result | None = None
    fields: Json = field(default_factory=dict)
    rolls: Sequence[Json] = ()
    undoable: bool = False
    restarts_turn: bool = False
    is_order: bool = False

    @classmethod
    def ending(cls, order: str, side: Side | None, result: Result) -> Self:
        ended = GameEnded(text=result.reason, side=side, winner=result.winner)
        return cls(order={"type": order}, side=side, events=[ended], result=result)


def next_view(game: StoredGame, change: Change) -> Json:
    view = game.view | change.fields
    if change.game or change.result:
        view |= _position_fields(game, change) | {"undoable": change.undoable}
    status = _status(view)
    if status is GameStatus.FINISHED:
        for seat in game.seats:
            seat.offer(None)
    # An order changes no seat and no dice epoch, and reading those would double its queries.
    if not change.is_order or status != game.status:
        view |= views.table_fields(game, status)
    return view | {
        "revision": game.revision + 1,
        "last_seq": view["last_seq"] + len(change.events),
    }


def append(
    session: Session, game: StoredGame, member: Member, change: Change, view: Json
) -> Revision:
    """Bring the game's row up to `view`, and add the revision that says what happened."""
    before = game.view
    _store(session, game, _columns(game, change, view))
    recent.remember(game, change.game)

    revision = Revision(
        game_id=game.id,
        number=game.revision,
        side=change.side,
        user_id=None if member is SERVER else member.id,
        order=change.order,
        rolls=list(change.rolls),
        events=[
            {"seq": seq, "revision": game.revision, **event.model_dump(mode="json")}
            for seq, event in enumerate(change.events, before["last_seq"] + 1)
        ],
        changes=views.difference(before if "revision" in before else {}, view),
        last_seq=view["last_seq"],
    )
    session.add(revision)
    return revision


def _columns(game: StoredGame, change: Change, view: Json) -> Json:
    moment, clock = now(), Clock.of(view)
    columns = {
        "revision": view["revision"],
        "status": view["status"],
        "active": view["active"],
        "winner": view["result"] and view["result"]["winner"],
        "deadline": clock.deadline if clock else None,
        "rolls_made": game.rolls_made,
        "updated_at": moment,
        "summary": views.summary(view),
        "view": view,
    }
    if view["result"] != game.view["result"]:
        columns["finished_at"] = moment if view["result"] else None
    if view["active"] and not game.started_at:
        columns["started_at"] = moment
    if change.game is not None:
        columns |= {"state": saving.save(change.game), "state_format": saving.FORMAT}
    return columns


def _store(session: Session, game: StoredGame, columns: Json) -> None:
    """An update goes round the ORM, whose look at each relationship would cost as much again."""
    if game in session:
        session.connection().execute(_UPDATE, columns | {"game": game.id})
        for name, value in columns.items():
            set_committed_value(game, name, value)
    else:
        for name, value in columns.items():
            setattr(game, name, value)
        session.add(game)
        session.flush()


def _position_fields(game: StoredGame, change: Change) -> Json:
    known = recent.recall(game)
    earlier = (known.game, known.view) if known and known.game else None
    fields = public_view(change.game, earlier) if change.game else {}
    if change.result:
        fields |= {**NO_DECISION, "result": change.result.model_dump(mode="json")}
    if result := fields.get("result"):
        fields["prompt"] = result["reason"]
    elif not fields["active"]:
        fields["prompt"] = "Waiting for an opponent to join."
    return fields


def _status(view: Json) -> GameStatus:
    if view["result"]:
        return GameStatus.FINISHED
    return GameStatus.PLAYING if view["active"] else GameStatus.OPEN


def revisions_after(session: Session, game: StoredGame, number: int) -> Sequence[Revision]:
    query = select(Revision).where(
        Revision.game_id == game.id, Revision.number > number, Revision.number <= game.revision
    )
    return session.scalars(query.order_by(Revision.number)).all()


def catch_up(session: Session, game: StoredGame, since: int) -> Json:
    """What has changed since a revision, or else the whole view, whose events are in the log."""
    if not 0 <= game.revision - since <= LONGEST_DELTA:
        return {**game.view, "full": True, "events": []}
    if since == game.revision:
        return views.difference(game.view, game.view) | views.delta(game.id, [])
    return views.delta(game.id, revisions_after(session, game, since))


def read_log(session: Session, game: StoredGame, after: int, limit: int) -> Json:
    query = (
        select(Revision.events)
        .where(Revision.game_id == game.id, Revision.last_seq > after)
        .order_by(Revision.last_seq)
    )
    events: list[Json] = []
    with session.execute(query.execution_options(yield_per=limit)) as rows:
        for (logged,) in rows:
            events += (event for event in logged if event["seq"] > after)
            if len(events) > limit:
                return {"events": events[:limit], "next": events[limit - 1]["seq"]}
    return {"events": events, "next": None}
