"""Members, their tokens, and one-time links."""

from alembic import op
from sqlalchemy import Boolean, Column, DateTime, ForeignKey, Integer, String

revision = "0001"
down_revision = None

Time = DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "users",
        Column("id", Integer, primary_key=True),
        Column("name", String, nullable=False),
        Column("name_key", String, nullable=False, unique=True),
        Column("password_hash", String, nullable=False),
        Column("email", String),
        Column("admin", Boolean, nullable=False),
        Column("created_at", Time, nullable=False),
        Column("suspended_at", Time),
        Column("deleted_at", Time),
    )
    op.create_table(
        "tokens",
        Column("digest", String, primary_key=True),
        Column("id", String, nullable=False),
        Column("user_id", Integer, ForeignKey("users.id"), nullable=False, index=True),
        Column("kind", String, nullable=False),
        Column("label", String, nullable=False),
        Column("created_at", Time, nullable=False),
        Column("expires_at", Time),
    )
    op.create_table(
        "tickets",
        Column("id", String, primary_key=True),
        Column("digest", String, nullable=False, unique=True),
        Column("purpose", String, nullable=False),
        Column("user_id", Integer, ForeignKey("users.id")),
        Column("note", String, nullable=False),
        Column("expires_at", Time, nullable=False),
    )
