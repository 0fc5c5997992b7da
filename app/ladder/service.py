from http import HTTPStatus

from sqlalchemy import exists, select
from sqlalchemy.orm import Session, aliased, undefer

from app.accounts.models import User
from app.accounts.schemas import Member
from app.games.models import Seat, StoredGame
from app.ladder.elo import SETTLED_AFTER, Ratings, Record
from app.ladder.results import ratings
from app.ladder.schemas import GameResult, Ladder, Player, Profile, Rung
from app.problems import Problem
from rules.core.units import Side

PAGE_SIZE = 50


def ladder(session: Session, offset: int) -> Ladder:
    rungs = _rungs(session, ratings(session))
    end = offset + PAGE_SIZE
    return Ladder(members=rungs[offset:end], next=end if len(rungs) > end else None)


def profile(session: Session, user: User | None, viewer: Member | None, offset: int) -> Profile:
    if user is None or user.deleted_at:
        detail = "This member has left the club." if user else "There is no such member."
        raise Problem(HTTPStatus.NOT_FOUND, detail)
    rated = ratings(session)
    off_the_ladder = _rung(user.id, user.name, rated.records.get(user.id, Record()), None)
    rung = next((x for x in _rungs(session, rated) if x.id == user.id), off_the_ladder)
    results = _results(session, user, viewer, offset, rated)
    return Profile(
        **dict(rung),
        joined_at=user.created_at,
        results=results[:PAGE_SIZE],
        next=offset + PAGE_SIZE if len(results) > PAGE_SIZE else None,
    )


def _rungs(session: Session, rated: Ratings) -> list[Rung]:
    """Those who have a rated result and can still play. Equal ratings share a rank."""
    query = select(User.id, User.name).where(User.deleted_at.is_(None), User.suspended_at.is_(None))
    members = [(x, name) for x, name in session.execute(query) if x in rated.records]
    members.sort(key=lambda member: (-rated.records[member[0]].rating, member))
    ranks: dict[int, int] = {}
    rungs = []
    for place, (user_id, name) in enumerate(members, 1):
        record = rated.records[user_id]
        rungs.append(_rung(user_id, name, record, ranks.setdefault(round(record.rating), place)))
    return rungs


def _rung(user_id: int, name: str, record: Record, rank: int | None) -> Rung:
    return Rung(
        id=user_id,
        name=name,
        rank=rank,
        rating=round(record.rating),
        provisional=record.games < SETTLED_AFTER,
        wins=record.wins,
        draws=record.draws,
        losses=record.losses,
    )


def _results(
    session: Session, user: User, viewer: Member | None, offset: int, rated: Ratings
) -> list[GameResult]:
    """A page and one more, of the games that the member began against anyone but themselves."""
    own, other = aliased(Seat), aliased(Seat)
    visible = ~StoredGame.private
    if viewer:
        played = (Seat.user_id == viewer.id) | (Seat.starter_id == viewer.id)
        visible |= exists().where(Seat.game_id == StoredGame.id, played)
    query = (
        select(StoredGame, own.side, User)
        .join(own, (own.game_id == StoredGame.id) & (own.starter_id == user.id))
        .join(other, (other.game_id == StoredGame.id) & (other.side != own.side))
        .outerjoin(User, User.id == other.starter_id)
        .where(StoredGame.finished_at.is_not(None), visible)
        .where(other.starter_id.is_distinct_from(user.id))
        .options(undefer(StoredGame.summary))
        .order_by(StoredGame.finished_at.desc(), StoredGame.id)
    )
    rows = session.execute(query.offset(offset).limit(PAGE_SIZE + 1))
    return [_result(game, Side(side), opponent, rated) for game, side, opponent in rows]


def _result(game: StoredGame, side: Side, opponent: User | None, rated: Ratings) -> GameResult:
    gain = rated.axis_gains.get(game.id)
    return GameResult(
        game=game.id,
        game_title=game.summary["game_title"],
        title=game.summary["title"],
        private=game.private,
        side=side,
        opponent=Player(id=opponent.id, name=opponent.name) if opponent else None,
        outcome="draw" if game.winner is None else "win" if game.winner == side else "loss",
        reason=game.summary["result"]["reason"],
        rating_change=None if gain is None else round(gain if side is Side.AXIS else -gain),
        finished_at=game.finished_at or game.updated_at,
    )
