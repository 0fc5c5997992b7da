"""The code to measure: the working tree, or an earlier commit in a temporary folder."""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.servers import environment

FIRST_RELEASE = "9956bff"
PYTHON = [sys.executable, "-P"]
"""With -P, neither the working folder nor a script's own can hide the tree's packages."""
HEXPOST = [*PYTHON, "-c", "from app.cli import cli; cli()"]


class Tree(NamedTuple):
    root: Path

    def environment(self, **settings):
        """PYTHONPATH comes before an editable install. Bytecode is kept, as when installed."""
        own = {"PYTHONPATH": str(self.root), "PYTHONDONTWRITEBYTECODE": ""}
        return environment(**settings) | own

    def output(self, command, given=""):
        options = {"env": self.environment(), "stdout": subprocess.PIPE, "text": True}
        return subprocess.run(command, input=given, check=True, **options).stdout

    def ask(self, script, *arguments):
        """Run a file of this folder on the tree's code, with JSON going in and coming out."""
        command = [*PYTHON, Path(__file__).with_name(script)]
        return json.loads(self.output(command, json.dumps(arguments)))


NOW = Tree(Path(__file__).resolve().parents[2])


@contextmanager
def unpacked(commit):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=NOW.root)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        tree = Tree(Path(folder))
        for package in ("app", "rules", "tests.shipped"):
            found = tree.output([*PYTHON, "-c", f"import {package}; print({package}.__file__)"])
            assert Path(found).is_relative_to(folder), f"{package} is imported from {found}"
        yield tree
