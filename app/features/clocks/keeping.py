"""Setting a match's clock, and with it the deadline that lists sort by, and the alarm."""

from datetime import datetime

from sqlalchemy import delete, insert
from sqlalchemy.orm import Session

from app.features.clocks import alarms
from app.features.clocks.clock import CLOCK, Clock, current_holiday
from app.features.clocks.models import Deadline
from app.members.schemas import Member
from app.platform.jobs.queue import cancel, schedule
from app.record.change import Change
from app.record.facts import Ended, Fact, HandedOver, SeatChanged
from app.record.match import Match
from app.record.transaction import record
from rules.core.data import Json
from rules.core.units import Side


def restart(session: Session, fact: HandedOver) -> None:
    if clock := CLOCK.of(fact.match):
        _attach(session, fact, clock.started(_away_until(session, fact.match, fact.side)))


def follow_successor(session: Session, fact: SeatChanged) -> None:
    if (clock := CLOCK.of(fact.match)) and fact.side is fact.match.active:
        _attach(session, fact, clock.paused(_away_until(session, fact.match, fact.side)))


def stop(session: Session, fact: Ended) -> None:
    if clock := CLOCK.of(fact.match):
        _attach(session, fact, clock.stopped())


def adjust(session: Session, match: Match, actor: Member, clock: Clock, event: Json) -> None:
    """In a revision of its own, whose event says why."""
    change = Change.aside(CLOCK.put(match, clock), event["type"], None, event)
    record(session, match, actor, change)
    _watch(session, match, clock)


def _away_until(session: Session, match: Match, side: Side) -> datetime | None:
    holiday = current_holiday(session, match.seats[side].user_id)
    return holiday.ends_at if holiday else None


def _attach(session: Session, fact: Fact, clock: Clock) -> None:
    _watch(session, fact.match, clock)
    fact.attach(CLOCK, clock)


def _watch(session: Session, before: Match, clock: Clock) -> None:
    """A clock that is as it was keeps its alarm, so that nobody is told the same thing twice."""
    if clock == CLOCK.of(before):
        return
    session.execute(delete(Deadline).where(Deadline.game_id == before.id))
    if clock.deadline:
        session.execute(insert(Deadline).values(game_id=before.id, due_at=clock.deadline))
        schedule(session, alarms.JOB, key=before.id, due_at=clock.deadline - clock.warning)
    else:
        cancel(session, alarms.JOB, before.id)
