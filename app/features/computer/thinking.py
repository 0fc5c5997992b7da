"""The child process in which the computer thinks, so that it holds up no request.

It is sent a scenario and a state, which any spectator could export, and so can know no secret.
"""

import json
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from cachetools import cached

from app.catalogue.footprint import ROOM_FOR_SET_UPS, size_of_set_up
from app.features.computer.suggestions import Suggestion, suggestion
from app.platform.caches import Cache
from app.platform.child import Child
from rules.computer.levels import Level, rehearse
from rules.computer.player import standing_orders
from rules.core import saving
from rules.core.data import Json
from rules.core.game import Game
from rules.core.orders import Order
from rules.core.standing import StandingOrders
from rules.registry import set_up


class SavedPosition(NamedTuple):
    scenario: str
    state: Json
    seed: int


class Thought(NamedTuple):
    """The orders up to the next roll or hand-over, and the standing orders to leave by then."""

    orders: list[Order]
    standing_orders: StandingOrders


class Thinker(Child):
    def think(self, saved: SavedPosition, level: Level) -> Future[Thought]:
        return self.run(partial(_think, saved, level))

    def suggest(
        self, saved: SavedPosition, revision: int, *, whole_phase: bool
    ) -> Future[Suggestion]:
        return self.run(partial(_suggest, saved, revision, whole_phase=whole_phase))


class Thinkers:
    """A process for each kind of work, so that none waits for another. The rest give way to `main`.

    `spare` takes the work that must hold up no member's game, and `slow` the slow levels' turns.
    """

    def __init__(self) -> None:
        self.main, self.spare = Thinker(niceness=5), Thinker(niceness=10)
        self.slow = Thinker(niceness=15)

    def close(self) -> None:
        self.main.close()
        self.spare.close()
        self.slow.close()


@cached(Cache(ROOM_FOR_SET_UPS, size_of_set_up, most_values=8))
def _set_up(scenario: str) -> Game:
    return set_up(json.loads(scenario))


def game_in(saved: SavedPosition) -> Game:
    opening = _set_up(saved.scenario)
    return saving.load(opening.ruleset, opening.scenario, saved.state)


def _suggest(saved: SavedPosition, revision: int, *, whole_phase: bool) -> Suggestion:
    return suggestion(game_in(saved), saved.seed, revision, whole_phase=whole_phase)


def _think(saved: SavedPosition, level: Level) -> Thought:
    game = game_in(saved)
    rehearsal = rehearse(level, game, saved.seed)
    return Thought(rehearsal.orders, standing_orders(rehearsal.game, game.step.side))
