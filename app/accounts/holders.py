"""Whose token this is. Every request asks, so the query is built once."""

from sqlalchemy import bindparam, or_, select

from app.accounts.keys import digest
from app.accounts.models import Token, User
from app.accounts.schemas import Member
from app.accounts.service import TokenKind
from app.database import Database, now
from rules.core.data import Json


def shown(token: str, kind: TokenKind) -> Json:
    """The parameters of `HOLDER_ID`."""
    return {"digest": digest(token), "kind": kind.value, "now": now()}


HOLDER_ID = (
    select(Token.user_id)
    .where(Token.digest == bindparam("digest"), Token.kind == bindparam("kind"))
    .where(or_(Token.expires_at.is_(None), Token.expires_at > bindparam("now")))
    .scalar_subquery()
)
_HOLDER = select(User.id, User.name, User.admin).where(User.id == HOLDER_ID)


async def token_holder(database: Database, token: str, kind: TokenKind) -> Member | None:
    row = await database.glance(_HOLDER, shown(token, kind))
    return Member(id=row.id, name=row.name, admin=row.admin) if row else None
