"""That a club gets its first admin, and does not lose its last."""

from datetime import timedelta
from http import HTTPStatus

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.members import tickets
from app.members.models import User
from app.members.schemas import Member
from app.members.tickets import Purpose
from app.platform.database import Database
from app.platform.problems import Problem

FIRST_LINK_LIFETIME = timedelta(days=7)

_SERVING = select(User.id).where(User.admin, User.suspended_at.is_(None))


def first_admin_link(database: Database) -> str | None:
    """The path of a new link, if there is no admin. Each server may print its own."""
    with database.writing() as session:
        if session.scalar(_SERVING.limit(1)) is not None:
            return None
        return tickets.issue(session, Purpose.FIRST_ADMIN, None, FIRST_LINK_LIFETIME).path


def become_first_admin(database: Database, member: Member, invitation: str) -> None:
    with database.writing() as session:
        tickets.use(session, tickets.find(session, invitation, Purpose.FIRST_ADMIN))
        promote(session, session.get_one(User, member.id))


def promote(session: Session, user: User) -> None:
    user.admin = True
    tickets.void(session, None, Purpose.FIRST_ADMIN)


def require_another_admin(session: Session, user_id: int) -> None:
    """For an admin it locks every admin's row, so that no two step down trusting to each other."""
    is_admin = select(User.admin).where(User.id == user_id)
    # Asked again under the member's own lock, in case they have just been made one.
    if not any(map(session.scalar, (is_admin, is_admin.with_for_update(key_share=True)))):
        return
    serving = session.scalars(_SERVING.order_by(User.id).with_for_update(key_share=True)).all()
    if list(serving) == [user_id]:
        detail = "The club would have no admin left. Make another member an admin first."
        raise Problem(HTTPStatus.CONFLICT, detail)
