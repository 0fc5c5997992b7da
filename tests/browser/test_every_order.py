"""Every kind of order that random play is offered can be given by clicking."""

import json

import pytest

from rules.core.assessment import DIE
from rules.core.orders import Attack, EndPhase, Move, Place
from rules.registry import rulesets
from tests.clients import answer, export_of
from tests.random_play import RandomPlay
from tests.shipped import DOCUMENTS

MOST_SEEDS = 12


class Collector(RandomPlay):
    """Notes a position and an offer for each order type that is still wanted."""

    def collect(self, found, wanted):
        while (side := self.game.state.active) and not wanted <= found.keys():
            attacks = [order for order in self.note(self.game, found) if isinstance(order, Attack)]
            # Some orders follow only from rare results, so try every roll of the largest attack.
            for face in DIE if attacks else ():
                largest = max(attacks, key=lambda attack: len(attack.units))
                self.note(
                    self.game.apply(side, largest, lambda x=face: x, self.secrets).game, found
                )
            self.game = self.game.apply(side, self.choose(side), self.roll, self.secrets).game

    def note(self, game, found):
        side = game.state.active
        actors = game.actors(side) if side else []
        orders = []
        for unit in [None, *self.random.sample(actors, min(2, len(actors)))] if side else ():
            for offer in game.offers(side, unit and unit.id):
                found.setdefault(type(offer.order), (game, unit, offer))
                orders.append(offer.order)
        return orders


def examples(game_id):
    scenarios = [key for key, document in DOCUMENTS.items() if document["game"] == game_id]
    wanted, found = {Attack, EndPhase, Move, Place, *rulesets()[game_id].order_types}, {}
    for seed in range(MOST_SEEDS):
        Collector(scenarios[seed % len(scenarios)], seed, ask=True).collect(found, wanted)
    assert wanted - found.keys() == set(), "random play was never offered these"
    return found.values()


def click_in(player, game, unit, offer):
    order, caption = offer
    aim = getattr(order, "to", None) or getattr(order, "hex", None)
    if isinstance(order, Attack):
        player.click_hex(aim)
        for unit_id in player.picked() ^ set(order.units):
            player.click(f"#work [data-pick={unit_id}]")
    elif unit is None:
        player.click(f"#commands button:text-is({json.dumps(caption)})")
    else:
        player.choose(unit.id, unit.location and game.position.board.label(unit.location))
        if aim:
            player.click_hex(aim)
        if not aim or player.page.get_by_text("more than one way").count():
            player.press(caption)
    player.confirm_if_asked()


@pytest.mark.parametrize("game_id", rulesets())
def test_every_kind_of_order_can_be_clicked(open_browser, axis, game_id):
    player = open_browser()
    player.page.goto("/signin")
    player.fill_in_account(axis.name)
    for game, unit, offer in examples(game_id):
        stored = answer(axis.post("/api/games/import", json=export_of(game)), 201)["id"]
        player.page.goto(f"/games/{stored}")
        player.see_whole_map()
        click_in(player, game, unit, offer)

        given = axis.export(stored)["history"][-1]["order"]
        meant = offer.order.model_dump(mode="json", exclude_none=True)
        for order in (given, meant):
            order.get("units", []).sort()
        assert given == meant
