"""What every game answers about zones of control and supply."""

from itertools import pairwise

import pytest

from rules.core.supply import Supply
from rules.core.units import Side
from rules.registry import set_up
from tests.rules.dispersal import positions as stalingrad
from tests.rules.dispersal.strategic.positions import MOSCOW, cleared, moscow
from tests.rules.fire import positions as fire
from tests.rules.positions import counter, hexes
from tests.shipped import DOCUMENTS


def line(game, name):
    at = game.game.position
    return list(map(game.board.label, at.supply_line(at.unit(game.ids(name)[0]))))


@pytest.mark.parametrize("scenario", DOCUMENTS)
def test_standing_area_and_line_agree_for_every_unit(scenario):
    position = set_up(DOCUMENTS[scenario]).position
    for side in Side:
        area, enemy = position.supplied_area(side), position.occupied(side.enemy)
        assert area
        assert area.isdisjoint(enemy)
        for unit in position.on_map(side):
            status, path = position.supply(unit), position.supply_line(unit)
            assert (unit.hex in area) == (status is Supply.SUPPLIED)
            assert path[:1] == (() if status is Supply.ISOLATED else (unit.hex,))
            assert enemy.isdisjoint(path)
            assert all(one.distance(other) == 1 for one, other in pairwise(path))


def test_a_line_goes_overland_to_the_road_and_along_it_to_the_edge():
    document = cleared(MOSCOW, roads=["A1 A2 A3"])
    game = moscow("axis movement", document, axis={"A5": counter("corps", 4)})
    assert line(game, "A5") == ["A5", "A4", "A3", "A2", "A1"]


def test_a_korsun_unit_traces_from_beside_its_own_hex_until_the_ring_closes():
    game = fire.position(axis={"E5": fire.division()}, soviet={"E6": fire.division()})
    zone = game.game.position.zone_of_control(Side.AXIS)
    assert set(game.board.labels(zone)) == hexes("E6 F6 F5 E4 D5 D6")
    assert line(game, "E5")[0] == "E5"
    assert game.board.find(line(game, "E5")[-1]) in game.game.scenario.homes[Side.AXIS]
    ring = {"E6": fire.division(), "E4": fire.division()}
    assert line(fire.position(axis={"E5": fire.division()}, soviet=ring), "E5") == []


def test_in_stalingrad_a_line_takes_the_railway_and_an_own_edge_hex_is_always_a_source():
    document = stalingrad.bare(railways=["E1 E2 E3"], edge_line=1)
    forces = {"axis": {"E5": counter("corps", 4)}, "soviet_held": "O1"}
    game = stalingrad.position(document, "axis movement", **forces)
    assert line(game, "E5") == ["E5", "E4", "E3", "E2", "E1"]
    assert game.board.find("O1") in game.game.position.supplied_area(Side.AXIS)
