"""Games with their history, dice and clocks, and the queue of background jobs."""

from alembic import op
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    String,
    Text,
    UniqueConstraint,
)

revision = "0002"
down_revision = "0001"

Time = DateTime(timezone=True)


def upgrade() -> None:
    _create_games()
    _create_history()
    _create_background()


def _create_games() -> None:
    op.create_table(
        "scenario_versions",
        Column("digest", String, primary_key=True),
        Column("document", Text, nullable=False),
    )
    op.create_table(
        "games",
        Column("id", String, primary_key=True),
        Column("scenario_digest", String, ForeignKey("scenario_versions.digest"), nullable=False),
        Column("private", Boolean, nullable=False),
        Column("rated", Boolean, nullable=False),
        Column("invitation", String),
        Column("revision", Integer, nullable=False),
        Column("status", String, nullable=False),
        Column("active", String),
        Column("winner", String),
        Column("deadline", Time, index=True),
        Column("rolls_made", Integer, nullable=False),
        Column("created_at", Time, nullable=False),
        Column("updated_at", Time, nullable=False),
        Column("started_at", Time),
        Column("finished_at", Time, index=True),
        Column("summary", JSON, nullable=False),
        Column("state_format", Integer, nullable=False),
        Column("state", JSON, nullable=False),
        Column("view", JSON, nullable=False),
        Index(None, "status", "updated_at"),
    )
    op.create_table(
        "seats",
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("side", String, primary_key=True),
        Column("user_id", Integer, ForeignKey("users.id"), index=True),
        Column("starter_id", Integer, ForeignKey("users.id"), index=True),
        Column("successor_id", Integer, ForeignKey("users.id"), index=True),
        Column("joined", Boolean, nullable=False),
        Column("computer", Boolean, nullable=False),
        Column("standing_orders", JSON, nullable=False),
    )
    op.create_table(
        "dice_epochs",
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("first_roll", Integer, nullable=False),
        Column("commitment", String, nullable=False),
        Column("secret", String),
        Column("salts", JSON, nullable=False),
    )


def _create_history() -> None:
    op.create_table(
        "revisions",
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("side", String),
        Column("user_id", Integer, ForeignKey("users.id")),
        Column("last_seq", Integer, nullable=False),
        Column("idempotency_key", String),
        Column("request_digest", String),
        Column("created_at", Time, nullable=False),
        Column("order_given", JSON, nullable=False),
        Column("rolls", JSON, nullable=False),
        Column("events", JSON, nullable=False),
        Column("changes", JSON, nullable=False),
        UniqueConstraint("game_id", "user_id", "idempotency_key"),
        Index(None, "game_id", "last_seq"),
    )
    op.create_table(
        "undo_points",
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("revision", Integer, primary_key=True),
        Column("state", JSON, nullable=False),
    )
    op.create_table(
        "checkpoints",
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("revision", Integer, primary_key=True),
        Column("side", String, nullable=False),
        Column("title", String, nullable=False),
        Column("state", JSON, nullable=False),
    )


def _create_background() -> None:
    op.create_table(
        "jobs",
        Column("kind", String, primary_key=True),
        Column("key", String, primary_key=True),
        Column("payload", JSON, nullable=False),
        Column("due_at", Time, nullable=False),
        Column("lease", String),
        Column("failures", Integer, nullable=False),
        Index(None, "kind", "due_at"),
    )
    op.create_table(
        "holidays",
        Column("user_id", Integer, ForeignKey("users.id"), primary_key=True),
        Column("starts_at", Time, primary_key=True),
        Column("ends_at", Time, nullable=False),
    )
    op.create_table(
        "heartbeat",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("seen_at", Time, nullable=False),
    )
