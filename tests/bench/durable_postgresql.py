"""The tests' throwaway PostgreSQL, but waiting for the disk at each commit, as a club's does."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.clients import eventually
from tests.postgresql import Cluster


class DurableCluster(Cluster):
    def start(self):
        settings = ["--listen_addresses=", "--port=5432", "--fsync=on"]
        command = [self._programs / "postgres", "-D", "data", "-k", self._folder, *settings]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(command, stderr=log, **self._run_as)
        eventually(self._answers)


@contextmanager
def durable_cluster():
    with tempfile.TemporaryDirectory(prefix="hexpost-") as folder:
        cluster = DurableCluster(Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
