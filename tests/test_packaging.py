"""An installed Hexpost, in an environment of its own, serves a game from outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.clients import END_PHASE, Client, move, unit_in
from tests.servers import free_port, server_process
from tests.shipped import DOCUMENTS

CHECKOUT = Path(__file__).parents[1]


def run(*command):
    subprocess.run(command, check=True)


def built_wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    if not (CHECKOUT / ".git").exists() and not os.environ.get("CI"):
        pytest.skip("this copy of the source is not a git checkout")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installation_serves_a_game(source, tmp_path):
    programs, port = tmp_path / "environment" / "bin", free_port()
    run(sys.executable, "-m", "venv", programs.parent)
    pins = ["--constraint", CHECKOUT / "constraints.txt"]
    run(programs / "pip", "install", "--quiet", "--no-compile", *pins, source(tmp_path))

    with (
        server_process([programs / "hexpost"], tmp_path, port),
        Client(f"http://127.0.0.1:{port}") as member,
    ):
        game = member.sign_up().open_game(opponent=member.name)["id"]
        reply = member.give(game, END_PHASE, move("ge-6-army", "G3"))
        assert unit_in(reply, "ge-6-army")["hex"] == "G3"
        rulebooks = [f"/rules/{scenario}" for scenario in DOCUMENTS]
        for path in (f"/games/{game}", "/static/js/board/main.js", *rulebooks):
            assert member.get(path).status_code == 200
