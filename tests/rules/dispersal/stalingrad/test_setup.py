"""Section 11: the set-ups."""

from math import ceil

import pytest

from rules.core.units import Side
from tests.rules.dispersal.positions import entrench
from tests.rules.dispersal.stalingrad.assault import Assault, first_turn
from tests.rules.positions import END_PHASE, ScriptedGame, move
from tests.shipped import shipped

PUBLISHED = {
    "D1": {"17th Corps"},
    "D2": {"8th Motorised Corps"},
    "E2": {"14th Panzer Corps", "24th Panzer Division"},
    "F2": {"3rd Panzergrenadier Division", "16th Panzer Division"},
    "G2": {"6th Army", "94th Infantry Division"},
    "H2": {"305th Infantry Division"},
    "J2": {"71st Infantry Division"},
    "B2": {"63rd Army"},
    "C4": {"21st Army"},
    "E6": {"65th Army"},
    "F4": {"33rd Guards Rifle Division"},
    "F5": {"1st Tank Corps"},
    "G9": {"16th Tank Corps", "112th Rifle Division"},
    "H4": {"62nd Army"},
    "H5": {"13th Tank Corps"},
    "H9": {"10th NKVD Division"},
    "I5": {"23rd Tank Corps"},
    "K4": {"64th Army"},
    "N2": {"3rd Guards Cavalry Corps"},
    "N3": {"51st Army"},
    None: {"4th Air Corps", "8th Air Corps", "8th Air Army"},
}


def started(scenario):
    return ScriptedGame(shipped(f"stalingrad-{scenario}")).start()


@pytest.mark.parametrize("scenario", ["july", "campaign"])
def test_july_opens_as_published_with_nobody_entrenched(scenario):
    game, stacks = started(scenario), {}
    for unit in game.view["units"]:
        if unit["status"] == "active":
            stacks.setdefault(unit["hex"], set()).add(unit["name"])
            assert "entrenched" not in unit["marks"]
    assert stacks == PUBLISHED
    assert (game.state.turn, game.waiting_for) == (1, ("axis", "air"))
    assert game.refusal(entrench("G2")).rule == "2.1"


def test_in_november_each_side_entrenches_the_units_it_wishes_at_no_cost():
    game = started("november")
    assert game.waiting_for == ("axis", "opening_entrenchment")
    assert game.refusal(entrench("G9")).rule == "1.2"
    game.give(entrench("ge-6-army"))
    assert game.refusal(entrench("ge-6-army")).rule == "4.5"
    game.give(END_PHASE)
    game.give(entrench("G9"))
    game.give(END_PHASE)
    dug_in = {unit["id"] for unit in game.view["units"] if "entrenched" in unit["marks"]}
    assert dug_in == {"ge-6-army", "su-13-gds", "su-chuikov"}
    game.skip_to("soviet", "movement")
    assert game.preview(move("su-chuikov", "F10")).undoable


def test_november_opens_with_the_soviet_half_of_turn_13_and_the_city_divided():
    game = started("november")
    game.give(END_PHASE)
    game.give(END_PHASE)
    assert (game.state.turn, game.waiting_for) == (13, ("soviet", "replacements"))
    assert (game.unit("G9")["side"], game.unit("H9")["side"]) == ("soviet", "axis")
    assert {unit["supply"] for unit in game.view["units"] if unit["hex"] in ("G9", "H9")} == {
        "supplied"
    }


def test_16th_panzergrenadier_is_supplied_on_the_south_edge_that_the_axis_holds():
    unit = started("november").unit("ge-16-pg")
    assert (unit["hex"], unit["supply"]) == ("O9", "supplied")


@pytest.mark.parametrize(
    ("side", "target", "most"), [(Side.SOVIET, "H9", 13), (Side.AXIS, "G9", 12)]
)
def test_the_best_opening_attack_takes_the_city_little_more_than_one_time_in_ten(
    side, target, most
):
    """Rule 11.2 gives the most, in a hundred, to the next whole number."""
    assert ceil(100 * Assault(first_turn(side), target).chance()) == most
