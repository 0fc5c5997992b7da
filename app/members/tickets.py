"""Links that work once, and only for a while: invitations and password resets."""

from datetime import timedelta
from enum import StrEnum
from http import HTTPStatus
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from app.members.models import Ticket
from app.platform.database import now
from app.platform.keys import digest, new_secret
from app.platform.problems import Problem


class Purpose(StrEnum):
    INVITATION = "invitation"
    FIRST_ADMIN = "first_admin"
    RESET = "reset"


_PAGES = {
    Purpose.INVITATION: "/signup?invitation=",
    Purpose.FIRST_ADMIN: "/setup?invitation=",
    Purpose.RESET: "/reset?key=",
}


class Issued(NamedTuple):
    """The `key`, with which the link's `path` ends, is not stored."""

    ticket: Ticket
    key: str
    path: str


def issue(
    session: Session, purpose: Purpose, user_id: int | None, lifetime: timedelta, note: str = ""
) -> Issued:
    session.execute(delete(Ticket).where(Ticket.purpose == purpose, Ticket.expires_at <= now()))
    key, expiry = new_secret(), now() + lifetime
    ticket = Ticket(
        digest=digest(key), purpose=purpose, user_id=user_id, note=note, expires_at=expiry
    )
    session.add(ticket)
    session.flush()
    return Issued(ticket, key, _PAGES[purpose] + key)


def live(*purposes: Purpose) -> ColumnElement[bool]:
    return Ticket.purpose.in_(purposes) & (Ticket.expires_at > now())


def find(session: Session, key: str, *purposes: Purpose) -> Ticket:
    ticket = session.scalar(select(Ticket).where(Ticket.digest == digest(key), live(*purposes)))
    if ticket is None:
        raise _spent()
    return ticket


def use(session: Session, ticket: Ticket) -> None:
    """Of several who use a ticket at once, one succeeds.

    An invitation is used up alone. Any other ticket takes those for the same thing with it.
    """
    alike = (Ticket.purpose == ticket.purpose) & (Ticket.user_id == ticket.user_id)
    chosen = Ticket.id == ticket.id if ticket.purpose == Purpose.INVITATION else alike
    if ticket.id not in session.scalars(delete(Ticket).where(chosen).returning(Ticket.id)).all():
        raise _spent()


def withdraw(session: Session, ticket_id: str, purpose: Purpose) -> bool:
    """Says whether there was such a ticket."""
    chosen = delete(Ticket).where(Ticket.id == ticket_id, Ticket.purpose == purpose)
    return session.scalar(chosen.returning(Ticket.id)) is not None


def void(session: Session, user_id: int | None, *purposes: Purpose) -> None:
    session.execute(delete(Ticket).where(Ticket.user_id == user_id, Ticket.purpose.in_(purposes)))


def _spent() -> Problem:
    detail = "This link has been used, has expired, or is incomplete. Ask for a new one."
    return Problem(HTTPStatus.FORBIDDEN, detail)
