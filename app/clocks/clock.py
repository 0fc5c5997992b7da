"""A game's clock, which is part of its view. It starts afresh at each hand-over."""

from datetime import datetime, timedelta
from typing import Self

from pydantic import Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.clocks.models import Holiday
from app.database import now
from rules.core.data import Data, Json

JOB = "clock"
_LONGEST_WARNING = timedelta(days=1)


class Clock(Data):
    days_per_turn: int
    deadline: datetime | None = Field(None, description="For the side on turn. It counts a pause.")
    paused_until: datetime | None = Field(None, description="The end of that player's holiday.")

    @classmethod
    def of(cls, view: Json) -> Self | None:
        return cls.model_validate(view["clock"]) if view["clock"] else None

    @property
    def has_run_out(self) -> bool:
        return self.deadline is not None and self.deadline <= now()

    @property
    def warning(self) -> timedelta:
        """The time left at which a player is told that the clock is low."""
        return min(timedelta(days=self.days_per_turn) / 4, _LONGEST_WARNING)

    def started(self, session: Session, user_id: int | None) -> "Clock":
        """A full turn's time for this member, counted from the end of any holiday."""
        holiday = current_holiday(session, user_id) if user_id else None
        start = holiday.ends_at if holiday else now()
        return Clock(
            days_per_turn=self.days_per_turn,
            deadline=start + timedelta(days=self.days_per_turn),
            paused_until=start if holiday else None,
        )

    def stopped(self) -> "Clock":
        return Clock(days_per_turn=self.days_per_turn)

    def paused(self, until: datetime | None) -> "Clock":
        """The time that is left runs from `until`, or from now. Time that has run out stays so."""
        if self.deadline is None or self.has_run_out:
            return self
        moment = now()
        left = self.deadline - max(moment, self.paused_until or moment)
        return self.model_copy(update={"deadline": (until or moment) + left, "paused_until": until})

    def extended(self, extra: timedelta) -> "Clock":
        return self.model_copy(update={"deadline": self.deadline and self.deadline + extra})

    def as_field(self) -> Json:
        return {"clock": self.model_dump(mode="json")}


def current_holiday(session: Session, user_id: int) -> Holiday | None:
    query = select(Holiday).where(Holiday.user_id == user_id, Holiday.ends_at > now())
    return session.scalar(query)


def in_words(span: timedelta) -> str:
    """A length of time, roughly.

    >>> [in_words(timedelta(minutes=x)) for x in (3, 61, 360, 1440, 4400)]
    ['3 minutes', '61 minutes', '6 hours', '24 hours', '3 days']
    """
    for unit in ("days", "hours"):
        if (count := span / timedelta(**{unit: 1})) >= 2:
            return f"{round(count)} {unit}"
    return f"{max(2, round(span / timedelta(minutes=1)))} minutes"
