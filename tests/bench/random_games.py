"""Random games by a tree's own rules, player and dice. `Tree.ask` runs this in either tree."""

import itertools
import json
import random
import sys

from rules.core.standing import StandingOrders
from tests.shipped import shipped

try:
    from app.features.computer.random_player import random_order
    from app.record.dice import face
except ModuleNotFoundError:
    # Where the first release has them.
    from app.computer.random_player import random_order
    from app.games.dice import face


def dice_secret(seed):
    return f"{seed:064x}"


def random_game(scenario_id, seed):
    """Yields each side and order of a whole game, whose players give no salts."""
    rolls = (face(dice_secret(seed), ["", ""], number) for number in itertools.count(1))
    luck, chance = (rolls.__next__, lambda _: StandingOrders()), random.Random(seed)
    game = shipped(scenario_id).start(*luck).game
    while side := game.state.active:
        order = random_order(game, chance)
        yield side, order
        game = game.apply(side, order, *luck).game


def written_out(scenario_id, seed, most):
    orders = itertools.islice(random_game(scenario_id, seed), most)
    return [(side, order.model_dump(mode="json", exclude_none=True)) for side, order in orders]


if __name__ == "__main__":
    json.dump([written_out(*game) for game in json.load(sys.stdin)], sys.stdout)
