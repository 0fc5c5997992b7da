"""A holiday pauses all of a member's clocks, and is paid for from a yearly allowance of days."""

from datetime import UTC, datetime, timedelta
from http import HTTPStatus

from pydantic import BaseModel, Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.accounts.models import User
from app.accounts.schemas import Member
from app.clocks.clock import Clock, current_holiday
from app.clocks.models import Holiday
from app.club import Club
from app.database import now
from app.games.access import own_side
from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import Seat, StoredGame
from app.games.transaction import record
from app.problems import Problem
from rules.core.events import Event
from rules.core.prose import counted

_DAY = timedelta(days=1)


class HolidayAccount(BaseModel):
    days_left: int = Field(description="Of this calendar year's allowance.")
    ends_at: datetime | None = Field(description="The end of the holiday that you are on.")


def holiday_account(club: Club, member: Member) -> HolidayAccount:
    with club.database.reading() as session:
        holiday = current_holiday(session, member.id)
        days_left = _days_left(session, member, club.settings.holiday_days)
        return HolidayAccount(days_left=days_left, ends_at=holiday.ends_at if holiday else None)


def begin_holiday(club: Club, member: Member, days: int) -> None:
    with club.database.writing() as session:
        session.get_one(User, member.id, with_for_update={"key_share": True})
        if current_holiday(session, member.id):
            raise Problem(HTTPStatus.CONFLICT, "You are on holiday already. End that one first.")
        left = _days_left(session, member, club.settings.holiday_days)
        if days > left:
            detail = f"You have {counted(left, 'day')} of holiday left this year."
            raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, detail)
        start = now()
        session.add(Holiday(user_id=member.id, starts_at=start, ends_at=start + days * _DAY))
        text = f"{member.name} began a holiday of {counted(days, 'day')}, which pauses their clock."
        _pause_clocks(session, member, start + days * _DAY, text)


def end_holiday(club: Club, member: Member) -> None:
    """Days that have not begun go back to the allowance."""
    with club.database.writing() as session:
        session.get_one(User, member.id, with_for_update={"key_share": True})
        holiday = current_holiday(session, member.id)
        if holiday is None:
            raise Problem(HTTPStatus.CONFLICT, "You are not on holiday.")
        holiday.ends_at = now()
        _pause_clocks(session, member, None, f"{member.name} is back from holiday.")


def _days_left(session: Session, member: Member, allowance: int) -> int:
    """A holiday counts in the year in which it begins, and a part of a day as a day."""
    new_year = datetime(now().year, 1, 1, tzinfo=UTC)
    query = select(Holiday).where(Holiday.user_id == member.id, Holiday.starts_at >= new_year)
    taken = sum(-((x.starts_at - x.ends_at) // _DAY) for x in session.scalars(query))
    return max(0, allowance - taken)


def _pause_clocks(session: Session, member: Member, until: datetime | None, text: str) -> None:
    timed = select(StoredGame).where(
        StoredGame.id.in_(select(Seat.game_id).where(Seat.user_id == member.id)),
        StoredGame.deadline.is_not(None),
    )
    for game in session.scalars(timed.order_by(StoredGame.id).with_for_update()).all():
        side, clock = own_side(game, member), Clock.model_validate(game.view["clock"])
        change = Change(
            order={"type": "holiday"},
            side=side,
            events=[Event(type="holiday", text=text, side=side)],
            fields=(clock.paused(until) if side == game.active else clock).as_field(),
        )
        record(LoadedGame(session, game), member, change)
