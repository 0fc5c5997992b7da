"""Whatever fails, an order is applied whole and once, or not at all."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from threading import Barrier
from types import SimpleNamespace

import pytest
from sqlalchemy import event, exc, select

from app.platform.database import Database
from app.record.models import StoredGame
from app.subscribers import subscribers
from tests.clients import END_PHASE, Client, answer, problem
from tests.crashes import PLAYERS, play_through_kills
from tests.servers import sqlite_url, threaded_server

RAID = {"type": "bomb", "units": ["ge-4-air"], "hex": "H4"}


@contextmanager
def impatient_club(url):
    """A game at the Axis's first air missions, on a server that soon gives up waiting."""
    database = Database(url, wait_seconds=1, subscribers=subscribers())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("app.main.Database", lambda *_: database)
        with threaded_server(url) as address, Client(address) as member:
            game = member.sign_up().open_game(opponent=member.name)["id"]
            yield SimpleNamespace(database=database, member=member, game=game)


def check_that_an_order_waits_out(club, trouble, cause):
    before = club.member.export(club.game)
    with trouble:
        refusal = club.member.order(club.game, RAID, revision=1, key="once")
    assert cause in problem(refusal, 503)["detail"]
    assert int(refusal.headers["Retry-After"]) > 0
    assert club.member.export(club.game) == before
    assert answer(club.member.order(club.game, RAID, revision=1, key="once"))["revision"] == 2
    assert [roll["number"] for roll in club.member.export(club.game)["history"][2]["rolls"]] == [1]


def test_killing_the_server_during_play_loses_nothing(tmp_path):
    """`make crashes` does this twenty times, on each kind of database."""
    tally = play_through_kills(sqlite_url(tmp_path / "db"), tmp_path, kills=2)
    assert tally.acknowledged >= 2 * PLAYERS


def test_of_fifty_clients_at_one_revision_one_succeeds(connect, axis, game):
    clients, start = [connect() for _ in range(50)], Barrier(50)
    revision = axis.view(game)["revision"]

    def race(client):
        client.headers["Authorization"] = axis.headers["Authorization"]
        start.wait()
        return client.order(game, END_PHASE, revision).status_code

    with ThreadPoolExecutor(50) as threads:
        assert Counter(threads.map(race, clients)) == {200: 1, 409: 49}
    assert len(axis.export(game)["history"]) - 1 == axis.view(game)["revision"] == revision + 1


def test_a_locked_database(empty_database):
    @contextmanager
    def locked():
        with closing(Database(empty_database)) as other, other.writing() as session:
            session.execute(select(StoredGame.id).with_for_update())
            assert club.member.view(club.game)["revision"] == 1, "reading goes on"
            yield

    with impatient_club(empty_database) as club:
        check_that_an_order_waits_out(club, locked(), "is busy")


def test_no_connection_to_spare(empty_database):
    @contextmanager
    def exhausted():
        with ExitStack() as held:
            # A second round takes what background work held during the first.
            for _ in range(2):
                with suppress(exc.TimeoutError):
                    while True:
                        held.enter_context(club.database.engine.connect())
            yield

    with impatient_club(empty_database) as club:
        check_that_an_order_waits_out(club, exhausted(), "is busy")


def test_a_postgresql_that_goes_away_and_comes_back(postgresql):
    @contextmanager
    def away():
        postgresql.stop()
        try:
            problem(club.member.get("/healthz"), 503)
            page = club.member.get(f"/games/{club.game}")
            assert (page.status_code, "not answering" in page.text) == (503, True)
            yield
        finally:
            postgresql.start()

    with impatient_club(postgresql.new_database()) as club:
        check_that_an_order_waits_out(club, away(), "not answering")


def test_an_order_after_postgresql_has_restarted_is_not_refused(postgresql):
    """The connection that orders are written on is lost while it lies idle."""
    with impatient_club(postgresql.new_database()) as club:
        club.member.give(club.game, RAID)
        postgresql.stop()
        postgresql.start()
        assert club.member.give(club.game, END_PHASE)["revision"] == 3


def test_a_full_postgresql(postgresql):
    """It reports a full disk at the last moment, when the game's row has been written."""

    @contextmanager
    def full():
        with club.database.engine.begin() as connection:
            connection.exec_driver_sql(
                "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
                " AS 'BEGIN RAISE disk_full; END';"
                "CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON revisions"
                " INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION no_room()"
            )
        yield
        with club.database.engine.begin() as connection:
            connection.exec_driver_sql("DROP FUNCTION no_room CASCADE")

    with impatient_club(postgresql.new_database()) as club:
        check_that_an_order_waits_out(club, full(), "is full")


def test_a_full_sqlite_file(tmp_path):
    """The file may not grow, so play goes on until its last page is used."""
    with impatient_club(sqlite_url(tmp_path / "db")) as club:
        member, game, chance, most_pages = club.member, club.game, random.Random(1), 1

        @event.listens_for(club.database.engine, "checkout")
        def limit_size(connection, *_):
            connection.execute(f"PRAGMA max_page_count={most_pages}")

        while True:
            before, order = member.export(game), member.pick(game, chance)
            if (reply := member.order(game, order)).status_code != 200:
                break
        assert "is full" in problem(reply, 503)["detail"]
        assert member.export(game) == before

        most_pages = 1_000_000
        assert member.give(game, order)["revision"] == len(before["history"])
