"""Alembic's migrations: which there are, which a database has had, and the tables they make."""

from functools import cache

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData, NullPool, Table, create_engine

from app.platform.resources import MIGRATIONS
from app.platform.storage.errors import StorageError

VERSION_TABLE = "alembic_version"


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


@cache
def known_migrations() -> list[str]:
    """From the first to the latest."""
    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    return [script.revision for script in scripts][::-1]


def require_known(migration: str, what: str) -> None:
    if migration not in known_migrations():
        raise StorageError(
            f"{what} was written by a newer version of Hexpost: it is at migration {migration}, "
            f"and this version stops at {known_migrations()[-1]}. Upgrade Hexpost to open it."
        )


def migration_of(connection: Connection) -> str | None:
    """The last one that the database has had, or nothing if Hexpost has never used it."""
    migration = MigrationContext.configure(connection).get_current_revision()
    if migration is not None:
        require_known(migration, "The database")
    return migration


def upgrade(connection: Connection, migration: str = "head") -> None:
    """Works within the caller's transaction, so a migration that fails leaves no trace."""
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, migration)


@cache
def tables_at(migration: str) -> list[Table]:
    """The tables as they were then, each after those that it refers to.

    The models describe only the latest tables, and a real database may hold other programs' too.
    """
    metadata = MetaData()
    with create_engine("sqlite://", poolclass=NullPool).begin() as scratch:
        upgrade(scratch, migration)
        metadata.reflect(scratch)
    return [table for table in metadata.sorted_tables if table.name != VERSION_TABLE]
