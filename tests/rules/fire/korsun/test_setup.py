"""The shipped scenario, and what is said of one with bad data."""

from copy import deepcopy

import pytest

from rules.core.units import Side
from rules.mechanics.paths import distances
from rules.registry import set_up
from tests.rules.positions import ScriptedGame
from tests.shipped import DOCUMENTS, shipped


@pytest.fixture
def game():
    return ScriptedGame(shipped("korsun")).start()


def test_the_soviets_open_in_snow_with_the_east_front_alone(game):
    assert (game.waiting_for, game.view["weather"]) == (("soviet", "operations"), "snow")
    assert {"su-8-gds-tank", "su-69-gds-rifle", "su-254-rifle"} <= game.actors()
    assert {"su-233-tank", "su-180-rifle", "su-54-fort"}.isdisjoint(game.actors())


def test_a_front_is_given_to_every_unit_on_the_map(game):
    counters = map(game.game.scenario.counter, game.game.scenario.setup.units)
    assert {counter.front for counter in counters} == {"east", "west"}


def test_there_are_100_to_130_counters_and_none_begins_cut_off(game):
    assert 100 <= len(game.view["units"]) <= 130
    assert [unit["id"] for unit in game.view["units"] if "cut_off" in unit["marks"]] == []


def test_the_german_front_has_no_gap(game):
    position = game.game.position
    barred = position.occupied(Side.AXIS) | position.zone_of_control(Side.AXIS)
    outside = distances(game.board.neighbours, position.occupied(Side.SOVIET), barred)
    assert {game.board.find(label) for label in ("K15", "T12", "U18")}.isdisjoint(outside)


def test_the_published_ratings_with_armor_doubled(game):
    ratings = {
        "su-53-motor": "3-8",
        "su-50-tank": "10-8",
        "ge-110-pzgren": "3-10",
        "ge-15-pz": "6-10",
        "ge-1-26-pz": "10-10",
    }
    assert {unit_id: game.unit(unit_id)["factors"] for unit_id in ratings} == ratings
    assert game.marks("ge-1-26-pz") == {"heavy"}


def test_the_chart_lists_reinforcements_by_turn_and_area(game):
    rows = game.game.ruleset.charts(game.game.position)["reinforcements"].rows
    assert ["2", "Axis", "South-east", "", "1st Battalion of the 26th Panzer Regiment"] in rows


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("fire_table", "rows", "3", 0), "DE", "the fire result DE should be written as"),
        (("fire_table", "rows", "3"), ["1"], "row 3 has 1 cells for 9 columns"),
        (("fire_table", "rows", "7"), ["1"], "a row 7, which no die can roll"),
        (("fire_table", "columns", 0), 2, "should rise from 1"),
        (("terrain",), {}, "the terrain table has no entry for city"),
        (("advance",), {}, "the advance table has no entry for airborne"),
        (("armies",), {}, "the armies table has no entry for axis"),
        (("counters", 0, "defense"), 9, "has attack 3 and defense 9"),
        (("counters", 0, "heavy"), True, "only armor can be heavy"),
        (("counters", 0, "kind"), "air", "is an air unit"),
        (("counters", 0, "front"), "north", "is on the front north"),
        (("counters", -1, "area"), "moon", "enters in the area moon"),
        (("setup", "hexes", "O1"), ["su-58-rifle", "su-63-cav"], "O1 is overstacked: a division"),
    ],
)
def test_bad_scenario_data_names_its_cause(path, value, cause):
    document = holder = deepcopy(DOCUMENTS["korsun"])
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    with pytest.raises(ValueError, match=cause):
        set_up(document)
