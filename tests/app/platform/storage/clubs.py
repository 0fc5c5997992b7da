"""Running the storage commands, and looking into a club's database from outside."""

from contextlib import closing, contextmanager

from sqlalchemy import select
from typer.testing import CliRunner

from app.cli import cli
from app.platform.database import Database, StoredRow


def hexpost(database, *arguments):
    settings = {"HEXPOST_DATABASE_URL": database}
    return CliRunner().invoke(cli, list(map(str, arguments)), env=settings, catch_exceptions=False)


def done(result):
    assert result.exit_code == 0, result.output
    return result.output


def refused(result):
    assert result.exit_code == 1, result.output
    return result.output


@contextmanager
def connection_to(url):
    with closing(Database(url)) as database, database.writing() as session:
        yield session.connection()


def contents(url):
    """Every row by table, as the models read it."""
    with connection_to(url) as connection:
        return {
            name: sorted(map(repr, connection.execute(select(table))))
            for name, table in StoredRow.metadata.tables.items()
        }
