"""Whatever a club has stored opens, and plays on."""

import gzip
import random
from pathlib import Path

from typer.testing import CliRunner

from app.cli import cli
from tests.clients import PASSWORD, UNDO, Client, answer
from tests.servers import threaded_server

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_the_format_1_database_opens_and_plays_to_the_end(tmp_path):
    """tests/fixtures/README.md says what is in it."""
    (tmp_path / "db").write_bytes(gzip.decompress((FIXTURES / "format-1.db.gz").read_bytes()))
    with threaded_server(tmp_path / "db") as url, Client(url) as axis, Client(url) as soviet:
        players = {"axis": axis.sign_in("axis-player"), "soviet": soviet.sign_in("soviet-player")}
        [listed] = answer(axis.get("/api/games"))["games"]
        game, view = listed["id"], axis.view(listed["id"])
        assert (view["turn"], view["active"], view["phase"]) == (4, "axis", "advance")
        assert len(axis.log(game)) == view["last_seq"]
        axis.submit("/signin", name=axis.name, password=PASSWORD)
        assert axis.get(f"/games/{game}").status_code == 200
        secrets = answer(soviet.get(f"/api/games/{game}/standing-orders"))
        assert secrets["units"] == {"su-62-army": {"pull_back": "always"}}

        view, chance = axis.give(game, UNDO), random.Random(1)
        while view["active"]:
            player = players[view["active"]]
            view = answer(player.order(game, player.pick(game, chance), view["revision"]))
        (tmp_path / "game.json").write_bytes(axis.get(f"/api/games/{game}/export").content)
    assert CliRunner().invoke(cli, ["verify", str(tmp_path / "game.json")]).exit_code == 0
