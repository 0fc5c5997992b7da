"""Chat, notes and tournaments."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, ForeignKey, Integer, String, Text

revision = "0004"
down_revision = "0003"

Time = DateTime(timezone=True)


def upgrade() -> None:
    _create_chat()
    _create_tournaments()


def _create_chat() -> None:
    op.create_table(
        "messages",
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("user_id", Integer, ForeignKey("users.id"), nullable=False, index=True),
        Column("text", Text),
        Column("sent_at", Time, nullable=False),
    )
    op.create_table(
        "read_marks",
        Column("user_id", Integer, ForeignKey("users.id"), primary_key=True),
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("number", Integer, nullable=False),
    )
    op.create_table(
        "notes",
        Column("user_id", Integer, ForeignKey("users.id"), primary_key=True),
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("text", Text, nullable=False),
    )


def _create_tournaments() -> None:
    op.create_table(
        "tournaments",
        Column("id", String, primary_key=True),
        Column("title", String, nullable=False),
        Column("organiser_id", Integer, ForeignKey("users.id"), nullable=False, index=True),
        Column("scenario_digest", String, ForeignKey("scenario_versions.digest"), nullable=False),
        Column("scenario", JSON, nullable=False),
        Column("rated", Boolean, nullable=False),
        Column("days_per_turn", Integer),
        Column("places", Integer, nullable=False),
        Column("created_at", Time, nullable=False),
        Column("started_at", Time),
    )
    op.create_table(
        "entries",
        Column("tournament_id", String, ForeignKey("tournaments.id"), primary_key=True),
        Column("user_id", Integer, ForeignKey("users.id"), primary_key=True),
        Column("salt", String, nullable=False),
        Column("entered_at", Time, nullable=False),
    )
    op.create_table(
        "pairings",
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("tournament_id", String, ForeignKey("tournaments.id"), nullable=False, index=True),
    )
