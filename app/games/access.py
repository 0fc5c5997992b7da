"""Who may see a game, and who sits where. Every route finds its game through `find_game`."""

import hmac
from http import HTTPStatus

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, joinedload
from sqlalchemy.orm.attributes import set_committed_value

from app.accounts.schemas import Member
from app.games import recent
from app.games.models import GameStatus, StoredGame
from app.problems import Problem
from rules.core.refusal import CoreRule
from rules.core.units import Side

SERVER = Member(id=0, name="The server", admin=True)
"""Who acts when no member does: for the computer, a tournament, an outage or a restore."""

_IS_WANTED = StoredGame.id == bindparam("id")
_LOCK = select(StoredGame.id).where(_IS_WANTED).with_for_update()
_WITH_SEATS = select(StoredGame).where(_IS_WANTED).options(joinedload(StoredGame.seats))
_NOT_PLAYING = {
    GameStatus.OPEN: "The game has not begun: it is waiting for an opponent.",
    GameStatus.FINISHED: "The game is over.",
}


def find_game(
    session: Session,
    game_id: str,
    viewer: Member | None,
    *,
    invitation: str | None = None,
    lock: bool = False,
) -> StoredGame:
    """To an outsider, a private game looks exactly like one that does not exist.

    An admin can watch any game, in order to rule on it.
    """
    game = _load(session, game_id, lock) if game_id.isalnum() else None
    if game and (not game.private or is_named(game, viewer) or is_invited(game, invitation)):
        return game
    if game and viewer and viewer.admin:
        return game
    raise Problem(HTTPStatus.NOT_FOUND, "There is no such game, or it is private.")


def _load(session: Session, game_id: str, lock: bool) -> StoredGame | None:
    if lock and session.get_bind().dialect.name != "sqlite":
        # A statement of its own, since one that waits for a lock would join stale seats.
        session.execute(_LOCK, {"id": game_id})
    game = session.scalars(_WITH_SEATS, {"id": game_id}).unique().one_or_none()
    if game and (known := recent.recall(game)):
        set_committed_value(game, "view", known.view)
    return game


def is_named(game: StoredGame, viewer: Member | None) -> bool:
    """Whether the viewer has a seat, or has been asked by name to take one."""
    return viewer is not None and any(viewer.id in (x.user_id, x.successor_id) for x in game.seats)


def is_invited(game: StoredGame, invitation: str | None) -> bool:
    if game.status != GameStatus.OPEN or not game.invitation or not invitation:
        return False
    return hmac.compare_digest(invitation.encode(), game.invitation.encode())


def sides_of(game: StoredGame, viewer: Member | None) -> list[Side]:
    user_id = viewer and viewer.id
    return [Side(x.side) for x in game.seats if user_id and x.joined and x.user_id == user_id]


def own_side(game: StoredGame, member: Member, wanted: Side | None = None) -> Side:
    """The member's side. In a hot-seat game that is the one wanted, or else the one on turn."""
    sides = sides_of(game, member)
    if not sides:
        raise Problem(HTTPStatus.FORBIDDEN, "You have no seat in this game.")
    if wanted and wanted not in sides:
        raise Problem(HTTPStatus.FORBIDDEN, f"The {wanted.label} seat is not yours.")
    return wanted or next((side for side in sides if side == game.active), sides[0])


def require_revision(game: StoredGame, revision: int) -> None:
    if revision != game.revision:
        raise Problem(
            HTTPStatus.CONFLICT,
            f"The order was made for revision {revision}, but the game is at {game.revision}. "
            "Look at the new position, and try again.",
            revision=game.revision,
        )


def require_playing(game: StoredGame) -> None:
    if game.status != GameStatus.PLAYING:
        raise Problem(HTTPStatus.CONFLICT, _NOT_PLAYING[GameStatus(game.status)])


def require_turn(game: StoredGame, side: Side) -> None:
    if game.status != GameStatus.PLAYING:
        detail = _NOT_PLAYING[GameStatus(game.status)]
    elif game.active != side:
        detail = f"It is not your turn: the {side.enemy.label} side must decide now."
    else:
        return
    raise Problem(HTTPStatus.FORBIDDEN, detail, rule=CoreRule.SEQUENCE)
