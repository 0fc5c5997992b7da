"""The `hexpost` command."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, NoReturn

import typer
import uvicorn
from pydantic import ValidationError
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from app.computer.command import simulate
from app.database import Database
from app.games.export_format import Export
from app.games.verification import verify_dice
from app.maps.command import draft_map
from app.problems import cause_of
from app.scenarios.command import check
from app.settings import Settings
from app.storage.schema import UnknownSchemaError, migrate
from rules.core.prose import counted

cli = typer.Typer(
    help="Host hex-and-counter wargames. Settings come from HEXPOST_* environment variables.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


def _fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


@cli.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="Server processes.")] = 1,
) -> None:
    """Bring the database up to date, and serve."""
    try:
        with closing(Database(Settings().database_url)) as database:
            migrate(database)
    except ValidationError as error:
        _fail(
            "\n".join(f"HEXPOST_{x['loc'][0]}".upper() + f": {x['msg']}." for x in error.errors())
        )
    except (SQLAlchemyError, ImportError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        _fail(f"The database in HEXPOST_DATABASE_URL cannot be opened: {cause}")
    except UnknownSchemaError as error:
        _fail(str(error))
    # Polls would drown an access log, and invitation links would be written to it.
    uvicorn.run(
        "app.main:create_app", factory=True, host=host, port=port, workers=workers, access_log=False
    )


cli.command("check")(check)
cli.command("map")(draft_map)
cli.command("simulate")(simulate)


@cli.command()
def verify(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="An exported game.")],
    commitment: Annotated[str | None, typer.Option(help="The hash shown at the start.")] = None,
) -> None:
    """Check an exported game's dice. Exits with 1 on a mismatch, and 2 if it cannot tell."""
    try:
        export = Export.model_validate_json(file.read_bytes())
    except ValidationError as error:
        _fail(f"{file} is not a whole Hexpost export: {cause_of(error)}")
    checked, sealed, mismatches = verify_dice(export, commitment)
    if mismatches:
        _fail("\n".join(mismatches))
    if export.dice[-1].secret is None:
        _fail("The game is not over, so its secret is not in the file. Export it again then.", 2)
    typer.echo(f"The dice are as committed: {counted(checked, 'roll')} checked.")
    if sealed:
        _fail(f"{counted(sealed, 'roll')} from before an import cannot be checked in this file.", 2)
