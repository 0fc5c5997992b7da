"""Servers in processes of their own, and what Linux says that they use."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.bench.trees import HEXPOST, NOW, PYTHON
from tests.clients import eventually
from tests.servers import STARTUP_SECONDS, free_port, wait_until_healthy

PATIENCE_SECONDS = 600
"""The wait for a lock or an answer is long, so that a slow request is timed and not given up."""


class Server(NamedTuple):
    port: int
    pid: int

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}"

    def processor_seconds(self):
        """User and system time of all its threads. Only for a server of one worker."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1000


def hexpost(url, tree=NOW, workers=1):
    environment = tree.environment(database_url=url, database_wait_seconds=PATIENCE_SECONDS)
    return _served([*HEXPOST, "serve"], environment, workers)


def baselines(url, workers=1):
    """With the options that `hexpost serve` gives uvicorn."""
    options = ["--ws=none", "--no-access-log", "--no-server-header"]
    command = [*PYTHON, "-m", "uvicorn", "--factory", "tests.bench.baselines:create_app", *options]
    command.append("--timeout-worker-healthcheck=60")
    return _served(command, NOW.environment(database_url=url), workers)


@contextmanager
def _served(command, environment, workers):
    port = free_port()
    command = [*command, "--port", str(port), "--workers", str(workers)]
    with (
        tempfile.NamedTemporaryFile("a") as log,
        subprocess.Popen(command, env=environment, stdout=log, stderr=log) as process,
    ):
        server, logged = Server(port, process.pid), Path(log.name).read_text
        try:
            wait_until_healthy(server.address, lambda: process.poll() is None)
            eventually(lambda: logged().count("startup complete") >= workers, STARTUP_SECONDS)
            yield server
        except Exception:
            sys.stderr.write(logged())
            raise
        finally:
            process.terminate()
