"""Who may create an account, and creating one."""

from http import HTTPStatus

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.accounts import admins, passwords, tickets
from app.accounts.models import Ticket, User
from app.accounts.schemas import NewUser, name_key
from app.accounts.tickets import Purpose
from app.club import Club
from app.notices import channels
from app.problems import Problem
from app.settings import SignUp
from app.site.rates import Rate


def admission(club: Club, invitation: str | None) -> Ticket | None:
    """The ticket that a newcomer would use up, if any. Raises a Problem if they may not join."""
    ticket, mode = None, club.settings.sign_up
    if invitation:
        with club.database.reading() as session:
            ticket = tickets.find(session, invitation, Purpose.INVITATION, Purpose.FIRST_ADMIN)
    if mode is SignUp.CLOSED and not (ticket and ticket.purpose == Purpose.FIRST_ADMIN):
        raise Problem(HTTPStatus.FORBIDDEN, "This club takes no new members.")
    if mode is SignUp.INVITATION and not ticket:
        detail = "This club takes new members by invitation. Ask one of its admins for a link."
        raise Problem(HTTPStatus.FORBIDDEN, detail)
    return ticket


def sign_up(club: Club, new: NewUser, address: str) -> User:
    club.rates.spend(Rate.SIGN_UP, address)
    ticket = admission(club, new.invitation)
    password_hash = passwords.hashed(new.password)
    with club.database.writing() as session:
        if ticket:
            tickets.use(session, ticket)
        user = add_user(session, new, password_hash)
        if ticket and ticket.purpose == Purpose.FIRST_ADMIN:
            admins.promote(session, user)
    return user


def add_user(session: Session, new: NewUser, password_hash: str) -> User:
    user = User(password_hash=password_hash, email=new.email)
    give_name(session, user, new.name)
    channels.follow_address(session, user)
    return user


def give_name(session: Session, user: User, name: str) -> None:
    user.name, user.name_key = name, name_key(name)
    session.add(user)
    try:
        session.flush()
    except IntegrityError as error:
        raise Problem(HTTPStatus.CONFLICT, f"The name {name} is taken.") from error
