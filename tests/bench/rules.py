"""The processor time of applying a move and making its view, beside that of an earlier commit.

    python -m tests.bench.rules [COMMIT]

Both trees play the same seeded games of random orders, taking turns, and each is timed in a
process of its own. The view is made from the one before, as the server makes it.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BEFORE_THE_TOOLKIT = "3d6aebf"
SCENARIOS = {"stalingrad-july": 6, "lost-victories": 1}
"""The games to play of each."""
ROUNDS = 5
ROOT = Path(__file__).parents[2]


def play(scenario_id, seed, orders):
    """The seconds that each move takes. Without `orders`, they are chosen and added to it."""
    from app.features.computer.random_player import random_order
    from rules.core.standing import StandingOrders
    from rules.core.view import public_view
    from rules.registry import order_types
    from tests.shipped import shipped

    types = {x.model_fields["type"].default: x for x in order_types()}
    die, chance, given = random.Random(seed), random.Random(seed), iter([*orders])
    luck = (lambda: die.randint(1, 6), lambda _: StandingOrders())
    game = shipped(scenario_id).start(*luck).game
    view = public_view(game)
    while game.state.active:
        if (fields := next(given, None)) is None:
            orders.append(fields := random_order(game, chance).model_dump(mode="json"))
        order, start = types[fields["type"]].model_validate(fields), time.process_time()
        after = game.apply(game.state.active, order, *luck).game
        game, view = after, public_view(after, (game, view))
        if order.type == "move":
            yield time.process_time() - start


def timed(tree, scenario_id, games):
    """The mean seconds of a move, with the code in `tree`."""
    script = f"import runpy; runpy.run_path({__file__!r}, run_name='timing')"
    task = json.dumps([scenario_id, games])
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tree,
        input=task,
        capture_output=True,
        text=True,
        check=True,
    )
    return float(done.stdout)


def compare(commit):
    sys.stdout.write(f"| Scenario | At {commit} | Now | Ratio |\n|---|---|---|---|\n")
    with tempfile.TemporaryDirectory() as earlier:
        archive = subprocess.run(
            ["git", "archive", commit], cwd=ROOT, capture_output=True, check=True
        )
        subprocess.run(["tar", "-x", "-C", earlier], input=archive.stdout, check=True)
        for scenario_id, count in SCENARIOS.items():
            games = [[] for _ in range(count)]
            for seed, orders in enumerate(games):
                list(play(scenario_id, seed, orders))
            rounds = [
                [timed(x, scenario_id, games) for x in (earlier, ROOT)] for _ in range(ROUNDS)
            ]
            then, now = (min(times) * 1e6 for times in zip(*rounds, strict=True))
            sys.stdout.write(
                f"| {scenario_id} | {then:.0f} µs | {now:.0f} µs | {now / then:.2f} |\n"
            )


if __name__ == "timing":
    name, recorded = json.load(sys.stdin)
    seconds = [x for seed, orders in enumerate(recorded) for x in play(name, seed, orders)]
    sys.stdout.write(str(sum(seconds) / len(seconds)))
elif __name__ == "__main__":
    compare(sys.argv[1] if sys.argv[1:] else BEFORE_THE_TOOLKIT)
