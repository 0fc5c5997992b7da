from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.platform.database import StoredRow


class Holiday(StoredRow):
    __tablename__ = "holidays"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    starts_at: Mapped[datetime] = mapped_column(primary_key=True)
    ends_at: Mapped[datetime]


class Deadline(StoredRow):
    """That of each running clock, for queries."""

    __tablename__ = "deadlines"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    due_at: Mapped[datetime] = mapped_column(index=True)


class Heartbeat(StoredRow):
    """One row: the last moment at which any of the club's servers is known to have run."""

    __tablename__ = "heartbeat"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    seen_at: Mapped[datetime]
