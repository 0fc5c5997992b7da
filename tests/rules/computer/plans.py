"""The computer's plan for a position that a test has laid out."""

from rules.computer.player import plan


def planned(table, order_type):
    return [order for order in plan(table.game, 0) if order.type == order_type]


def rehearsed(table):
    """Give all of the plan but its last order, and return that."""
    *free, last = plan(table.game, 0)
    for order in free:
        table.give(order)
    return last
