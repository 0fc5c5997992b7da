"""Processor time, beside the first release's."""

import resource
import statistics

from tests.bench.clubs import LARGE, SMALL
from tests.bench.load import TURNS, Timings, in_turns, together_in_turns
from tests.bench.rig import against
from tests.bench.trees import HEXPOST


def order_cost(rig):
    yield "An order's processor time, Stalingrad, one client", _cost(rig, SMALL, 4, _one_by_one)


def order_cost_at_once(rig):
    figure = _cost(rig, SMALL, 20, together_in_turns, most=200)
    yield "An order's processor time, Stalingrad, 20 at once", figure


def order_cost_large(rig):
    yield "An order's processor time, Lost Victories", _cost(rig, LARGE, 1, _one_by_one)


def _one_by_one(scripts):
    return [[part] for part in in_turns([post for script in scripts for post in script])]


def _cost(rig, scenario_id, games, arranged, most=None):
    clubs, turns = rig.clubs(), []
    for club in clubs:
        club.warm_up(scenario_id)
        turns.append(arranged([x.posts for x in club.plan(scenario_id, range(games), most)]))
    seconds, timings = [0, 0], [Timings(), Timings()]
    for turn in range(TURNS):
        for n, club in enumerate(clubs):
            before = club.server.processor_seconds()
            timings[n].run(club.port, turns[n][turn])
            seconds[n] += club.server.processor_seconds() - before
    counts = [len(timed.latencies) for timed in timings]
    now, then = (1000 * spent / count for spent, count in zip(seconds, counts, strict=True))
    return f"{against(now, then, 'ms', 2)}, over {counts[0]:,} and {counts[1]:,} orders"


def help_cost(rig):
    # The first round is left out, as it may have to compile the modules.
    rounds = [[_help_milliseconds(tree) for tree in rig.trees] for _ in range(6)][1:]
    now, then = map(statistics.median, zip(*rounds, strict=True))
    yield "Processor time of hexpost --help", against(now, then, "ms", 0)


def _help_milliseconds(tree):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert "serve" in tree.output([*HEXPOST, "--help"])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
