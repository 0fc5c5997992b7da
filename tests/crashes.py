"""Kills a real server at random moments of play, and checks after each that nothing is lost.

python -m tests.crashes 20 [--postgresql]
"""

import argparse
import random
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import reduce
from pathlib import Path
from typing import NamedTuple

import httpx

from app.features.transfer.export_format import Export
from app.features.transfer.verification import verify_dice
from tests.clients import UNDO, Client, answer, caught_up, eventually
from tests.postgresql import running_cluster
from tests.servers import HEXPOST, free_port, server_process, sqlite_url

PLAYERS = 4


class Tally(NamedTuple):
    """`unanswered` orders were on their way at a kill, and `stored` of those had been applied."""

    acknowledged: int
    unanswered: int
    stored: int


class Player:
    """Plays hot-seat games, one after another, and remembers every answer."""

    def __init__(self, client, seed):
        self.client, self.chance = client.sign_up(), random.Random(seed)
        self.answers, self.in_flight = {}, None
        self.unanswered = self.stored = 0
        self._open_game()

    @property
    def acknowledged(self):
        return sum(map(len, self.answers.values()))

    def play_until_cut_off(self):
        try:
            while self.view["active"]:
                undo = self.view["undoable"] and self.chance.random() < 0.1
                order = UNDO if undo else self.client.pick(self.game, self.chance)
                self.in_flight = order, self.view["revision"], uuid.uuid4().hex
                self._send()
        except httpx.TransportError:
            return

    def recover(self):
        """An order that got no answer is sent again, and must count exactly once."""
        revision = self.client.view(self.game)["revision"]
        if self.in_flight:
            assert revision - self.view["revision"] in (0, 1)
            self.unanswered += 1
            self.stored += revision - self.view["revision"]
            self._send()
        assert self.client.view(self.game) == self.view
        self._check_history(self.client.export(self.game))
        if not self.view["active"]:
            self._open_game()

    def finish(self):
        answer(self.client.post(f"/api/games/{self.game}/resign"))
        for game in self.answers:
            findings = verify_dice(Export.model_validate(self.client.export(game)))
            assert (findings.sealed, findings.mismatches) == (0, [])

    def _open_game(self):
        self.view = self.client.open_game("stalingrad-campaign", opponent=self.client.name)
        self.game = self.view["id"]
        self.answers[self.game] = {}

    def _send(self):
        order, revision, _ = self.in_flight
        delta = answer(self.client.order(self.game, *self.in_flight))
        assert delta["revision"] == revision + 1
        self.answers[self.game][delta["revision"]] = order["type"], delta["events"]
        self.view, self.in_flight = caught_up(self.view, delta), None

    def _check_history(self, export):
        history = export["history"]
        for revision, answered in self.answers[self.game].items():
            assert (history[revision]["order"]["type"], history[revision]["events"]) == answered
        replayed = reduce(caught_up, (revision["changes"] for revision in history))
        assert replayed["units"] == self.view["units"]
        in_state = {name: unit.get("hex") for name, unit in export["state"]["units"].items()}
        assert in_state == {unit["id"]: unit["hex"] for unit in self.view["units"]}


def play_through_kills(database, folder, kills):
    port, chance, players = free_port(), random.Random(kills), []
    with ExitStack() as stack, ThreadPoolExecutor(PLAYERS) as threads:
        for kills_left in range(kills, -1, -1):
            with server_process(HEXPOST, folder, port, database_url=database) as process:
                while len(players) < PLAYERS:
                    client = stack.enter_context(Client(f"http://127.0.0.1:{port}"))
                    players.append(Player(client, len(players)))
                for player in players:
                    player.recover()
                if kills_left:
                    _play_and_kill(players, threads, process, chance.uniform(0, 1))
                else:
                    for player in players:
                        player.finish()
    return Tally(*(sum(getattr(x, field) for x in players) for field in Tally._fields))


def _play_and_kill(players, threads, process, seconds):
    before = [player.acknowledged for player in players]
    plays = [threads.submit(player.play_until_cut_off) for player in players]

    def every_game_goes_on():
        rounds = zip(players, before, plays, strict=True)
        return all(player.acknowledged > count or play.done() for player, count, play in rounds)

    eventually(every_game_goes_on)
    time.sleep(seconds)
    process.kill()
    for play in plays:
        play.result()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int)
    parser.add_argument("--postgresql", action="store_true")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = arguments.postgresql and stack.enter_context(running_cluster())
        database = cluster.new_database() if cluster else sqlite_url(folder / "db")
        tally = play_through_kills(database, folder, arguments.kills)
    print(  # noqa: T201 - the command's answer
        f"After {arguments.kills} kills, all {tally.acknowledged} acknowledged orders are there. "
        f"Of {tally.unanswered} that a kill left unanswered, {tally.stored} had been stored, "
        "and each counted once when it was sent again."
    )


if __name__ == "__main__":
    main()
