"""Finding a member, by name or by token."""

from enum import StrEnum

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from app.accounts.keys import digest
from app.accounts.models import Token, User
from app.accounts.schemas import Member, name_key
from app.database import Database, now


class TokenKind(StrEnum):
    API = "api"
    SESSION = "session"


def find_user(session: Session, name: str) -> User | None:
    return session.scalar(select(User).where(User.name_key == name_key(name)))


def token_holder(database: Database, token: str, kind: TokenKind) -> Member | None:
    query = (
        select(User.id, User.name, User.admin)
        .join(Token)
        .where(Token.digest == digest(token), Token.kind == kind)
        .where(or_(Token.expires_at.is_(None), Token.expires_at > now()))
    )
    with database.reading() as session:
        row = session.execute(query).first()
    return Member(id=row.id, name=row.name, admin=row.admin) if row else None
