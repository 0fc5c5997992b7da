"""Orders tried on the engine without dice or secrets, until one needs them."""

from typing import NoReturn

from rules.core.game import Game
from rules.core.orders import Order
from rules.core.refusal import Refusal


class SealedError(Exception):
    """The last order accepted cannot be seen past, so the plan ends with it."""


def _sealed(*_: object) -> NoReturn:
    raise SealedError


class Rehearsal:
    """`game` is the position after the orders so far, or before the last if that was sealed."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.side = game.step.side
        self.orders: list[Order] = []

    def give(self, order: Order) -> bool:
        """Add an order if it is legal, and say so. Raises SealedError if it ends the plan."""
        self.orders.append(order)
        try:
            outcome = self.game.apply(self.side, order, _sealed, _sealed)
        except Refusal:
            self.orders.pop()
            return False
        if not outcome.undoable:
            raise SealedError
        self.game = outcome.game
        return True
