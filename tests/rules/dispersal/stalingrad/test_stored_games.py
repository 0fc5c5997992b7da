"""A November game that the first release stored in the Axis half of turn 14."""

import gzip
import json
from pathlib import Path

from rules.core.saving import load
from rules.core.units import Side, Status
from rules.dispersal.stalingrad.game import RULESET
from tests.rules.positions import ScriptedGame, attack

FIXTURE = Path(__file__).parents[3] / "fixtures" / "format-1" / "stalingrad-november.json.gz"


def stored():
    export = json.loads(gzip.decompress(FIXTURE.read_bytes()))
    scenario = RULESET.scenario_type.model_validate(export["scenario"])
    return ScriptedGame(load(RULESET, scenario, export["state"]))


def replace_garrison(game, label, unit_id):
    hex = game.board.find(label)
    for unit in game.game.position.stack(hex):
        game.put(unit.off_map(Status.ELIMINATED))
    game.put(game.state.units[unit_id].off_map(Status.ELIMINATED).standing_in(hex))


def test_it_keeps_the_ruins_that_it_was_stored_with():
    game = stored()
    assert any("in ruins" in note for note in game.view["notes"])
    game.alter(units={k: x.unmarked("spent", "dispersed") for k, x in game.state.units.items()})
    replace_garrison(game, "G9", "su-13-gds")
    replace_garrison(game, "H9", "ge-6-army")
    for label in ("I9", "H10"):
        for unit in game.game.position.stack(game.board.find(label)):
            game.put(unit.off_map(Status.ELIMINATED))
    game.skip_to("axis", "prepared_attacks")
    factors = game.preview(attack("ge-6-army", "G9")).assessment.factors
    assert [x.text for x in factors if x.rule == "5.6"] == [
        "The defenders hold the ruins: 3 columns down"
    ]


def test_the_soviets_win_it_at_the_end_of_their_own_turn():
    game = stored()
    game.skip_to("soviet", "movement")
    replace_garrison(game, "G9", "su-62-army")
    replace_garrison(game, "H9", "su-64-army")
    while game.state.active is Side.SOVIET:
        game.skip()
    assert (game.state.turn, game.state.result.winner) == (14, Side.SOVIET)
