"""Members, and games with their history and dice."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(name: str, column_type: sa.types.TypeEngine[Any]) -> sa.Column[Any]:
    return sa.Column(name, column_type, nullable=False)


def _refers(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [target], name=f"fk_{table}_{column}")


def upgrade() -> None:
    text, number, flag, json = sa.String(), sa.Integer(), sa.Boolean(), sa.JSON()
    time = sa.DateTime(timezone=True)

    op.create_table(
        "users",
        _required("id", number),
        _required("name", text),
        _required("name_key", text),
        _required("password_hash", text),
        sa.Column("email", text),
        _required("created_at", time),
        sa.PrimaryKeyConstraint("id", name="pk_users"),
        sa.UniqueConstraint("name_key", name="uq_users_name_key"),
    )
    op.create_table(
        "tokens",
        _required("digest", text),
        _required("user_id", number),
        _required("kind", text),
        _required("created_at", time),
        sa.Column("expires_at", time),
        sa.PrimaryKeyConstraint("digest", name="pk_tokens"),
        _refers("tokens", "user_id", "users.id"),
        sa.Index("ix_tokens_user_id", "user_id"),
    )
    op.create_table(
        "scenario_versions",
        _required("digest", text),
        _required("document", sa.Text()),
        sa.PrimaryKeyConstraint("digest", name="pk_scenario_versions"),
    )
    op.create_table(
        "games",
        _required("id", text),
        _required("scenario_digest", text),
        _required("private", flag),
        sa.Column("invitation", text),
        _required("revision", number),
        _required("status", text),
        sa.Column("active", text),
        _required("rolls_made", number),
        _required("created_at", time),
        _required("updated_at", time),
        _required("state_format", number),
        _required("state", json),
        _required("view", json),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        _refers("games", "scenario_digest", "scenario_versions.digest"),
        sa.Index("ix_games_status_updated_at", "status", "updated_at"),
    )
    op.create_table(
        "seats",
        _required("game_id", text),
        _required("side", text),
        sa.Column("user_id", number),
        _required("joined", flag),
        _required("standing_orders", json),
        sa.PrimaryKeyConstraint("game_id", "side", name="pk_seats"),
        _refers("seats", "game_id", "games.id"),
        _refers("seats", "user_id", "users.id"),
        sa.Index("ix_seats_user_id", "user_id"),
    )
    op.create_table(
        "dice_epochs",
        _required("game_id", text),
        _required("number", number),
        _required("first_roll", number),
        _required("commitment", text),
        sa.Column("secret", text),
        _required("salts", json),
        sa.PrimaryKeyConstraint("game_id", "number", name="pk_dice_epochs"),
        _refers("dice_epochs", "game_id", "games.id"),
    )
    op.create_table(
        "revisions",
        _required("game_id", text),
        _required("number", number),
        sa.Column("side", text),
        sa.Column("user_id", number),
        _required("last_seq", number),
        sa.Column("idempotency_key", text),
        sa.Column("request_digest", text),
        _required("created_at", time),
        _required("order_given", json),
        _required("rolls", json),
        _required("events", json),
        _required("changes", json),
        sa.PrimaryKeyConstraint("game_id", "number", name="pk_revisions"),
        _refers("revisions", "game_id", "games.id"),
        _refers("revisions", "user_id", "users.id"),
        sa.UniqueConstraint(
            "game_id",
            "user_id",
            "idempotency_key",
            name="uq_revisions_game_id_user_id_idempotency_key",
        ),
        sa.Index("ix_revisions_game_id_last_seq", "game_id", "last_seq"),
    )
    op.create_table(
        "undo_points",
        _required("game_id", text),
        _required("revision", number),
        _required("state", json),
        sa.PrimaryKeyConstraint("game_id", "revision", name="pk_undo_points"),
        _refers("undo_points", "game_id", "games.id"),
    )
