"""Where each member's notices go."""

from alembic import op
from sqlalchemy import JSON, Column, DateTime, ForeignKey, Integer, String

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "channels",
        Column("id", String, primary_key=True),
        Column("user_id", Integer, ForeignKey("users.id"), nullable=False, index=True),
        Column("kind", String, nullable=False),
        Column("target", String, nullable=False),
        Column("topics", JSON, nullable=False),
        Column("unsubscribe_key", String, nullable=False, unique=True),
        Column("created_at", DateTime(timezone=True), nullable=False),
        Column("tried_at", DateTime(timezone=True)),
        Column("failure", String),
    )
