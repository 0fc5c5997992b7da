"""Brings a database's tables up to date."""

from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from app.database import Database
from app.resources import MIGRATIONS


class UnknownSchemaError(RuntimeError):
    """The database was written by a later version of Hexpost."""


def migrate(database: Database) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with database.writing() as session:
        config.attributes["connection"] = session.connection()
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            reason = f"The database was written by a newer version of Hexpost. {error}"
            raise UnknownSchemaError(reason) from error
