"""A server with members, and games whose orders are worked out before the clock starts."""

import uuid
from functools import cache
from typing import NamedTuple

from rules.core.units import Side
from tests.bench.load import Timings, request
from tests.bench.processes import PATIENCE_SECONDS, hexpost
from tests.bench.random_games import dice_secret
from tests.bench.storage import Storage
from tests.clients import Client, answer

SMALL, LARGE = "stalingrad-campaign", "lost-victories"
TITLES = {SMALL: "Stalingrad", LARGE: "Lost Victories"}
_WARM_UP_SEED = 1000


class Planned(NamedTuple):
    order: dict
    post: bytes
    legal: bytes | None
    """Asks for the legal orders of the unit that is about to be ordered."""


class Plan(NamedTuple):
    game_id: str
    steps: list[Planned]

    @property
    def posts(self):
        return [step.post for step in self.steps]


@cache
def _worked_out(tree, games):
    return tree.ask("random_games.py", *games)


class Club:
    """A Hexpost server of either tree, with a member for each side. It ends with `stack`."""

    def __init__(self, stack, url, tree, workers):
        self._stack, self._tree = stack, tree
        self.server = stack.enter_context(hexpost(url, tree, workers))
        self.port, self.storage = self.server.port, Storage(url)
        self.players = {side: self.new_member() for side in Side}

    def new_member(self):
        member = self._stack.enter_context(Client(self.server.address))
        member.timeout = PATIENCE_SECONDS
        return member.sign_up()

    def headers(self, side=Side.AXIS):
        return {"Authorization": self.players[side].headers["Authorization"]}

    def start(self, scenario_id, seed=0):
        game_id = self.players[Side.AXIS].open_game(scenario_id)["id"]
        self.storage.set_dice(game_id, dice_secret(seed))
        answer(self.players[Side.SOVIET].join(game_id))
        return game_id

    def plan(self, scenario_id, seeds, most=None):
        """Start a game for each seed, and plan its first orders, or all of them."""
        games, plans = tuple((scenario_id, seed, most) for seed in seeds), []
        for seed, orders in zip(seeds, _worked_out(self._tree, games), strict=True):
            game_id = self.start(scenario_id, seed)
            steps = [self._planned(game_id, n, *given) for n, given in enumerate(orders, 1)]
            plans.append(Plan(game_id, steps))
        return plans

    def warm_up(self, scenario_id):
        """What is imported or compiled on first use is no part of an order's cost."""
        plans = self.plan(scenario_id, range(_WARM_UP_SEED, _WARM_UP_SEED + 4), 30)
        Timings().run(self.port, [plan.posts for plan in plans])

    def unchanged_poll(self, game_id):
        seen = self.players[Side.AXIS].get(f"/api/games/{game_id}")
        headers = self.headers() | {"If-None-Match": seen.headers["ETag"]}
        return request("GET", f"/api/games/{game_id}?since={seen.json()['revision']}", headers)

    def _planned(self, game_id, revision, side, order):
        path, headers = f"/api/games/{game_id}", self.headers(Side(side))
        body = {"revision": revision, "order": order}
        post = request("POST", f"{path}/orders", headers | {"Idempotency-Key": uuid.uuid4()}, body)
        unit = order["units"][0] if order["type"] == "move" else None
        return Planned(order, post, unit and request("GET", f"{path}/legal?unit={unit}", headers))
