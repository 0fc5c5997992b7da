"""The processor time that the computer takes over a turn, in one game of each scenario.

python -m tests.bench.computer
"""

import statistics
import sys
import time
from collections import Counter

from app.features.computer.simulation import Player, sittings
from rules.core.units import Side
from tests.shipped import DOCUMENTS, shipped


def turn_times(scenario_id):
    """Seconds for each side's part of each game turn, with the engine's share included."""
    spent, turn, clock = Counter(), None, None
    for game in sittings(shipped(scenario_id), dict.fromkeys(Side, Player.COMPUTER), "bench"):
        if turn:
            spent[turn] += time.process_time() - clock
        turn, clock = (game.state.turn, game.state.active), time.process_time()
    return list(spent.values())


if __name__ == "__main__":
    sys.stdout.write("| Scenario | Median turn | Longest turn |\n|---|---|---|\n")
    for scenario_id in DOCUMENTS:
        times = turn_times(scenario_id)
        figures = f"{statistics.median(times):.2f} s | {max(times):.2f} s"
        sys.stdout.write(f"| `{scenario_id}` | {figures} |\n")
