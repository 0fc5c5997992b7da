"""Rates and latencies, beside those of the empty route and the bare write."""

import time

from tests.bench.baselines import EMPTY, ROWS, WRITES
from tests.bench.clubs import LARGE, SMALL
from tests.bench.load import TURNS, Timings, in_turns, together_in_turns
from tests.bench.random_games import random_game
from tests.postgresql import running_cluster

ORDERS_A_GAME = 200
_BURST = [[write] * (ORDERS_A_GAME // TURNS) for write in WRITES]


def polls(rig):
    club, baseline, empty, polled = rig.club(), rig.baseline(), Timings(), Timings()
    poll = club.unchanged_poll(club.start(SMALL))
    for _ in range(TURNS):
        empty.run(baseline, [[EMPTY] * 100] * ROWS)
        polled.run(club.port, [[poll] * 100] * ROWS, 304)
    yield "Unchanged poll, signed in", _share(polled.rate, empty.rate, "the empty route")


def orders(rig):
    yield from _at_once("SQLite, one worker", rig.club(), rig.baseline())


def orders_postgresql(rig):
    cluster = rig.enter_context(running_cluster(fsync="on"))
    club = rig.club(url=cluster.new_database(), workers=2)
    baseline = rig.baseline(url=cluster.new_database(), workers=2)
    yield from _at_once("PostgreSQL, two workers", club, baseline)


def _at_once(where, club, baseline):
    club.warm_up(SMALL)
    bare, given = Timings(), Timings()
    plans = club.plan(SMALL, range(ROWS), ORDERS_A_GAME)
    for scripts in together_in_turns([plan.posts for plan in plans]):
        bare.run(baseline, _BURST)
        given.run(club.port, scripts)
    yield f"Orders, 20 games at once, {where}", _share(given.rate, bare.rate, "the bare write")
    yield "Their p99", _times(given.p99, given.median, "their median")


def large_game(rig):
    club, baseline = rig.club(), rig.baseline()
    bare, given, listed = Timings(), Timings(), Timings()
    [plan] = club.plan(LARGE, [0], 600)
    for part in in_turns(plan.steps):
        bare.run(baseline, [[WRITES[0]] * 50])
        for step in part:
            if step.legal:
                listed.run(club.port, [[step.legal]])
            given.run(club.port, [[step.post]])
    for title, timed in (("Median order", given), ("A unit's legal moves", listed)):
        yield f"{title}, Lost Victories", _times(timed.median, bare.median, "the bare write")


def rules_alone(rig):
    baseline, bare, count, seconds = rig.baseline(), Timings(), 0, 0
    for seed in range(TURNS):
        bare.run(baseline, _BURST)
        began = time.perf_counter()
        count += sum(1 for _ in random_game(SMALL, seed))
        seconds += time.perf_counter() - began
    yield "Rules alone, random play", _share(count / seconds, bare.rate, "the bare write")


def _share(rate, baseline, name):
    return f"{rate / baseline:.0%} of {name}'s rate: {rate:,.0f} against {baseline:,.0f} a second"


def _times(seconds, baseline, name):
    figures = f"{seconds * 1000:.2f} against {baseline * 1000:.2f} ms"
    return f"{seconds / baseline:.1f} times {name}: {figures}"
