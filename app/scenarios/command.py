"""`hexpost check`."""

from pathlib import Path
from typing import Annotated

import typer

from app import resources
from app.scenarios.catalog import load_scenario
from app.scenarios.files import scenario_files


def check(
    folder: Annotated[Path | None, typer.Argument(exists=True, file_okay=False)] = None,
) -> None:
    """Validate scenarios, naming the file, line and cause of each mistake."""
    for path in scenario_files(folder or resources.SCENARIOS):
        typer.echo(f"{load_scenario(path).scenario.id}: fine")
