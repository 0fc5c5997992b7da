from itertools import pairwise

from rules.core.hexes import Edge
from rules.fire.korsun.ring import ring
from rules.mechanics.paths import spread
from tests.shipped import shipped


def test_the_ring_at_korsun_runs_from_edge_to_edge_and_shuts_the_town_off_from_the_south():
    position = shipped("korsun").position
    board, line = position.board, ring(position, range(11, 23))
    assert all(one.distance(other) == 1 for one, other in pairwise(line))
    assert (line[0] in board.edges[Edge.WEST], line[-1] in board.edges[Edge.EAST]) == (True, True)
    assert board.find("J16") not in spread(board.neighbours, board.edges[Edge.SOUTH], set(line))
