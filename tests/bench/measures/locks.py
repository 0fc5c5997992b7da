"""How long a large act keeps other games waiting, on SQLite, beside the first release."""

import sqlite3
import statistics
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

from tests.bench.clubs import LARGE, SMALL
from tests.bench.load import Timings
from tests.bench.rig import against
from tests.clients import answer

ROUNDS = 3
FINISHED_GAMES = 500
ENTRANTS = 8


def rename(rig):
    yield from _compared(rig, f"Renaming a member with {FINISHED_GAMES} games", _renamings)


def tournament(rig):
    yield from _compared(rig, f"Starting a Lost Victories tournament of {ENTRANTS}", _starts)


def _renamings(club):
    member, opponent = club.new_member(), club.new_member()
    game_id = member.open_game(SMALL)["id"]
    answer(opponent.join(game_id))
    answer(opponent.post(f"/api/games/{game_id}/resign"))
    club.storage.fill([game_id], FINISHED_GAMES - 1)
    while True:
        yield partial(member.put, "/api/account/name", json={"name": uuid.uuid4().hex[:12]})


def _starts(club):
    entrants = [club.new_member() for _ in range(ENTRANTS)]
    organiser, terms = entrants[0], {"title": "Cup", "scenario": LARGE, "places": ENTRANTS}
    while True:
        key = answer(organiser.post("/api/tournaments", json=terms), 201)["id"]
        for entrant in entrants:
            answer(entrant.post(f"/api/tournaments/{key}/entrants"))
        yield partial(organiser.post, f"/api/tournaments/{key}/start")


def _compared(rig, title, acts):
    trials = [_trials(club, acts(club)) for club in rig.clubs()]
    rounds = [[next(trial) for trial in trials] for _ in range(ROUNDS)]
    titles = (title, "The longest hold of the write lock", "The longest wait of another's order")
    for n, each in enumerate(titles):
        now, then = (statistics.median(x[tree][n] for x in rounds) * 1000 for tree in (0, 1))
        yield each, against(now, then, "ms", 0)


def _trials(club, acts):
    """Yields the seconds of each act, of the longest lock in it, and of the slowest order."""
    club.warm_up(SMALL)
    posts = (post for plan in club.plan(SMALL, range(4)) for post in plan.posts)
    for act in acts:
        given = Timings()
        with ThreadPoolExecutor() as threads:
            acting = threads.submit(act)
            held = threads.submit(_longest_lock, club.storage.engine.url.database, acting)
            while not (given.latencies and acting.done()):
                given.run(club.port, [[next(posts)]])
                time.sleep(0.02)
        answer(acting.result())
        yield acting.result().elapsed.total_seconds(), held.result(), max(given.latencies)


def _longest_lock(file, acting):
    """Tries for the lock every two milliseconds, which is therefore the least that it can find."""
    longest, free_at = 0, time.perf_counter()
    with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as connection:
        while True:
            time.sleep(0.002)
            try:
                connection.executescript("BEGIN IMMEDIATE; ROLLBACK")
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise
            else:
                now = time.perf_counter()
                longest, free_at = max(longest, now - free_at), now
                if acting.done():
                    return longest
