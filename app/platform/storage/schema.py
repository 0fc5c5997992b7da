"""Brings a database up to date, however many servers start on it at once."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

from sqlalchemy import Connection, func, select, text
from sqlalchemy.exc import OperationalError

from app.platform.database import Database
from app.platform.storage.backup import keep_copy, sqlite_file
from app.platform.storage.migrations import known_migrations, migration_of, upgrade

PATIENCE_SECONDS = 600
"""How long a server waits for another to finish migrating a SQLite file."""

_SCHEMA_LOCK = int.from_bytes(b"hexpost")


def migrate(database: Database) -> Path | None:
    """A SQLite club is backed up first, into the file that is returned."""
    create_privately(database)
    deadline = monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return _migrate(database)
        except OperationalError as error:
            # SQLite does not wait at all for another process that is setting up a new file.
            if not is_busy(error.orig) or monotonic() > deadline:
                raise
            sleep(0.1)


def _migrate(database: Database) -> Path | None:
    latest = known_migrations()[-1]
    with database.reading() as session:
        if migration_of(session.connection()) == latest:
            return None
    with database.altering() as session:
        connection = session.connection()
        lock_schema(connection)
        current = migration_of(connection)
        if current == latest:
            return None
        is_sqlite_club = current and sqlite_file(connection.engine)
        copy = keep_copy(connection, f"before-{latest}") if is_sqlite_club else None
        upgrade(connection)
    return copy


def lock_schema(connection: Connection) -> None:
    """Until the transaction ends. A writer on SQLite has the whole database already."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("SET LOCAL lock_timeout = 0"))
        connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))


def create_privately(database: Database) -> None:
    """SQLite would let anyone read a new file. If this fails, so will SQLite, and it says why."""
    file = sqlite_file(database.engine)
    if file and not file.exists():
        with suppress(OSError):
            file.touch(mode=0o600, exist_ok=False)


def is_busy(error: BaseException | None) -> bool:
    name = getattr(error, "sqlite_errorname", "")
    return isinstance(error, sqlite3.OperationalError) and name.startswith("SQLITE_BUSY")
