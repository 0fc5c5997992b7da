"""Games become append-only records: snapshots, and a patch with each revision from now on.

Each game gets a snapshot of its present position, and one of each earlier state that it had kept.
Its revisions stay as they are.
"""

import secrets
import zlib
from typing import Any

import orjson
from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Connection,
    DateTime,
    ForeignKey,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    cast,
    column,
    func,
    insert,
    select,
    table,
    update,
)

revision = "0005"
down_revision = "0004"

Json = dict[str, Any]

# Every scenario before this migration had these sides.
SIDES = {
    "axis": {"name": "Axis", "colours": {"fill": "#4c5a63", "text": "#ffffff"}},
    "soviet": {"name": "Soviet", "colours": {"fill": "#a3382b", "text": "#ffffff"}},
}
MOST_WEIGHT = 6_000_000
BILLED = ("scenario", "game", "game_title", "title", "options", "imported")
ATTACHED = ("clock", "proposal", "rematch", "tournament")
OTHER_PARTICULARS = ("id", "private", "rated", "status", "active", "result", "undoable", "dice")
NOT_ON_THE_BOARD = {*BILLED, *ATTACHED, *OTHER_PARTICULARS, "seats", "revision", "last_seq"}

games = table(
    "games",
    *map(column, ("id", "revision", "stamp", "least_next")),
    *(column(name, JSON) for name in ("state", "view", "billing", "progress")),
)
tournaments = table("tournaments", column("id"), column("scenario", JSON))
seats = table("seats", *map(column, ("game_id", "side", "user_id", "successor_id")))
revisions = table(
    "revisions", *map(column, ("game_id", "number", "side", "events", "changes", "undoable"))
)
undo_points, checkpoints = (
    table(name, column("game_id"), column("revision"), column("state", JSON))
    for name in ("undo_points", "checkpoints")
)


def upgrade() -> None:
    snapshots = _add_to_the_schema()
    connection = op.get_bind()
    for game_id in connection.scalars(select(games.c.id)).all():
        _convert(connection, snapshots, game_id)
    for key, scenario in connection.execute(select(tournaments)).all():
        own = update(tournaments).where(tournaments.c.id == key)
        connection.execute(own.values(scenario=scenario | {"sides": SIDES}))
    op.execute(
        "INSERT INTO deadlines (game_id, due_at)"
        " SELECT id, deadline FROM games WHERE deadline IS NOT NULL"
    )
    _drop_what_is_converted()


def _add_to_the_schema() -> Table:
    op.create_table(
        "name_changes",
        Column("id", Integer, primary_key=True),
        Column("user_id", Integer, ForeignKey("users.id"), nullable=False, index=True),
        Column("former", String),
    )
    op.create_table(
        "deadlines",
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("due_at", DateTime(timezone=True), nullable=False, index=True),
    )
    op.add_column("games", Column("billing", JSON))
    op.add_column("games", Column("progress", JSON))
    op.add_column("games", Column("stamp", String))
    op.add_column("games", Column("least_next", BigInteger))
    with op.batch_alter_table("revisions") as altered:
        altered.alter_column("number", type_=BigInteger)
        altered.add_column(Column("patch", JSON))
        altered.add_column(Column("undoable", BigInteger))
    return op.create_table(
        "snapshots",
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("revision", BigInteger, primary_key=True),
        Column("particulars", JSON, nullable=False),
        Column("position", LargeBinary, nullable=False),
    )


def _drop_what_is_converted() -> None:
    op.drop_table("undo_points")
    with op.batch_alter_table("checkpoints") as altered:
        altered.drop_column("state")
        altered.alter_column("revision", type_=BigInteger)
    with op.batch_alter_table("games") as altered:
        altered.drop_index("ix_games_deadline")
        for name in ("deadline", "summary", "state_format", "state", "view"):
            altered.drop_column(name)
        for name in ("billing", "progress", "stamp", "least_next"):
            altered.alter_column(name, nullable=False)
        altered.alter_column("revision", type_=BigInteger)


def _convert(connection: Connection, snapshots: Table, game_id: str) -> None:
    game = connection.execute(select(games).where(games.c.id == game_id)).one()
    view, head = game.view, game.revision
    undos, hand_overs = (
        connection.execute(select(x).where(x.c.game_id == game_id).order_by(x.c.revision)).all()
        for x in (undo_points, checkpoints)
    )
    billing = {key: view[key] for key in BILLED} | {"sides": SIDES}
    attached = {key: view.get(key) for key in ATTACHED}

    # An undo point is the state before its revision.
    states = {x.revision: x.state for x in hand_overs} | {x.revision - 1: x.state for x in undos}
    kept: dict[int, tuple[Json, bytes]] = {
        number: ({}, _packed(state, {})) for number, state in states.items()
    }
    board = {key: value for key, value in view.items() if key not in NOT_ON_THE_BOARD}
    board |= {"active": view["active"], "result": game.state["result"]}
    particulars = billing | attached | {key: view[key] for key in OTHER_PARTICULARS}
    particulars["seats"] = _seats(connection, game_id, view)
    kept[head] = particulars, _packed(game.state, board)
    connection.execute(
        insert(snapshots),
        [
            {"game_id": game_id, "revision": number, "particulars": public, "position": position}
            for number, (public, position) in kept.items()
        ],
    )

    progress = {
        "heading": {key: view[key] for key in ("turn", "date", "phase_title", "active")},
        "reason": view["result"] and view["result"]["reason"],
        "attached": attached,
        "last_seq": view["last_seq"],
        "bookmarks": {
            **dict.fromkeys(("kept_from", "snapshot", "moved"), head),
            "handed_over": hand_overs[-1].revision if hand_overs else None,
            "undoable": _link_undos(connection, game_id, head, [x.revision for x in undos]),
        },
        "weights": _weights(connection, game_id),
    }
    added = {"billing": billing, "progress": progress, "stamp": secrets.token_hex(8)}
    connection.execute(update(games).where(games.c.id == game_id).values(least_next=0, **added))


def _packed(state: Json, board: Json) -> bytes:
    return zlib.compress(orjson.dumps({"state": state, "board": board}))


def _seats(connection: Connection, game_id: str, view: Json) -> Json:
    rows = connection.execute(select(seats).where(seats.c.game_id == game_id).order_by("side"))
    return {
        row.side: {
            "member": row.user_id,
            "joined": view["seats"][row.side]["joined"],
            "computer": view["seats"][row.side]["computer"],
            "successor": row.successor_id,
        }
        for row in rows
    }


def _link_undos(connection: Connection, game_id: str, head: int, undos: list[int]) -> int | None:
    """Each revision that an undo can reach says which order could be undone next."""
    for undoable, reached in zip(undos, [*(x - 1 for x in undos[1:]), head], strict=False):
        row = (revisions.c.game_id == game_id) & (revisions.c.number == reached)
        connection.execute(update(revisions).where(row).values(undoable=undoable))
    return undos[-1] if undos else None


def _weights(connection: Connection, game_id: str) -> dict[str, int]:
    """About what each side has added to an export, but never so much that it cannot play on."""
    size = sum(func.length(cast(revisions.c[x], Text)) for x in ("events", "changes"))
    query = select(revisions.c.side, func.sum(size + 300)).where(revisions.c.game_id == game_id)
    sizes = dict(connection.execute(query.group_by(revisions.c.side)).all())
    return {side: min(sizes.get(side, 0) * 3 // 2, MOST_WEIGHT) for side in SIDES}
