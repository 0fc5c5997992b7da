"""`hexpost backup` and `hexpost restore`, and how any command opens the club's database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from pydantic import ValidationError
from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from app.accounts.models import User
from app.database import Database
from app.games.models import StoredGame
from app.settings import Settings
from app.storage import restore as restoring
from app.storage.backup import back_up
from app.storage.errors import StorageError
from rules.core.prose import counted


def fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        causes = [(x["loc"][0], x["msg"].removeprefix("Value error, ")) for x in error.errors()]
        fail("\n".join(f"HEXPOST_{name}".upper() + f": {cause}." for name, cause in causes))


@contextmanager
def opened_database(settings: Settings) -> Iterator[Database]:
    """Whatever goes wrong with it ends the command, with the cause in a sentence."""
    try:
        with closing(Database(settings.database_url, settings.database_wait_seconds)) as database:
            yield database
    except (SQLAlchemyError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        fail(f"The database in HEXPOST_DATABASE_URL cannot be used: {cause}")
    except StorageError as error:
        fail(str(error))


def backup(file: Annotated[Path, typer.Argument(dir_okay=False, help="Where to write.")]) -> None:
    """Write the whole club to one file. Games can go on meanwhile."""
    with opened_database(read_settings()) as database:
        try:
            back_up(database, file)
        except OSError as error:
            fail(f"{file} cannot be written: {error.strerror}.")
    typer.echo(f"The club is backed up in {file}. It holds secrets, so keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the club that is there, and keep a copy.")
    ] = False,
) -> None:
    """Bring a club back from a backup, into either kind of database. Stop its servers first."""
    with opened_database(read_settings()) as database:
        copy = restoring.restore(database, file, replace=replace)
        with database.reading() as session:
            members, games = (
                session.execute(select(func.count()).select_from(table)).scalar_one()
                for table in (User, StoredGame)
            )
    if copy:
        typer.echo(f"The club that was replaced is kept in {copy}.")
    typer.echo(f"Restored {counted(members, 'member')} and {counted(games, 'game')}.")
