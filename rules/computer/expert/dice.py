"""Imagined dice. They come of the seed and the position, and know nothing of the real ones."""

from functools import cache
from hashlib import blake2b

from rules.computer.doctrine import doctrine_of
from rules.core.game import Game
from rules.core.orders import Order
from rules.core.play import Dice

_STRATA = ((3, 4), (1, 2), (6, 5), (4, 3), (2, 1), (5, 6))
"""The faces between which each trial picks. Three trials in a row are fair, and six see all."""
FAIR = 3
"""The trials that have fair dice between them."""


def draw(*key: object) -> int:
    """A number that looks random, and is the same for the same key on any machine."""
    return int.from_bytes(blake2b(" ".join(map(str, key)).encode(), digest_size=8).digest())


class ImaginedDice:
    """The rolls that one order leads to, in one trial of a plan.

    The `occasion` says what is rolled for, such as an attack on some hex. Plans that share an
    occasion share its luck, so that what sets them apart is not the dice. The first trial has
    middling rolls, and of the next two one has the luck that the other lacks.

    >>> sorted(ImaginedDice(7, trial, "G9")() for trial in range(6))
    [1, 2, 3, 4, 5, 6]
    """

    def __init__(self, seed: int, trial: int, occasion: object) -> None:
        self._key = seed, trial // len(_STRATA), occasion
        self._trial = trial % len(_STRATA)
        self.rolls = 0

    def __call__(self) -> int:
        self.rolls += 1
        number = draw(*self._key, self.rolls)
        face = _STRATA[self._trial][number & 1]
        return 7 - face if number & 2 else face


def imagine(game: Game, order: Order, dice: Dice) -> Game:
    """The game after an order, if each side has left the standing orders of its doctrine."""
    secrets = cache(lambda side: doctrine_of(game, side).standing_orders())
    return game.apply(game.step.side, order, dice, secrets).game
