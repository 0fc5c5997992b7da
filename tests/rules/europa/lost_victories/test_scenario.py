"""The scenario as shipped: its calendar, its set-up, its rulebook and the checks on its data."""

from copy import deepcopy
from functools import reduce
from itertools import groupby
from operator import getitem

import pytest

from app.features.scenarios.rulebook import render_rulebook
from rules.core.standing import StandingOrders
from rules.core.units import Side
from rules.eastern_front import Weather
from rules.europa.lost_victories.victory import VICTORY_RULE
from rules.europa.rulebook import Rule
from rules.europa.supply import supplied_hexes
from rules.mechanics.paths import distances
from rules.registry import set_up
from tests.rules.positions import END_PHASE, ScriptedGame
from tests.shipped import DOCUMENTS, rule_numbers, rulebook, shipped

GAME = shipped("lost-victories")


def test_every_rule_that_the_server_cites_is_in_the_rulebook():
    assert {*Rule, VICTORY_RULE} <= set(rule_numbers("lost-victories"))


def test_the_rulebook_page_prints_its_daggers_bare():
    page = render_rulebook(rulebook("lost-victories"), GAME).html
    assert "<td>Weather zone †</td>" in page
    assert "\\" not in page


def test_the_soviet_pools_are_modest():
    turns = GAME.scenario.calendar
    assert sum(turn.replacements.get(Side.SOVIET, 0) for turn in turns) == 76
    assert sum(turn.air[Side.SOVIET] for turn in turns) == 72


def test_the_calendar_lists_no_arrival_that_the_set_up_places():
    arrivals = [row[-1] for row in GAME.ruleset.charts(GAME.position)["calendar"].rows]
    assert GAME.scenario.counter("su-5-tank-army").arrives == 1
    assert arrivals[0] == ""
    assert "3rd Tank Army HQ" in arrivals[3]


def test_the_rulebook_says_which_special_rules_are_in_force():
    def in_force(document):
        game = set_up(document)
        rows = game.ruleset.charts(game.position)["special"].rows
        return [terms.startswith("In force") for _, terms in rows]

    document = DOCUMENTS["lost-victories"]
    assert in_force(document) == [True] * 4
    assert in_force({x: y for x, y in document.items() if x != "special_rules"}) == [False] * 4


def test_the_reduced_chart_is_off_by_default():
    assert GAME.scenario.settings == {"reduced_aec": False}


def test_a_game_is_eight_turns_of_two_sittings_with_the_soviet_side_first():
    def no_orders(_):
        return StandingOrders()

    game, steps = GAME.start(lambda: 6, no_orders).game, []
    while game.state.active:
        steps.append((game.state.turn, game.state.active, game.step.id))
        game = game.apply(game.state.active, END_PHASE, lambda: 6, no_orders).game
    sittings = [sitting for sitting, _ in groupby(steps, key=lambda step: step[:2])]
    assert sittings == [(turn, side) for turn in range(1, 9) for side in ("soviet", "axis")]
    assert [step for *_, step in steps[:3]] == ["movement", "combat", "exploitation"]
    dates = [GAME.scenario.on_calendar(turn).date for turn in (1, 8)]
    assert dates == ["November II 1942", "March I 1943"]


@pytest.mark.parametrize(("roll", "weather"), [(3, "frost"), (4, "snow")])
def test_november_brings_frost_or_snow_and_snow_freezes_the_rivers(roll, weather):
    view = ScriptedGame(GAME.start(lambda: roll, lambda _: StandingOrders()).game).view
    assert view["weather"] == weather
    assert ("Volga" in view["frozen_rivers"]) == (weather == "snow")
    assert view["tallies"]["Resources"]["rows"][0] == ["Air points", "4", "12"]


@pytest.mark.parametrize("side", Side)
def test_every_unit_begins_in_supply_even_in_snow_the_don_bridgeheads_too(side):
    table = ScriptedGame(GAME)
    table.alter(weather=Weather.SNOW)
    position = table.game.position
    assert position.occupied(side) <= set(supplied_hexes(position, side))


def test_the_axis_front_has_no_gap_from_the_north_edge_to_the_south():
    position, board = GAME.position, GAME.position.board
    front = position.occupied(Side.AXIS) | position.zone_of_control(Side.AXIS)
    assert board.find("N1") not in distances(board.neighbours, [board.find("N37")], front)


def test_every_railway_city_and_supply_edge_begins_with_an_owner():
    assert GAME.scenario.contested <= GAME.state.control.keys()


def test_the_map_reaches_two_hexes_west_of_dnepropetrovsk_and_seven_east_of_stalingrad():
    columns = {
        name: int(x.lstrip("PR")) for x, name in GAME.scenario.map.towns.items() if x[0] in "PR"
    }
    assert columns["Dnepropetrovsk"] == 1 + 2
    assert columns["Stalingrad North"] + 7 == GAME.scenario.map.grid.columns


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("combat_table", "rows", "3", 0), "DE***", r"DE\*\*\* is no combat result"),
        (("standard_armor", 0, "share"), "1", "the shares 1, 1/2 and 1 should rise"),
        (("counters", 0, "cadre"), 9, "the cadre of 340th Infantry Division, 9"),
        (("counters", 0, "size"), "army", "regimental_equivalents table has no entry for army"),
        (("counters", 0, "kind"), "air", "340th Infantry Division is an air unit"),
        (("counters", 0, "kind"), "airborne", "unit_types table has no entry for airborne"),
        (("counters", 0, "kind"), "headquarters", "is a headquarters, so its strength should be 0"),
        (("terrain", "rough", "cost"), {"foot": 2}, "rough should cost every unit at least 1"),
        (("objectives", 0, "hexes", 0), "AC1", "there is no hex AC1"),
        (("levels", 0, "points"), 1, "should rise from 0 points"),
        (("stacking", "units"), 2, "is overstacked"),
    ],
)
def test_bad_data_names_its_cause(path, value, cause):
    document = deepcopy(DOCUMENTS["lost-victories"])
    reduce(getitem, path[:-1], document)[path[-1]] = value
    with pytest.raises(ValueError, match=cause):
        set_up(document)
