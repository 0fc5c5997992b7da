"""One game between two named players."""

import time
from collections import Counter
from functools import cache
from random import Random
from typing import NamedTuple

from rules.computer.player import standing_orders
from rules.core import saving
from rules.core.orders import Attack
from rules.core.units import Side, defense_total
from rules.mechanics import victory
from rules.registry import set_up
from tests.rules.classic.shapes import SHAPES
from tests.selfplay.players import player
from tests.shipped import DOCUMENTS

SCENARIOS = DOCUMENTS | SHAPES


class Fixture(NamedTuple):
    """`first` and `second` name the players in the two seats. The seed alone settles the dice."""

    scenario: str
    seed: str
    first: str
    second: str


class Record(NamedTuple):
    """`score` is the first seat's: 1, 0.5 or 0. `seconds` has each seat's time for each turn.

    `positions` are the saved states with which each side's turns began. `lead` is the first seat's
    in points, and `luck` holds sums of the dice of attacks, each of which has a mean of nothing.
    """

    fixture: Fixture
    score: float
    last_turn: int
    seconds: list[list[float]]
    positions: list[dict]
    lead: int = 0
    luck: dict[str, float] | None = None

    def games(self):
        opening = opening_of(self.fixture.scenario)
        return [saving.load(opening.ruleset, opening.scenario, x) for x in self.positions]


@cache
def opening_of(scenario_id):
    return set_up(SCENARIOS[scenario_id])


def play(fixture):
    scenario_id, seed, *names = fixture
    players = {x: player(name, scenario_id, x) for x, name in zip(Side, names, strict=True)}
    dice, style = Random(f"dice {seed}"), Random(f"players {seed}").getrandbits(32)
    opening, seconds, positions = opening_of(scenario_id), {x: Counter() for x in Side}, {}
    standing = {side: standing_orders(opening, side) for side in Side}

    rolls, luck = [], Counter()

    def roll():
        rolls.append(dice.randint(1, 6))
        return rolls[-1]

    game = opening.start(roll, standing.__getitem__).game
    while not game.state.result:
        side, turn = game.step.side, game.state.turn
        if not game.step.is_question and (turn, side) not in positions:
            positions[turn, side] = saving.save(game)
        clock = time.process_time()
        rehearsal = players[side](game, style)
        standing[side] = standing_orders(rehearsal.game, side)
        order, rolled = rehearsal.orders[-1], len(rolls)
        game = rehearsal.game.apply(side, order, roll, standing.__getitem__).game
        seconds[side][turn] += time.process_time() - clock
        if isinstance(order, Attack) and rolls[rolled:]:
            luck.update(_luck_of(rehearsal.game, order, rolls[rolled]))
    score = {Side.AXIS: 1, None: 0.5, Side.SOVIET: 0}[game.state.result.winner]
    times = [[round(x, 3) for x in seconds[side].values()] for side in Side]
    first, second = (victory.points(game.position, side) or 0 for side in Side)
    kept = list(positions.values())
    return Record(fixture, score, game.state.turn, times, kept, first - second, dict(luck))


def _luck_of(game, attack, face):
    position, side = game.position, game.step.side
    target = position.board.hex(attack.hex)
    if any(target in goal.hexes for goal in position.objectives()):
        return {f"{side} storms": face - 3.5, f"{side} sixes": (face == 6) - 1 / 6}
    return {f"{side} attacks": (face - 3.5) * defense_total(position.stack(target))}
