"""The players' comments in the review of a game."""

from alembic import op
from sqlalchemy import Column, DateTime, ForeignKey, Integer, String, Text

revision = "0007"
down_revision = "0006"

Time = DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "comments",
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("turn", Integer, primary_key=True),
        Column("user_id", Integer, ForeignKey("users.id"), primary_key=True, index=True),
        Column("text", Text, nullable=False),
        Column("written_at", Time, nullable=False),
        Column("changed_at", Time),
    )
