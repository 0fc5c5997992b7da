"""A command loads only what it needs."""

import subprocess
import sys

import pytest
from typer.testing import CliRunner

from app.cli import COMMANDS, cli

LISTING_MODULES = """
import sys
from app.cli import cli
cli(sys.argv[1:], standalone_mode=False)
print(*sys.modules)
"""


@pytest.mark.parametrize(
    ("command", "unneeded"),
    [
        ([], {"rules", "pydantic", "sqlalchemy", "fastapi", "uvicorn"}),
        (["check"], {"sqlalchemy", "fastapi", "uvicorn"}),
        (["simulate"], {"sqlalchemy", "fastapi", "uvicorn"}),
        (["map"], {"sqlalchemy", "fastapi", "uvicorn"}),
        (["verify"], {"alembic", "apprise", "uvicorn"}),
        (["backup"], {"apprise", "uvicorn", "rules.registry"}),
    ],
)
def test_what_a_command_does_without(command, unneeded):
    arguments = [sys.executable, "-c", LISTING_MODULES, *command, "--help"]
    output = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    assert "Usage" in output
    assert unneeded & set(output.splitlines()[-1].split()) == set()


@pytest.mark.parametrize("name", COMMANDS)
def test_the_list_says_of_each_command_what_its_own_help_does(name):
    own = CliRunner().invoke(cli, [name, "--help"], env={"COLUMNS": "200"}).output
    assert COMMANDS[name] in " ".join(own.split())
