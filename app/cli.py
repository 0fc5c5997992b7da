"""The `hexpost` command."""

import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer
import uvicorn
from pydantic import ValidationError

from app.accounts.admins import first_admin_link
from app.admin.command import admin
from app.computer.command import simulate
from app.games.export_format import Export
from app.games.verification import verify_dice
from app.logs import log_config
from app.maps.command import draft_map
from app.problems import cause_of
from app.scenarios.command import check
from app.storage.commands import backup, fail, opened_database, read_settings, restore
from app.storage.schema import migrate
from rules.core.prose import counted

SHUTDOWN_SECONDS = 20
"""How long a server that is told to stop waits for the requests in hand."""

cli = typer.Typer(
    help="Host hex-and-counter wargames. Settings come from HEXPOST_* environment variables.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


@cli.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="Server processes.")] = 1,
) -> None:
    """Bring the database up to date, and serve."""
    settings = read_settings().model_copy(update={"listen_url": _listen_url(host, port)})
    with opened_database(settings) as database:
        if copy := migrate(database):
            typer.echo(f"The database has been migrated. The club as it was is kept in {copy}.")
        if path := first_admin_link(database):
            typer.echo(f"The club has no admin. To become the first, open {settings.link(path)}")
    os.environ["HEXPOST_LISTEN_URL"] = settings.listen_url
    # Uvicorn shuts down in good order, and then sends itself the signal again.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    uvicorn.run(
        "app.main:create_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        ws="none",
        log_config=log_config(settings.log_level),
        # Uvicorn's own would show the secrets of links. HEXPOST_LOG_LEVEL=debug logs requests.
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.trusted_proxies,
        # The default would kill a worker that is slow to start on a busy machine.
        timeout_worker_healthcheck=60,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )


def _listen_url(host: str, port: int) -> str:
    """An address that stands for every interface is none that a browser can open."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)  # noqa: S104 - nothing is bound
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


cli.add_typer(admin, name="admin")
cli.command("backup")(backup)
cli.command("restore")(restore)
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
        fail(f"{file} is not a whole Hexpost export: {cause_of(error)}")
    checked, sealed, mismatches = verify_dice(export, commitment)
    if mismatches:
        fail("\n".join(mismatches))
    if export.dice[-1].secret is None:
        fail("The game is not over, so its secret is not in the file. Export it again then.", 2)
    typer.echo(f"The dice are as committed: {counted(checked, 'roll')} checked.")
    if sealed:
        fail(f"{counted(sealed, 'roll')} from before an import cannot be checked in this file.", 2)
