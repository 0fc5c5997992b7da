"""What the server counts on: a plan is legal, repeatable, and blind to dice and secrets."""

import json
import os
import subprocess
import sys
from itertools import islice

import pytest

from app.features.computer.simulation import Player, sittings
from rules.computer.player import plan, standing_orders
from rules.core.saving import load, save
from rules.core.standing import ASK
from rules.core.units import Side
from tests.shipped import DOCUMENTS, shipped

COMPUTERS = dict.fromkeys(Side, Player.COMPUTER)
SMALL = ["moscow", "stalingrad-july", "stalingrad-november"]

REPLAY = """
from itertools import islice
from app.features.computer.simulation import Player, Side, sittings
from rules.core.saving import save
from tests.shipped import shipped
players = dict.fromkeys(Side, Player.COMPUTER)
for scenario_id in "moscow", "korsun":
    for game in islice(sittings(shipped(scenario_id), players, "0"), 4):
        print(save(game))
"""


def opening(scenario_id, dice):
    set_up = shipped(scenario_id)
    return set_up.start(dice, lambda side: standing_orders(set_up, side)).game


@pytest.mark.parametrize("scenario_id", SMALL)
def test_a_stored_position_gets_the_same_plan(scenario_id):
    for game in islice(sittings(shipped(scenario_id), COMPUTERS, "0"), 0, 24, 6):
        stored = load(game.ruleset, game.scenario, json.loads(json.dumps(save(game))))
        assert plan(stored, 7) == plan(game, 7)


def test_play_does_not_depend_on_the_hashing_of_strings():
    def replay(hash_seed):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.check_output([sys.executable, "-c", REPLAY], env=environment)

    assert replay("1") == replay("2")


def test_the_seed_varies_the_play():
    games = list(islice(sittings(shipped("moscow"), COMPUTERS, "0"), 12))
    assert any(plan(game, 1) != plan(game, 2) for game in games)


def test_a_finished_game_has_no_plan():
    *_, last = sittings(shipped("moscow"), COMPUTERS, "0")
    with pytest.raises(ValueError, match="the game is over"):
        plan(last, 0)


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("scenario_id", DOCUMENTS)
def test_its_standing_orders_are_accepted_and_never_ask(scenario_id, side):
    game = shipped(scenario_id)
    orders = standing_orders(game, side)
    orders.check(game.position, side, game.ruleset.questions[side])
    assert ASK not in {
        x for said in (orders.defaults, *orders.units.values()) for x in said.values()
    }


@pytest.mark.parametrize("scenario_id", SMALL)
def test_no_objective_falls_to_an_opening_dash_even_if_every_roll_is_a_six(scenario_id):
    def owners(game):
        goals = game.position.objectives()
        return {hex: game.state.control.get(hex) for goal in goals for hex in goal.hexes}

    game, attacks = opening(scenario_id, lambda: 6), 0
    standing, before = {side: standing_orders(game, side) for side in Side}, owners(game)
    while not attacks or game.state.active is game.scenario.first_side:
        for order in plan(game, 0):
            attacks += order.type == "attack"
            game = game.apply(game.state.active, order, lambda: 6, standing.get).game
    assert owners(game) == before
