"""The list in which an admin finds a game to rule on."""

from sqlalchemy import select
from sqlalchemy.orm import undefer

from app.accounts.models import User
from app.accounts.schemas import Member
from app.admin.members import PAGE_SIZE, named_like
from app.admin.schemas import ManagedGame, ManagedGameList
from app.database import Database
from app.games.access import sides_of
from app.games.models import GameStatus, Seat, StoredGame


def list_games(
    database: Database, admin: Member, search: str, status: GameStatus | None, offset: int
) -> ManagedGameList:
    """Private games are listed too."""
    query = select(StoredGame).order_by(StoredGame.updated_at.desc(), StoredGame.id)
    if search:
        seated = select(Seat.game_id).join(User, Seat.user).where(named_like(search))
        query = query.where(StoredGame.id.in_(seated))
    if status:
        query = query.where(StoredGame.status == status)
    query = query.options(undefer(StoredGame.summary)).offset(offset).limit(PAGE_SIZE + 1)
    with database.reading() as session:
        games = [
            ManagedGame(**game.summary, you=sides_of(game, admin), updated_at=game.updated_at)
            for game in session.scalars(query)
        ]
    following = offset + PAGE_SIZE if len(games) > PAGE_SIZE else None
    return ManagedGameList(games=games[:PAGE_SIZE], next=following)
