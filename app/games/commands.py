"""Giving an order, undoing one, and resigning."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Literal

from sqlalchemy import bindparam, insert, select

from app.accounts.schemas import Member
from app.games.access import (
    is_named,
    own_side,
    require_revision,
    require_turn,
)
from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import GameStatus, StoredGame, UndoPoint
from app.problems import Problem
from rules.core.events import Event
from rules.core.orders import Order, Undo
from rules.core.refusal import CoreRule, Refusal
from rules.core.state import Result
from rules.core.units import Side

_KEEP_FOR_UNDO = insert(UndoPoint).from_select(
    ["game_id", "revision", "state"],
    select(StoredGame.id, StoredGame.revision + 1, StoredGame.state).where(
        StoredGame.id == bindparam("game")
    ),
)


class Undone(Event):
    type: Literal["undo"] = "undo"
    undoes: int
    """The revision whose order, and whose events, no longer count."""


def require_undoable(game: StoredGame) -> None:
    if not game.view["undoable"]:
        raise Refusal(
            CoreRule.SEQUENCE,
            "There is nothing to undo: an undo never goes back past a die roll, "
            "the opponent's standing orders, or a hand-over",
        )


@dataclass(frozen=True)
class GiveOrder:
    revision: int
    order: Order

    def admit(self, game: StoredGame, member: Member) -> Side:
        return own_side(game, member)

    def perform(self, loaded: LoadedGame, member: Member, side: Side) -> Change:
        stored, order = loaded.stored, self.order
        require_revision(stored, self.revision)
        require_turn(stored, side)
        if isinstance(order, Undo):
            return self._undo(loaded, side)

        outcome = loaded.load().apply(side, order, loaded.dice, loaded.secrets)
        if outcome.undoable:
            loaded.session.connection().execute(_KEEP_FOR_UNDO, {"game": stored.id})
        return Change(
            order=order.model_dump(mode="json", exclude_none=True),
            side=side,
            events=outcome.events,
            game=outcome.game,
            rolls=loaded.dice.rolls,
            undoable=outcome.undoable,
            is_order=True,
        )

    def _undo(self, loaded: LoadedGame, side: Side) -> Change:
        require_undoable(loaded.stored)
        query = select(UndoPoint).where(UndoPoint.game_id == loaded.stored.id)
        last, *earlier = loaded.session.scalars(query.order_by(UndoPoint.revision.desc()).limit(2))
        loaded.session.delete(last)
        text = f"The {side.label} side took back an order."
        return Change(
            order=Undo().model_dump(),
            side=side,
            events=[Undone(text=text, side=side, undoes=last.revision)],
            game=loaded.load(last.state),
            undoable=bool(earlier),
            is_order=True,
        )


@dataclass(frozen=True)
class Resign:
    """Before a game has begun, this withdraws or declines it. It never runs the rules."""

    side: Side | None

    def admit(self, game: StoredGame, member: Member) -> Side:
        if game.status == GameStatus.OPEN and is_named(game, member):
            return next(Side(seat.side) for seat in game.seats if seat.user_id == member.id)
        return own_side(game, member, self.side)

    def perform(self, loaded: LoadedGame, member: Member, side: Side) -> Change:
        if loaded.stored.status == GameStatus.FINISHED:
            raise Problem(HTTPStatus.CONFLICT, "The game is already over.")
        if loaded.stored.status == GameStatus.OPEN:
            result = Result(winner=None, reason=f"{member.name} called the game off.")
        else:
            result = Result(winner=side.enemy, reason=f"The {side.label} side resigned.")
        return Change.ending("resign", side, result)
