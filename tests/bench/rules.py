"""The processor time of applying a move and making its view, beside that of an earlier commit.

    python -m tests.bench.rules [COMMIT]

Both trees play the same seeded games of random orders, taking turns, and each is timed in a
process of its own. The view is made from the one before, as the server makes it.
"""

import random
import sys

from app.features.computer.random_player import random_order
from rules.core.standing import StandingOrders
from tests.bench.trees import NOW, unpacked
from tests.shipped import shipped

BEFORE_THE_TOOLKIT = "3d6aebf"
SCENARIOS = {"stalingrad-july": 6, "lost-victories": 1}
"""The games to play of each."""
ROUNDS = 5


def recorded(scenario_id, seed):
    die, chance, rolls, orders = random.Random(seed), random.Random(seed), [], []

    def roll():
        rolls.append(die.randint(1, 6))
        return rolls[-1]

    luck = (roll, lambda _: StandingOrders())
    game = shipped(scenario_id).start(*luck).game
    while side := game.state.active:
        order = random_order(game, chance)
        orders.append(order.model_dump(mode="json"))
        game = game.apply(side, order, *luck).game
    return scenario_id, rolls, orders


def compare(commit):
    sys.stdout.write(f"| Scenario | At {commit} | Now | Ratio |\n|---|---|---|---|\n")
    with unpacked(commit) as earlier:
        for scenario_id, count in SCENARIOS.items():
            games = [recorded(scenario_id, seed) for seed in range(count)]
            rounds = [
                [x.ask("timed_moves.py", *games) for x in (earlier, NOW)] for _ in range(ROUNDS)
            ]
            then, now = (min(times) * 1e6 for times in zip(*rounds, strict=True))
            sys.stdout.write(
                f"| {scenario_id} | {then:.0f} µs | {now:.0f} µs | {now / then:.2f} |\n"
            )


if __name__ == "__main__":
    compare(sys.argv[1] if sys.argv[1:] else BEFORE_THE_TOOLKIT)
