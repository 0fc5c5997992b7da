import shutil
import stat
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text
from sqlalchemy.exc import IntegrityError
from typer.testing import CliRunner

from app.cli import cli
from app.platform.database import Database, StoredRow
from app.platform.resources import MIGRATIONS
from app.platform.settings import Settings
from app.platform.storage import archive, migrations
from app.platform.storage.schema import migrate
from tests.app.platform.storage.clubs import connection_to, done, hexpost, refused
from tests.servers import sqlite_url


def migrated(url):
    with closing(Database(url)) as database:
        migrate(database)
    return url


@pytest.fixture
def release(tmp_path, monkeypatch):
    """`release(*statements)` stands for a later version, with one more migration.

    A statement is SQL, or a `with` block of Python on one line.
    """

    def add_migration(*statements):
        folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
        lines = [
            "from alembic import op",
            f"revision, down_revision = 'later', {migrations.known_migrations()[-1]!r}",
            "def upgrade():",
            *(
                f"    {x}" if x.startswith("with ") else f"    op.execute({x!r})"
                for x in statements
            ),
        ]
        (folder / "versions" / "later.py").write_text("\n".join(lines))
        monkeypatch.setattr(migrations, "MIGRATIONS", folder)
        migrations.known_migrations.cache_clear()

    yield add_migration
    migrations.known_migrations.cache_clear()
    migrations.tables_at.cache_clear()


def with_a_member(url):
    columns = "name, name_key, password_hash, admin, created_at"
    with connection_to(url) as connection:
        migrations.upgrade(connection)
        values = "'Zoya', 'zoya', '', false, '2000-01-01 00:00:00'"
        connection.execute(text(f"INSERT INTO users ({columns}) VALUES ({values})"))  # noqa: S608
    return url


def test_the_migrations_build_the_tables_that_the_models_describe(empty_database):
    with connection_to(migrated(migrated(empty_database))) as connection:
        assert compare_metadata(MigrationContext.configure(connection), StoredRow.metadata) == []


def test_a_sqlite_file_is_durable_and_private(tmp_path):
    with connection_to(migrated(sqlite_url(tmp_path / "db"))) as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2, "FULL"
        assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()} == {0o600}


def test_a_database_from_a_newer_version_is_refused(empty_database, tmp_path):
    with connection_to(empty_database) as connection:
        connection.execute(text("CREATE TABLE alembic_version AS SELECT '9999' AS version_num"))
    for command in (["serve"], ["backup", tmp_path / "backup"]):
        assert "newer version of Hexpost" in refused(hexpost(empty_database, *command))


def test_sqlite_is_backed_up_before_a_migration_and_only_then(tmp_path, release):
    url = migrated(with_a_member(sqlite_url(tmp_path / "club.db")))
    assert not list(tmp_path.glob("*.backup"))
    release("DELETE FROM users")
    migrated(migrated(url))
    [copy] = tmp_path.glob("club-before-later-*.backup")
    assert archive.check(copy).migration == migrations.known_migrations()[-2]
    assert [len(batch.rows) for batch in archive.read(copy) if batch.table == "users"] == [1]


def test_a_migration_that_fails_leaves_no_trace(empty_database, release):
    migrated(empty_database)
    release("CREATE TABLE half (id INTEGER)", "DROP TABLE missing")
    assert "missing" in refused(hexpost(empty_database, "serve"))
    with connection_to(empty_database) as connection:
        assert migrations.migration_of(connection) == migrations.known_migrations()[-2]
        assert not inspect(connection).has_table("half")


def with_a_token(url):
    columns = "digest, id, user_id, kind, label, created_at"
    with connection_to(with_a_member(url)) as connection:
        values = "'d', 'i', 1, 'api', '', '2000-01-01 00:00:00'"
        connection.execute(text(f"INSERT INTO tokens ({columns}) VALUES ({values})"))  # noqa: S608
    return url


def test_a_migration_can_rebuild_a_table_that_others_refer_to(empty_database, tmp_path, release):
    done(hexpost(with_a_token(empty_database), "backup", tmp_path / "backup"))
    release("with op.batch_alter_table('users') as x: x.alter_column('admin', nullable=True)")
    done(hexpost(copy := sqlite_url(tmp_path / "copy"), "restore", tmp_path / "backup"))
    for url in (migrated(empty_database), copy):
        with connection_to(url) as connection:
            assert migrations.migration_of(connection) == "later"
            assert connection.scalar(
                text("SELECT name FROM tokens JOIN users ON users.id = user_id")
            )


def test_a_migration_that_breaks_a_key_is_undone(empty_database, release):
    with_a_token(empty_database)
    release("DELETE FROM users")
    assert "tokens" in refused(hexpost(empty_database, "serve"))
    with connection_to(empty_database) as connection:
        assert connection.scalar(text("SELECT name FROM users")) == "Zoya"


def test_keys_are_enforced_again_after_a_migration(empty_database):
    with closing(Database(empty_database)) as database:
        migrate(database)
        with pytest.raises(IntegrityError), database.writing() as session:
            session.execute(text("INSERT INTO name_changes (user_id) VALUES (7)"))


def test_a_later_release_restores_a_backup_and_migrates_its_rows(empty_database, tmp_path, release):
    done(hexpost(with_a_member(sqlite_url(tmp_path / "old.db")), "backup", tmp_path / "backup"))
    release("ALTER TABLE users ADD COLUMN shouted TEXT", "UPDATE users SET shouted = upper(name)")
    done(hexpost(empty_database, "restore", tmp_path / "backup"))
    with connection_to(empty_database) as connection:
        assert connection.scalar(text("SELECT shouted FROM users")) == "ZOYA"


def test_a_reader_sees_one_snapshot(empty_database):
    name = text("SELECT name FROM users")
    with closing(Database(with_a_member(empty_database))) as database:
        with database.reading() as reader:
            assert reader.scalar(name) == "Zoya"
            with database.writing() as writer:
                writer.execute(text("UPDATE users SET name = 'Vera'"))
            assert reader.scalar(name) == "Zoya"
        with database.reading() as reader:
            assert reader.scalar(name) == "Vera"


@pytest.mark.parametrize("scheme", ["postgres", "postgresql"])
def test_a_plain_postgresql_url_works(postgresql, scheme):
    url = postgresql.new_database().replace("postgresql", scheme, 1)
    with connection_to(Settings(database_url=url).database_url) as connection:
        assert "PostgreSQL" in connection.scalar(text("SELECT version()"))


def test_a_missing_driver_names_the_extra(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "hexpost[postgresql]" in refused(hexpost(f"postgres:///club?host={tmp_path}", "serve"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HEXPOST_BASE_URL", "club"),
        ("HEXPOST_TRUSTED_PROXIES", "127.0.0.1,proxy"),
        ("HEXPOST_DATABASE_URL", "sesame"),
        ("HEXPOST_DATABASE_URL", "sqlite://"),
        ("HEXPOST_DATABASE_URL", "mysql://club:sesame@/club"),
        ("HEXPOST_DATABASE_URL", "sqlite:///missing/db"),
        ("HEXPOST_DATABASE_URL", "postgresql://club:sesame@/club?host={folder}"),
    ],
)
def test_a_bad_setting_is_named_and_no_password_is_shown(tmp_path, monkeypatch, name, value):
    monkeypatch.chdir(tmp_path)
    output = refused(CliRunner().invoke(cli, ["serve"], env={name: value.format(folder=tmp_path)}))
    assert name in output
    assert "sesame" not in output
