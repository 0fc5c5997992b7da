from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.members.models import User
from app.platform.database import StoredRow, now
from rules.core.data import Json


class Entry(StoredRow):
    __tablename__ = "entries"

    tournament_id: Mapped[str] = mapped_column(ForeignKey("tournaments.id"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    salt: Mapped[str]
    entered_at: Mapped[datetime] = mapped_column(default=now)

    user: Mapped[User] = relationship(lazy="joined", innerjoin=True)

    @property
    def can_play(self) -> bool:
        return not (self.user.deleted_at or self.user.suspended_at)


class Pairing(StoredRow):
    __tablename__ = "pairings"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    tournament_id: Mapped[str] = mapped_column(ForeignKey("tournaments.id"), index=True)


class StoredTournament(StoredRow):
    """Its standings, and whether it is over, are read from its games each time.

    `scenario` has the titles, sides and options of the kept copy, to be shown without the rules.
    """

    __tablename__ = "tournaments"

    id: Mapped[str] = mapped_column(primary_key=True)
    title: Mapped[str]
    organiser_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    scenario_digest: Mapped[str] = mapped_column(ForeignKey("scenario_versions.digest"))
    scenario: Mapped[Json]
    rated: Mapped[bool]
    days_per_turn: Mapped[int | None]
    places: Mapped[int]
    created_at: Mapped[datetime] = mapped_column(default=now)
    started_at: Mapped[datetime | None]

    organiser: Mapped[User] = relationship()
    entries: Mapped[list[Entry]] = relationship(
        order_by=Entry.entered_at, cascade="all, delete-orphan"
    )

    @property
    def field(self) -> list[Entry]:
        """Until the start, a member who cannot play holds no place."""
        return [entry for entry in self.entries if self.started_at or entry.can_play]
