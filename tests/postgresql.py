"""A throwaway PostgreSQL cluster, which listens only on a socket in its own temporary folder."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.clients import eventually

USER, PASSWORD = "hexpost", "the-database-password"


def find_programs():
    """The folder of `initdb`, which Debian keeps off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (debian and debian[-1])
    if not found:
        reason = "PostgreSQL is not installed: put its initdb on PATH"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return Path(found).resolve().parent


class Cluster:
    def __init__(self, folder, fsync):
        self._fsync = f"--fsync={fsync}"
        self._programs, self._folder, self._process = find_programs(), folder, None
        self._run_as = {"cwd": folder}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            self._run_as |= {"user": "nobody", "group": 65534, "extra_groups": []}
        options = ["--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync", "-U", USER]
        command = [self._programs / "initdb", *options, "data"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._run_as)

    def start(self):
        # Its time zone is not UTC, so that code which relies on that is found out.
        settings = ["--listen_addresses=", "--port=5432", self._fsync, "--timezone=Asia/Tokyo"]
        command = [self._programs / "postgres", "-D", "data", "-k", self._folder, *settings]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(command, stderr=log, **self._run_as)
        eventually(self._answers)

    def stop(self):
        """At once, as in a crash."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def new_database(self):
        """The URL of a new, empty database."""
        name = f"club_{uuid.uuid4().hex}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://{USER}:{PASSWORD}@/{name}?host={self._folder}&port=5432"

    def _answers(self):
        assert self._process.poll() is None, (self._folder / "log").read_text()
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def running_cluster(fsync="off"):
    # Not one of pytest's folders: they are closed to other users, and too long for a socket's name.
    with tempfile.TemporaryDirectory(prefix="hexpost-") as folder:
        cluster = Cluster(Path(folder), fsync)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
