"""A game may be a member's private plan for another."""

from alembic import op
from sqlalchemy import Column, String

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("games", Column("plan_of", String))
    op.create_index("ix_games_plan_of", "games", ["plan_of"])
