"""The bit masks must agree with the engine's own geometry and movement."""

import pytest

from rules.computer.atlas import atlas_for
from rules.core.units import Side
from rules.mechanics.paths import spread
from tests.rules.fire.positions import brigade, position, regiment, river
from tests.shipped import DOCUMENTS, shipped


def atlas_of(game):
    return atlas_for(game.ruleset.doctrine(game.position, Side.AXIS))


@pytest.mark.parametrize("scenario_id", DOCUMENTS)
def test_growing_a_hex_gives_its_neighbours_and_never_wraps_round_an_edge(scenario_id):
    atlas, board = atlas_of(shipped(scenario_id)), shipped(scenario_id).position.board
    for hex in board.hexes:
        assert set(atlas.hexes(atlas.grown(atlas.bit[hex]))) == {hex, *board.neighbours[hex]}


def test_a_flood_is_the_engines_search():
    game = shipped("barbarossa-historical")
    atlas, board = atlas_of(game), game.position.board
    starts, barred = game.position.home(Side.SOVIET), game.position.zone_of_control(Side.AXIS)
    flooded = atlas.flood(atlas.mask(starts), atlas.mask(barred))
    assert set(atlas.hexes(flooded)) == set(spread(board.neighbours, starts, barred))


def test_the_reach_of_a_unit_pays_for_the_ground_and_halts_in_a_zone():
    table = position(
        soviet={"E2": brigade(movement=4)},
        axis={"E5": regiment()},
        terrain={"forest": ["D3"], "marsh": ["F3"]},
        rivers=river("E2/E3"),
    )
    atlas, find = atlas_of(table.game), table.board.find
    enemy = atlas.bit[find("E5")]
    reach = atlas.reach({4: atlas.bit[find("E2")]}, enemy, atlas.grown(enemy), None)
    assert set(table.board.labels(atlas.hexes(reach))) - {"E2"} == table.destinations("E2", "move")


def test_distances_go_round_the_enemy():
    table = position(soviet={"A1": brigade()}, axis={"E5": regiment()})
    atlas, find = atlas_of(table.game), table.board.find
    assert atlas.distances(find("E7"), 0, 0)(find("E3")) == 4
    assert atlas.distances(find("E7"), 0, atlas.bit[find("E5")])(find("E3")) == 5


def test_a_shortest_way_goes_round_what_is_barred_and_there_is_none_out_of_a_ring():
    table = position(soviet={"A1": brigade()})
    atlas, board = atlas_of(table.game), table.board
    start, block, goal = (atlas.bit[board.find(label)] for label in ("E3", "E5", "E7"))
    assert board.labels(atlas.hexes(atlas.way(start, goal, 0))) == ["E3", "E4", "E5", "E6", "E7"]
    way = atlas.way(start, goal, block)
    assert (way.bit_count(), way & block) == (6, 0)
    assert atlas.flood(start, ~way) == way
    assert atlas.way(start, goal, atlas.grown(start) & ~start) == 0
