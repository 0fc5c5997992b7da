from datetime import datetime
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.accounts.models import User
from app.database import StoredRow, now
from rules.core.data import Json


class GameStatus(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"


class Seat(StoredRow):
    """A named opponent has a `user` before they have `joined`. The computer has none.

    A seat can be handed on to a `successor`, but its result counts for its starter.
    """

    __tablename__ = "seats"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    side: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"), index=True)
    starter_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"), index=True)
    successor_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"), index=True)
    joined: Mapped[bool]
    computer: Mapped[bool] = mapped_column(default=False)
    standing_orders: Mapped[Json] = mapped_column(default=dict)

    user: Mapped[User | None] = relationship(foreign_keys=user_id)
    successor: Mapped[User | None] = relationship(foreign_keys=successor_id)

    def reserve(self, user: User) -> None:
        # The id is set too, so that it is right before the session is flushed.
        self.user, self.user_id = user, user.id

    def sit(self, user: User) -> None:
        self.reserve(user)
        self.offer(None)
        self.joined = True

    def offer(self, user: User | None) -> None:
        self.successor, self.successor_id = user, user.id if user else None


class DiceEpoch(StoredRow):
    """The secret and salts behind every roll from `first_roll` until the next epoch.

    An imported game's earlier epochs have no secret if the export withheld it.
    """

    __tablename__ = "dice_epochs"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    first_roll: Mapped[int]
    commitment: Mapped[str]
    secret: Mapped[str | None]
    salts: Mapped[list[str]] = mapped_column(JSON)


class StoredGame(StoredRow):
    """`state` is for the rules. `view` is what everyone may see, and is read without them.

    `summary` and the plain columns repeat parts of the view, for lists and queries.
    """

    __tablename__ = "games"
    __table_args__ = (Index(None, "status", "updated_at"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    scenario_digest: Mapped[str] = mapped_column(ForeignKey("scenario_versions.digest"))
    private: Mapped[bool]
    rated: Mapped[bool]
    invitation: Mapped[str | None]
    revision: Mapped[int]
    status: Mapped[str]
    active: Mapped[str | None]
    winner: Mapped[str | None]
    deadline: Mapped[datetime | None] = mapped_column(index=True)
    summary: Mapped[Json] = mapped_column(deferred=True)
    state_format: Mapped[int]
    state: Mapped[Json] = mapped_column(deferred=True)
    view: Mapped[Json] = mapped_column(deferred=True)
    rolls_made: Mapped[int] = mapped_column(default=0)
    """Outside the state, so that no undo can make a roll's number come up twice."""
    created_at: Mapped[datetime] = mapped_column(default=now)
    updated_at: Mapped[datetime] = mapped_column(default=now)
    started_at: Mapped[datetime | None]
    """Stays empty in a game that was called off, which so has no result to count."""
    finished_at: Mapped[datetime | None] = mapped_column(index=True)

    seats: Mapped[list[Seat]] = relationship(lazy="selectin", order_by=Seat.side)
    epochs: Mapped[list[DiceEpoch]] = relationship(order_by=DiceEpoch.number)

    @property
    def free_seat(self) -> Seat:
        """The seat that an open game waits to fill."""
        return next(seat for seat in self.seats if not seat.joined)

    @property
    def has_begun(self) -> bool:
        """False for a game that is open, or was called off."""
        return all(seat.joined for seat in self.seats)

    @property
    def is_solitaire(self) -> bool:
        """Whether one member plays alone: in both seats, or against the computer."""
        first, second = self.seats
        return first.computer or second.computer or first.user_id == second.user_id

    def seat(self, side: str) -> Seat:
        return next(seat for seat in self.seats if seat.side == side)


class Revision(StoredRow):
    """One change to a game: an order, or something like a join or a resignation.

    `changes` is what it changed in the public view, and `last_seq` the length of the log after it.
    """

    __tablename__ = "revisions"
    __table_args__ = (
        UniqueConstraint("game_id", "user_id", "idempotency_key"),
        Index(None, "game_id", "last_seq"),
    )

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    side: Mapped[str | None]
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    order: Mapped[Json] = mapped_column("order_given")
    rolls: Mapped[list[Json]] = mapped_column(JSON)
    events: Mapped[list[Json]] = mapped_column(JSON)
    changes: Mapped[Json]
    last_seq: Mapped[int]
    idempotency_key: Mapped[str | None]
    request_digest: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)


class UndoPoint(StoredRow):
    """The state before a revision. It is deleted as soon as that can no longer be undone."""

    __tablename__ = "undo_points"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True)
    state: Mapped[Json]


class Checkpoint(StoredRow):
    """The state as `side` was handed it. The last few are kept, for take-backs and rewinds."""

    __tablename__ = "checkpoints"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True)
    side: Mapped[str]
    title: Mapped[str]
    state: Mapped[Json] = mapped_column(deferred=True)
