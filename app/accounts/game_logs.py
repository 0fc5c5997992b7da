"""How a change to an account reaches the member's games."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.accounts.models import User
from app.accounts.schemas import Member
from app.games.access import sides_of
from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import GameStatus, Seat, StoredGame
from app.games.transaction import record
from rules.core.events import Event
from rules.core.state import Result


def lock_games(session: Session, user: User) -> Sequence[StoredGame]:
    """An order locks its game and then refers to its player, so a new name waits in that order."""
    seated = StoredGame.id.in_(select(Seat.game_id).where(Seat.user_id == user.id))
    query = select(StoredGame).where(seated).order_by(StoredGame.id)
    return session.scalars(query.with_for_update()).all()


def log_admin_act(session: Session, admin: Member, user: User, act: str, text: str) -> None:
    """In each of the member's unfinished games."""
    change = Change(order={"type": act}, side=None, events=[Event(type="admin", text=text)])
    for game in lock_games(session, user):
        if game.status != GameStatus.FINISHED:
            record(LoadedGame(session, game), admin, change)


def call_off_challenges(session: Session, admin: Member, user: User) -> None:
    """Nobody should begin a game against a member who cannot play it."""
    result = Result(winner=None, reason=f"The game was called off: {user.name} is suspended.")
    for game in lock_games(session, user):
        if game.status == GameStatus.OPEN and sides_of(game, Member.of(user)):
            record(LoadedGame(session, game), admin, Change.ending("call_off", None, result))
