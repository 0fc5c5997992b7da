"""Lists of games."""

from sqlalchemy import Select, case, exists, select
from sqlalchemy.orm import Session, undefer

from app.accounts.schemas import Member
from app.games.access import sides_of
from app.games.models import GameStatus, Seat, StoredGame
from rules.core.data import Json

PAGE_SIZE = 50


def own_games(session: Session, member: Member, offset: int, limit: int = PAGE_SIZE) -> Json:
    """Those that wait for the member come first, and finished ones last."""
    offered = Seat.successor_id == member.id
    seated = (Seat.user_id == member.id) | offered
    wanted = (Seat.side == StoredGame.active) | ~Seat.joined | offered
    waits_for_member = exists().where(Seat.game_id == StoredGame.id, seated, wanted)
    urgency = case((StoredGame.status == GameStatus.FINISHED, 2), (waits_for_member, 0), else_=1)
    query = select(StoredGame).where(StoredGame.id.in_(select(Seat.game_id).where(seated)))
    return _page(session, query.order_by(urgency), member, offset, limit)


def open_games(session: Session, viewer: Member | None, offset: int) -> Json:
    """Public games with a seat that anyone may take."""
    free_seat = exists().where(Seat.game_id == StoredGame.id, Seat.user_id.is_(None))
    query = select(StoredGame).where(
        StoredGame.status == GameStatus.OPEN, ~StoredGame.private, free_seat
    )
    return _page(session, query, viewer, offset, PAGE_SIZE)


def _page(
    session: Session, query: Select[StoredGame], viewer: Member | None, offset: int, limit: int
) -> Json:
    query = query.order_by(StoredGame.updated_at.desc(), StoredGame.id)
    query = query.options(undefer(StoredGame.summary)).offset(offset).limit(limit + 1)
    games = session.scalars(query).all()
    return {
        "games": [_summary(game, viewer) for game in games[:limit]],
        "next": offset + limit if len(games) > limit else None,
    }


def _summary(game: StoredGame, viewer: Member | None) -> Json:
    sides = sides_of(game, viewer)
    return {
        **game.summary,
        "you": sides,
        "your_turn": game.active in sides,
        "updated_at": game.updated_at.isoformat(),
    }
