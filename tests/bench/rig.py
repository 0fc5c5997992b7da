"""The servers of one measure. Each measure has new ones, so that none warms another's caches."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.bench.baselines import WRITES, create_tables
from tests.bench.clubs import Club
from tests.bench.load import Timings
from tests.bench.processes import baselines
from tests.bench.trees import NOW
from tests.servers import sqlite_url


class Rig(ExitStack):
    def __init__(self, first_release):
        super().__init__()
        self.trees = (NOW, first_release)

    def club(self, tree=NOW, url=None, workers=1):
        return Club(self, url or self._new_file(), tree, workers)

    def clubs(self):
        """That of the working tree, and that of the first release."""
        return [self.club(tree) for tree in self.trees]

    def baseline(self, url=None, workers=1):
        """The port of the baselines' server, whose threads and connections are ready."""
        create_tables(url := url or self._new_file())
        port = self.enter_context(baselines(url, workers)).port
        Timings().run(port, [[write] * 5 for write in WRITES])
        return port

    def _new_file(self):
        return sqlite_url(Path(self.enter_context(tempfile.TemporaryDirectory()), "club.db"))


def against(now, then, unit, digits=1):
    """A figure of the working tree beside the first release's."""
    figures = f"{now:,.{digits}f} against {then:,.{digits}f} {unit}"
    return f"{now / then:.3f} of the first release's: {figures}"
