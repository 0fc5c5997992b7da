"""A game survives storage at any step, and a state that does not fit its scenario is refused."""

import json

import pytest

from rules.core.saving import load, save
from tests.rules.dispersal.positions import BARE, division, position
from tests.rules.positions import PASS, attack, retreat


@pytest.fixture
def game():
    """In the middle of a battle, with the defender about to be pushed."""
    forces = {"axis": {"E4": division(2)}, "soviet": {"E5": division(2)}}
    game = position(BARE, "axis prepared_attacks", **forces)
    game.give(attack("E4", "E5"), dice=[6])
    game.give(PASS)
    return game


def stored(game):
    return json.loads(json.dumps(save(game.game)))


def test_a_battle_goes_on_from_its_saved_state(game):
    loaded = load(game.game.ruleset, game.game.scenario, stored(game))
    assert loaded.state == game.state
    game.game = loaded
    game.give(retreat("e5", "E7"))
    assert game.waiting_for == ("axis", "advance")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda saved: saved.update(format=2), "format"),
        (lambda saved: saved.pop("control"), "control"),
        (lambda saved: saved.update(turn=21), "turn 21 is not part of this scenario"),
        (lambda saved: saved.update(weather="fog"), "weather"),
        (lambda saved: saved["units"].pop("e4"), "unit e4 is in only one"),
        (lambda saved: saved["units"].update(ghost={"status": "active"}), "unit ghost"),
        (lambda saved: saved["units"]["e4"].update(hex="Z9"), "there is no hex Z9"),
        (lambda saved: saved["control"]["axis"].append("Z9"), "there is no hex Z9"),
        (lambda saved: saved["agenda"][0].update(step="parley"), "has no step parley"),
        (lambda saved: saved["agenda"][0].update(pending=["ghost"]), "there is no unit ghost"),
        (lambda saved: saved["agenda"][0]["battle"].update(hex=[50, 50]), "is not on the map"),
        (lambda saved: saved["agenda"][0].pop("length"), "length"),
        (lambda saved: saved["ledger"].update(soviet_no_retreat="maybe"), "soviet_no_retreat"),
    ],
)
def test_a_bad_saved_state_names_its_cause(game, spoil, cause):
    saved = stored(game)
    spoil(saved)
    with pytest.raises(ValueError, match=cause):
        load(game.game.ruleset, game.game.scenario, saved)
