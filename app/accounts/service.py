"""Signing up and in. Passwords are hashed outside any transaction, since Argon2 is slow."""

import hashlib
import secrets
from datetime import timedelta
from enum import StrEnum
from http import HTTPStatus

from sqlalchemy import delete, or_, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.accounts import passwords
from app.accounts.models import Token, User
from app.accounts.schemas import Credentials, Member, NewUser, name_key
from app.database import Database, now
from app.problems import Problem


class TokenKind(StrEnum):
    API = "api"
    SESSION = "session"


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def find_user(session: Session, name: str) -> User | None:
    return session.scalar(select(User).where(User.name_key == name_key(name)))


def sign_up(database: Database, new: NewUser) -> Member:
    user = User(
        name=new.name,
        name_key=name_key(new.name),
        password_hash=passwords.hashed(new.password),
        email=new.email,
    )
    try:
        with database.writing() as session:
            session.add(user)
    except IntegrityError as error:
        raise Problem(HTTPStatus.CONFLICT, f"The name {new.name} is taken.") from error
    return Member(id=user.id, name=user.name)


def authenticate(database: Database, credentials: Credentials) -> Member:
    with database.reading() as session:
        user = find_user(session, credentials.name)
    matches = passwords.matches(credentials.password, user.password_hash if user else "")
    if user is None or not matches:
        raise Problem(HTTPStatus.UNAUTHORIZED, "The name or the password is wrong.")
    return Member(id=user.id, name=user.name)


def issue_token(
    database: Database, member: Member, kind: TokenKind, lifetime: timedelta | None = None
) -> str:
    token, expiry = new_secret(), now() + lifetime if lifetime else None
    with database.writing() as session:
        session.add(Token(digest=_digest(token), user_id=member.id, kind=kind, expires_at=expiry))
    return token


def revoke_token(database: Database, token: str) -> None:
    with database.writing() as session:
        session.execute(delete(Token).where(Token.digest == _digest(token)))


def token_holder(database: Database, token: str, kind: TokenKind) -> Member | None:
    query = (
        select(User.id, User.name, User.admin)
        .join(Token)
        .where(Token.digest == _digest(token), Token.kind == kind)
        .where(or_(Token.expires_at.is_(None), Token.expires_at > now()))
    )
    with database.reading() as session:
        row = session.execute(query).first()
    return Member(id=row.id, name=row.name, admin=row.admin) if row else None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
