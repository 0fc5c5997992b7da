from itertools import pairwise

from rules.core.hexes import Edge
from rules.core.units import Side, Status
from rules.fire.korsun.ring import ring
from rules.mechanics.paths import distances
from tests.rules.positions import ScriptedGame
from tests.shipped import shipped


def test_the_ring_at_korsun_runs_from_edge_to_edge_and_shuts_the_town_off_from_the_south():
    position = shipped("korsun").position
    board, line = position.board, ring(position, range(11, 23))
    assert all(one.distance(other) == 1 for one, other in pairwise(line))
    assert (line[0] in board.edges[Edge.WEST], line[-1] in board.edges[Edge.EAST]) == (True, True)
    assert board.find("J16") not in distances(board.neighbours, board.edges[Edge.SOUTH], set(line))


def test_the_soviets_man_no_ring_round_an_empty_salient():
    game = ScriptedGame(shipped("korsun")).start()

    def posts():
        return list(game.game.ruleset.doctrine(game.game.position, Side.SOVIET).aims())

    assert posts()
    for unit in game.game.position.on_map(Side.AXIS):
        if unit.hex.r < game.board.find("T12").r:
            game.put(unit.off_map(Status.ELIMINATED))
    assert not posts()
