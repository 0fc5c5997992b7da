"""Servers to measure, and games whose orders are worked out before the clock starts."""

import itertools
import os
import random
import re
import sqlite3
import subprocess
import sys
import uuid
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from app.record.dice import face
from rules.core.orders import Order
from rules.core.standing import StandingOrders
from rules.core.units import Side
from tests.bench.load import request
from tests.clients import Client, answer
from tests.servers import free_port, sqlite_url, wait_until_healthy
from tests.shipped import shipped

END_PHASE_SHARE = 0.05
EARLIER = """UPDATE games SET updated_at = datetime(updated_at, :by),
    finished_at = datetime(finished_at, :by) WHERE id = :id"""


@contextmanager
def served(factory, database):
    """One uvicorn worker in a process of its own. Yields its port and its process id."""
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", "--factory", factory, "--port", str(port)]
    environment = os.environ | {"HEXPOST_DATABASE_URL": sqlite_url(database)}
    quiet = {"stdout": subprocess.DEVNULL, "env": environment}
    with subprocess.Popen([*command, "--no-access-log", "--log-level=error"], **quiet) as process:
        try:
            wait_until_healthy(f"http://127.0.0.1:{port}", lambda: process.poll() is None)
            yield port, process.pid
        finally:
            process.terminate()


def random_order(game, chance):
    """Any order of a unit that can act, or now and then one that needs no unit."""
    side = game.state.active
    general = game.offers(side)
    if not general or chance.random() > END_PHASE_SHARE:
        units = [*game.state.units.values()]
        chance.shuffle(units)
        for unit in sorted(units, key=lambda unit: unit.side is not side):
            offers = [x for x in game.offers(side, unit.id) if x.order.type != "disband"]
            if offers:
                return chance.choice(offers).order
    return chance.choice(general or game.offers(side, game.actors(side)[0].id)).order


def no_secrets(_side):
    return StandingOrders()


def random_game(scenario_id, dice, chance):
    """Yields each side and order of a whole game."""
    game = shipped(scenario_id).start(dice, no_secrets).game
    while side := game.state.active:
        order = random_order(game, chance)
        yield side, order
        game = game.apply(side, order, dice, no_secrets).game


class Planned(NamedTuple):
    order: Order
    post: bytes
    legal: bytes | None
    """Asks for the legal orders of the unit that is about to be ordered."""


class Club:
    """A Hexpost server with two members."""

    def __init__(self, database):
        self.database, self._stack = database, ExitStack()
        self.port, self.pid = self._stack.enter_context(served("app.main:create_app", database))
        address = f"http://127.0.0.1:{self.port}"
        self.players = {x: self._stack.enter_context(Client(address)).sign_up() for x in Side}

    def close(self):
        self._stack.close()

    def headers(self, side=Side.AXIS):
        return {"Authorization": self.players[side].headers["Authorization"]}

    def start(self, scenario_id):
        game_id = self.players[Side.AXIS].open_game(scenario_id)["id"]
        answer(self.players[Side.SOVIET].join(game_id))
        return game_id

    def plan(self, scenario_id, seed, most=None):
        """Start a game. Its dice secret is read from the database, to foresee the rolls."""
        game_id = self.start(scenario_id)
        with closing(sqlite3.connect(self.database)) as connection:
            query = "SELECT secret FROM dice_epochs WHERE game_id = ?"
            [secret] = connection.execute(query, [game_id]).fetchone()
        rolls = (face(secret, ["", ""], number) for number in itertools.count(1))
        orders = itertools.islice(
            random_game(scenario_id, rolls.__next__, random.Random(seed)), most
        )
        return game_id, [self._planned(game_id, n, *given) for n, given in enumerate(orders, 1)]

    def _planned(self, game_id, revision, side, order):
        path, headers = f"/api/games/{game_id}", self.headers(side)
        body = {"revision": revision, "order": order.model_dump(mode="json", exclude_none=True)}
        post = request("POST", f"{path}/orders", headers | {"Idempotency-Key": uuid.uuid4()}, body)
        unit = order.units[0] if order.type == "move" else None
        return Planned(order, post, unit and request("GET", f"{path}/legal?unit={unit}", headers))

    def unchanged_poll(self, game_id):
        seen = self.players[Side.AXIS].get(f"/api/games/{game_id}")
        headers = self.headers() | {"If-None-Match": seen.headers["ETag"]}
        return request("GET", f"/api/games/{game_id}?since={seen.json()['revision']}", headers)

    def fill(self, models, count):
        """Store `count` games of other members, as copies of `models` at different times."""
        with closing(sqlite3.connect(self.database)) as connection, connection:
            for number in range(count):
                model, copy = models[number % len(models)], uuid.uuid4().hex[:12]
                for table in ("games", "seats", "dice_epochs", "revisions", "checkpoints"):
                    key = "id" if table == "games" else "game_id"
                    names = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
                    values = ", ".join("?" if name == key else f'"{name}"' for name in names)
                    copying = f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key} = ?"  # noqa: S608
                    connection.execute(copying, [copy, model])
                connection.execute(EARLIER, {"id": copy, "by": f"-{number + 1} minutes"})

    def megabytes(self):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1000
