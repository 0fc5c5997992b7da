"""The server's speed and memory, as ratios to two baselines. docs/speed.md gives the method.

python -m tests.bench.server [MEASURE ...]
"""

import random
import statistics
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from rules.core.units import Side
from tests.bench.baselines import ROWS
from tests.bench.clubs import Club, random_game, served
from tests.bench.load import Timings, in_turns, request
from tests.clients import Client, answer
from tests.shipped import DOCUMENTS

TURNS = 10
"""A measure and its baseline take turns, so that a busy moment of the machine slows both."""
SMALL, LARGE = "stalingrad-campaign", "lost-victories"
EMPTY = request("GET", "/healthz")
WRITES = [request("POST", f"/write/{row}") for row in range(ROWS)]


def polls(club, baseline):
    poll, empty, polled = club.unchanged_poll(club.start(SMALL)), Timings(), Timings()
    for _ in range(TURNS):
        empty.run(baseline, [[EMPTY] * 100] * ROWS)
        polled.run(club.port, [[poll] * 100] * ROWS, 304)
    yield "Empty route", f"{empty.rate:.0f} a second"
    yield "Unchanged poll, signed in", f"{polled.rate / empty.rate:.0%} of the empty route's rate"


def orders(club, baseline):
    games = [in_turns(club.plan(SMALL, seed, 250)[1], TURNS) for seed in range(ROWS)]
    bare, given = Timings(), Timings()
    for parts in zip(*games, strict=True):
        bare.run(baseline, [[write] * 25 for write in WRITES])
        given.run(club.port, [[x.post for x in part] for part in parts])
    yield "Bare write", f"{bare.rate:.0f} a second"
    yield "Orders, 20 games at once", f"{given.rate / bare.rate:.0%} of the bare write's rate"
    yield "Their p99", f"{given.p99 / given.median:.1f} times their median"


def large_game(club, baseline):
    bare, given, listed = Timings(), Timings(), Timings()
    for part in in_turns(club.plan(LARGE, 0, 600)[1], TURNS):
        bare.run(baseline, [[WRITES[0]] * 50])
        for planned in part:
            if planned.legal:
                listed.run(club.port, [[planned.legal]])
            given.run(club.port, [[planned.post]])
    yield "Bare write, alone", f"{bare.median * 1000:.2f} ms"
    for title, timed in (("Median order", given), ("A unit's legal moves", listed)):
        yield f"{title}, Lost Victories", f"{timed.median / bare.median:.1f} times the bare write"


def rules_alone(_club, baseline):
    bare, count, seconds = Timings(), 0, 0
    for seed in range(TURNS):
        bare.run(baseline, [[write] * 25 for write in WRITES])
        chance, began = random.Random(seed), time.perf_counter()
        count += sum(1 for _ in random_game(SMALL, partial(chance.randint, 1, 6), chance))
        seconds += time.perf_counter() - began
    yield (
        "Rules alone, random play",
        f"{count / seconds / bare.rate:.1f} times the bare write's rate",
    )


def deltas(club, _baseline):
    for scenario_id in (SMALL, LARGE):
        (game_id, plan), sizes = club.plan(scenario_id, 0, 200), []
        for revision, planned in enumerate(plan, 1):
            Timings().run(club.port, [[planned.post]])
            if planned.order.type == "move":
                polled = club.players[Side.AXIS].get(f"/api/games/{game_id}?since={revision}")
                sizes.append(len(polled.content))
        middle, most = statistics.median(sizes), max(sizes)
        yield f"A move's poll delta, {scenario_id}", f"{middle:.0f} bytes; at most {most}"


def late_orders(club, _baseline):
    early, late = Timings(), Timings()
    for seed in range(5):
        old, young = ([x.post for x in club.plan(SMALL, seed)[1]] for _ in range(2))
        quarter = len(old) // 4
        Timings().run(club.port, [old[:-quarter]])
        for last, first in zip(
            in_turns(old[-quarter:], 4), in_turns(young[:quarter], 4), strict=True
        ):
            late.run(club.port, [last])
            early.run(club.port, [first])
    yield "Late against early orders", f"{late.median / early.median:.2f} times"


def stored_games(club, _baseline):
    with (
        closing(Club(club.database.with_name("1000.db"))) as few,
        closing(Club(club.database.with_name("10000.db"))) as many,
    ):
        scripts = [_stocked(few, 1_000), _stocked(many, 10_000)]
        for title in scripts[0]:
            timings = Timings(), Timings()
            for turn in range(TURNS):
                for each, timed, script in zip((few, many), timings, scripts, strict=True):
                    part = in_turns(script[title], TURNS)[turn]
                    timed.run(each.port, [part], 304 if title == "poll" else 200)
            ratio = timings[1].median / timings[0].median
            yield f"10,000 against 1,000 games: {title}", f"{ratio:.2f} times"


def _stocked(club, count):
    """Fill a club with others' games, open, in play and over, and give the requests to time."""
    address = f"http://127.0.0.1:{club.port}"
    with Client(address) as host, Client(address) as guest:
        host.sign_up(), guest.sign_up()
        models = [host.open_game(SMALL)["id"] for _ in range(10)]
        for game_id in models[1:]:
            answer(guest.join(game_id))
        for game_id in models[4:]:
            answer(guest.post(f"/api/games/{game_id}/resign"))
    club.fill(models, count)
    games = [club.plan(SMALL, seed, 60) for seed in range(5)]
    return {
        "order": [planned.post for _, plan in games for planned in plan],
        "poll": [club.unchanged_poll(club.start(SMALL))] * 2000,
        "my games": [request("GET", "/api/games", club.headers())] * 200,
        "lobby": [request("GET", "/games/open")] * 200,
    }


def memory(club, _baseline):
    with closing(Club(club.database.with_name("memory.db"))) as fresh:
        for seed in range(200):
            game_id, plan = fresh.plan([*DOCUMENTS][seed % len(DOCUMENTS)], seed, 20)
            Timings().run(fresh.port, [[x for each in plan for x in (each.legal, each.post) if x]])
            fresh.players[Side.AXIS].get(f"/games/{game_id}").raise_for_status()
        yield "A worker with 200 live games", f"{fresh.megabytes():.0f} MB"


MEASURES = [polls, orders, large_game, rules_alone, deltas, late_orders, stored_games, memory]


def main(chosen):
    with (
        tempfile.TemporaryDirectory() as folder,
        served("tests.bench.baselines:create_app", Path(folder, "bare.db")) as (baseline, _),
        closing(Club(Path(folder, "club.db"))) as club,
    ):
        for measure in MEASURES:
            if not chosen or measure.__name__ in chosen:
                for title, figure in measure(club, baseline):
                    sys.stdout.write(f"{title:<48}{figure}\n")
                    sys.stdout.flush()


if __name__ == "__main__":
    main(sys.argv[1:])
