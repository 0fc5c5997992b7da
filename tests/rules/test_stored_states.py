"""A game that the first release left at any kind of decision opens whole, and plays on."""

import json
import lzma
from pathlib import Path

import pytest

from rules.core.saving import load, save
from rules.registry import set_up
from tests.random_play import RandomPlay

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1" / "steps.json.xz"
STORED = json.loads(lzma.decompress(FIXTURE.read_bytes()))
ORDERS = 15


def holds(kept, stored):
    """Whether all that was stored is still there. A field may have been added."""
    if isinstance(stored, dict):
        return all(key in kept and holds(kept[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(kept) == len(stored) and all(map(holds, kept, stored))
    return kept == stored


@pytest.mark.parametrize("scenario_id", STORED)
def test_each_kind_of_stored_step_opens_whole_and_plays_on(scenario_id):
    opening, player = set_up(STORED[scenario_id]["scenario"]), RandomPlay(scenario_id, 0, ask=True)
    for state in STORED[scenario_id]["states"]:
        player.earlier = player.game = load(opening.ruleset, opening.scenario, state)
        assert holds(save(player.game), state), state["agenda"][0]
        player.audit(player.game.state.active)
        for _ in range(ORDERS):
            if side := player.game.state.active:
                player.give(side, player.choose(side))
