"""A player who picks from the legal lists by chance: the yardstick for the computer."""

from random import Random

from rules.core.game import Game
from rules.core.orders import Order

RARE_ORDERS = {"disband": 0.03}
"""Orders that would empty the map if they were picked as often as they are listed."""


def random_order(game: Game, random: Random) -> Order:
    """Like a careless player who likes to close with the enemy, so that battles happen."""
    side, position = game.step.side, game.position

    def gap(order: Order) -> int:
        if not hasattr(order, "to"):
            return 2
        hex = position.board.hex(order.to)
        return min(map(hex.distance, position.occupied(side.enemy)), default=0)

    while True:
        units = random.sample(list(game.state.units.values()), len(game.state.units))
        actors = (unit for unit in units if any(game.step.offers_for(position, unit)))
        unit, general = next(actors, None), game.offers(side)
        # The fewer units can act, the later the first of them comes in the shuffle.
        if unit is None or (general and random.random() < (units.index(unit) + 1) / len(units) / 3):
            return random.choice(general).order
        order = min((x.order for x in random.choices(game.offers(side, unit.id), k=3)), key=gap)
        if random.random() < RARE_ORDERS.get(order.type, 1):
            return order
