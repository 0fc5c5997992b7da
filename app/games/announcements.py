"""The notices that a change to a game gives cause for. They are made from stored rows alone."""

from collections import Counter

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.accounts.schemas import Member
from app.clocks.clock import Clock
from app.games.history import Change
from app.games.models import Revision, StoredGame
from app.notices.queue import Notice, Topic, notify
from rules.core.prose import counted
from rules.core.units import Side, Status

_BATTLE_EVENTS = ("combat", "fire")


def tell(
    session: Session, game: StoredGame, user_id: int | None, topic: Topic, subject: str, text: str
) -> None:
    """Nobody is told of a game that they play alone, since they are there to see it."""
    if user_id is None or game.is_solitaire:
        return
    subject = f"{subject}: {game.view['game_title']}, {game.view['title']}"
    notice = Notice(topic=topic, subject=subject, text=text, path=f"/games/{game.id}")
    notify(session, user_id, notice)


def tell_others(
    session: Session, game: StoredGame, actor: Member, topic: Topic, subject: str, text: str
) -> None:
    for seat in game.seats:
        if seat.user_id != actor.id:
            tell(session, game, seat.user_id, topic, subject, text)


def tell_result(session: Session, game: StoredGame, actor: Member) -> None:
    for seat in game.seats:
        if seat.user_id == actor.id:
            continue
        text = game.view["result"]["reason"]
        if game.has_begun:
            verb = "drew" if not game.winner else "won" if game.winner == seat.side else "lost"
            opponent = game.view["seats"][Side(seat.side).enemy]["name"]
            text = f"You {verb} against {opponent}. {text}"
        tell(session, game, seat.user_id, Topic.GAME_OVER, "Game over", text)


def tell_turn(
    session: Session, game: StoredGame, actor: Member, change: Change, since: int | None
) -> None:
    """`since` is the revision of the hand-over before this one."""
    view, side = game.view, Side(game.view["active"])
    user_id = game.seat(side).user_id
    if user_id == actor.id or game.is_solitaire:
        return
    lines = [
        f"It is your turn against {view['seats'][side.enemy]['name']}, "
        f"in turn {view['turn']} ({view['date']}).",
        change.events[0].text if change.restarts_turn else _fighting(session, game, side, since),
        view["prompt"],
        _time_allowed(clock) if (clock := Clock.of(view)) else "",
    ]
    tell(session, game, user_id, Topic.TURN, "Your turn", "\n".join(filter(None, lines)))


def _time_allowed(clock: Clock) -> str:
    start = " from the end of your holiday" if clock.paused_until else ""
    return f"You have {counted(clock.days_per_turn, 'day')}{start}."


def _fighting(session: Session, game: StoredGame, side: Side, since: int | None) -> str:
    if since is None:
        return ""
    query = select(Revision.events).where(Revision.game_id == game.id, Revision.number > since)
    events = [event for logged in session.scalars(query) for event in logged]
    battles = {event["revision"] for event in events if event["type"] in _BATTLE_EVENTS}
    struck = {unit for event in events if event["type"] == "loss" for unit in event["units"]}
    lost = Counter(
        unit["side"]
        for unit in game.view["units"]
        if unit["id"] in struck and unit["status"] == Status.ELIMINATED
    )
    if not battles and not lost:
        return ""
    return (
        f"After {counted(len(battles), 'battle')}, you have lost {counted(lost[side], 'unit')} "
        f"and your opponent {lost[side.enemy]}."
    )
