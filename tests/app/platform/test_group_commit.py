from contextlib import closing

import pytest
from sqlalchemy import event, text

from app.platform.database import Database
from app.platform.group_commit import GroupCommit


@pytest.fixture
def table(empty_database):
    with closing(Database(empty_database)) as database:
        with database.writing() as session:
            session.execute(text("CREATE TABLE numbers (n INTEGER PRIMARY KEY)"))
        yield database


def adding(number):
    def write(session):
        session.execute(text("INSERT INTO numbers VALUES (:n)"), {"n": number})
        return number

    return lambda _: write


def served(database, *preparations):
    """They all wait before the first is served. Gives their futures, the commits and the rows."""
    group, commits = GroupCommit(database), []
    event.listen(database.engine, "commit", commits.append)
    futures = [group.submit(prepare) for prepare in preparations]
    with group.running():
        pass
    with database.reading() as session:
        return futures, len(commits), session.scalars(text("SELECT n FROM numbers")).all()


def test_writes_that_wait_together_share_a_commit(table):
    futures, commits, rows = served(table, *map(adding, (1, 2, 3)))
    assert ([x.result() for x in futures], commits, rows) == ([1, 2, 3], 1, [1, 2, 3])


def test_one_that_is_refused_beforehand_holds_up_no_other(table):
    (one, refused, two), _, rows = served(table, adding(1), lambda _: 1 / 0, adding(2))
    assert (one.result(), two.result(), rows) == (1, 2, [1, 2])
    assert isinstance(refused.exception(), ZeroDivisionError)


def test_if_one_fails_to_write_none_is_told_that_it_has(table):
    futures, commits, rows = served(table, *map(adding, (1, 2, 1)))
    assert ([x.result() for x in futures], commits, rows) == ([None] * 3, 0, [])
