"""Whatever a club has stored opens, and plays on."""

import gzip
import random
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from typer.testing import CliRunner

from app.cli import cli
from app.database import Database, Table
from app.storage.schema import migrate
from tests.clients import END_PHASE, PASSWORD, UNDO, Client, answer, move, unit_in
from tests.servers import HEXPOST, free_port, server_process, sqlite_url, threaded_server

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_the_migrations_build_the_tables_that_the_models_describe(tmp_path):
    with closing(Database(sqlite_url(tmp_path / "db"))) as database:
        migrate(database)
        migrate(database)
        with database.engine.connect() as connection:
            assert compare_metadata(MigrationContext.configure(connection), Table.metadata) == []
            assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
            assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2, "FULL"


def test_a_database_from_a_newer_version_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db")) as connection, connection:
        connection.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    settings = {"HEXPOST_DATABASE_URL": sqlite_url(tmp_path / "db")}
    result = CliRunner().invoke(cli, ["serve"], env=settings)
    assert (result.exit_code, "newer version of Hexpost" in result.output) == (1, True)


def test_a_bad_setting_is_named(tmp_path):
    for name, value in (
        ("HEXPOST_BASE_URL", "club"),
        ("HEXPOST_DATABASE_URL", "nonsense"),
        ("HEXPOST_DATABASE_URL", sqlite_url(tmp_path / "missing" / "db")),
    ):
        result = CliRunner().invoke(cli, ["serve"], env={name: value})
        assert (result.exit_code, name in result.output) == (1, True)


def test_killing_the_server_loses_nothing_not_even_an_undo(tmp_path):
    port = free_port()
    with Client(f"http://127.0.0.1:{port}") as member:
        with server_process(HEXPOST, tmp_path, port) as process:
            game = member.sign_up().open_game(opponent=member.name)["id"]
            member.give(game, END_PHASE, move("ge-6-army", "G3"))
            before = member.export(game)
            process.kill()
        with server_process(HEXPOST, tmp_path, port):
            assert member.export(game) == before
            assert unit_in(member.give(game, UNDO), "ge-6-army")["hex"] == "G2"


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
