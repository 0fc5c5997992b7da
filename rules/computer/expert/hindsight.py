"""Looking back on a game: the turns that cost each side most, and how the expert would play one."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from rules.computer.advice import Advice, advise
from rules.computer.expert.dice import FAIR, ImaginedDice, imagine
from rules.computer.expert.plans import Meter
from rules.computer.expert.search import by_habit
from rules.computer.expert.stance import Stance
from rules.computer.expert.trials import Trial
from rules.core.game import Game
from rules.core.units import Side

_TELLING = 0.05
"""A smaller fall in a side's chances is within the error of reckoning them."""
_FOR_EACH_SIDE = 2


class Reading(NamedTuple):
    """The first side's `chances` as a `side` begins its turn. At a game's end there is none."""

    side: Side | None
    chances: float

    def of(self, side: Side) -> float:
        return self.chances if side is Side.AXIS else 1 - self.chances


class Fall(NamedTuple):
    """Of a side's chances, from the reading numbered `start` until it was to play again."""

    start: int
    side: Side
    before: float
    after: float


def worst_turns(readings: Sequence[Reading]) -> list[Fall]:
    """In the order of play. A turn is judged with the enemy's reply, which shows up its faults.

    >>> first, second = Side
    >>> course = [(first, 0.5), (second, 0.5), (first, 0.25), (second, 0.25), (None, 0)]
    >>> [(x.start, x.before, x.after) for x in worst_turns([Reading(*x) for x in course])]
    [(0, 0.5, 0.25), (2, 0.25, 0)]
    """
    worst = (sorted(_falls(readings, x), key=lambda y: y.after - y.before) for x in Side)
    return sorted(fall for falls in worst for fall in falls[:_FOR_EACH_SIDE])


def _falls(readings: Sequence[Reading], side: Side) -> Iterator[Fall]:
    for index, reading in enumerate(readings[:-1]):
        later = next((x for x in readings[index + 1 :] if x.side is side), readings[-1])
        if reading.side is side and reading.of(side) - later.of(side) >= _TELLING:
            yield Fall(index, side, reading.of(side), later.of(side))


def turn_as_it_would_play(game: Game, seed: int) -> list[Advice]:
    """The expert's orders for the turn in hand, by habit and with middling dice."""
    orders, turn, side = list[Advice](), game.state.turn, game.step.side
    while not game.state.result and game.state.turn == turn:
        if game.step.side is not side and not game.step.is_question:
            break
        stance, _ = by_habit(game, seed, Stance())
        advice = advise(game, seed, outlook=stance)
        orders += advice if game.step.side is side else ()
        game = imagine(advice[-1].game, advice[-1].order, ImaginedDice(seed, 0, len(orders)))
    return orders


def chances_it_would_leave(game: Game, seed: int) -> float:
    """For the side on turn, after that turn and the enemy's reply, over fair imagined dice."""
    side, until = game.step.side, game.state.turn + 1
    _, plan = by_habit(game, seed, Stance())
    return fmean(Trial(side, until, seed, Meter(), number).of(plan) for number in range(FAIR))
