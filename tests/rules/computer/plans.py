"""The computer's plan for a position that a test has laid out."""

from rules.computer.player import plan


def planned(game, order_type):
    return [order for order in plan(game.game, 0) if order.type == order_type]


def rehearsed(game):
    """Give all of the plan but its last order, and return that."""
    *free, last = plan(game.game, 0)
    for order in free:
        game.give(order)
    return last
