"""Lists of games. They read each game's `summary`, and never its view or state."""

from enum import StrEnum

from sqlalchemy import Select, case, exists, func, select
from sqlalchemy.orm import Session, undefer

from app.accounts.schemas import Member
from app.chat.service import unread_counts
from app.games.access import is_named, sides_of
from app.games.models import GameStatus, Seat, StoredGame
from rules.core.data import Json

PAGE_SIZE = 50


class Listing(StrEnum):
    OPEN = "open"
    LIVE = "live"
    FINISHED = "finished"


_PUBLIC = select(StoredGame.id).where(~StoredGame.private)
_ACTIVE = _PUBLIC.order_by(StoredGame.updated_at.desc())
_FREE_SEAT = exists().where(Seat.game_id == StoredGame.id, Seat.user_id.is_(None))
_WAS_PLAYED = StoredGame.finished_at.is_not(None) & StoredGame.started_at.is_not(None)
_LISTINGS = {
    Listing.OPEN: _ACTIVE.where(StoredGame.status == GameStatus.OPEN, _FREE_SEAT),
    Listing.LIVE: _ACTIVE.where(StoredGame.status == GameStatus.PLAYING),
    Listing.FINISHED: _PUBLIC.where(_WAS_PLAYED).order_by(StoredGame.finished_at.desc()),
}
"""Each walks an index in order, and so stops at the end of its page."""


def own_games(session: Session, member: Member, offset: int, limit: int = PAGE_SIZE) -> Json:
    """Invitations, the member's turns by deadline, games that wait for others, finished ones."""
    offered = Seat.successor_id == member.id
    seated = Seat.user_id == member.id
    # The member is tested in a CASE so that the seat is found by its game, and not by its member.
    invited = case((offered | (seated & ~Seat.joined), True), else_=False)
    on_turn = case((seated, Seat.side == StoredGame.active), else_=False)
    urgency = case(
        (StoredGame.status == GameStatus.FINISHED, 3),
        (exists().where(Seat.game_id == StoredGame.id, invited), 0),
        (exists().where(Seat.game_id == StoredGame.id, on_turn), 1),
        else_=2,
    )
    query = select(StoredGame.id).where(
        StoredGame.id.in_(select(Seat.game_id).where(seated | offered))
    )
    latest = func.coalesce(StoredGame.finished_at, StoredGame.updated_at).desc()
    query = query.order_by(urgency, StoredGame.deadline.nulls_last(), latest)
    return _page(session, query, member, offset, limit)


def public_games(
    session: Session, listing: Listing, viewer: Member | None, offset: int, limit: int = PAGE_SIZE
) -> Json:
    """The latest first. The open ones are those with a seat that anyone may take."""
    return _page(session, _LISTINGS[listing], viewer, offset, limit)


def _page(
    session: Session, query: Select[str], viewer: Member | None, offset: int, limit: int
) -> Json:
    """Only ids are sorted, and only one page's summaries are read."""
    ids = session.scalars(query.order_by(StoredGame.id).offset(offset).limit(limit + 1)).all()
    rows = select(StoredGame).where(StoredGame.id.in_(ids)).options(undefer(StoredGame.summary))
    games = {game.id: game for game in session.scalars(rows)}
    own = [game.id for game in games.values() if sides_of(game, viewer)]
    unread = unread_counts(session, viewer, own) if viewer and own else {}
    return {
        "games": [_summary(games[x], viewer, unread.get(x, 0)) for x in ids[:limit]],
        "next": offset + limit if len(ids) > limit else None,
    }


def _summary(game: StoredGame, viewer: Member | None, unread: int) -> Json:
    sides = sides_of(game, viewer)
    return {
        **game.summary,
        "you": sides,
        "your_turn": game.active in sides,
        "invited": not sides and game.status != GameStatus.FINISHED and is_named(game, viewer),
        "unread": unread,
        "updated_at": (game.finished_at or game.updated_at).isoformat(),
    }
