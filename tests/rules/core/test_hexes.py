from hypothesis import given

from rules.core.hexes import Edge, Grid
from tests.rules.positions import hexes
from tests.rules.properties import BOARD, HEXES, SEEDED


def neighbours(label):
    return set(BOARD.labels(BOARD.neighbours[BOARD.find(label)]))


def test_rows_a_c_and_e_lie_half_a_hex_to_the_east():
    assert neighbours("C3") == hexes("B3 B4 C2 C4 D3 D4")
    assert neighbours("D3") == hexes("C2 C3 D2 D4 E2 E3")
    assert neighbours("A1") == hexes("A2 B1 B2")


def test_each_edge_is_a_row_or_a_column():
    assert {edge: " ".join(BOARD.labels(BOARD.edges[edge])) for edge in Edge} == {
        "north": "A1 A2 A3 A4 A5 A6 A7",
        "east": "A7 B7 C7 D7 E7 F7 G7",
        "south": "G1 G2 G3 G4 G5 G6 G7",
        "west": "A1 B1 C1 D1 E1 F1 G1",
    }


def test_row_z_is_followed_by_row_aa():
    labels = [label for label, _ in Grid(rows=28, columns=1, hex_km=24).labelled_hexes()]
    assert labels[-3:] == ["Z1", "AA1", "AB1"]


@SEEDED
@given(HEXES, HEXES, HEXES)
def test_distance_is_a_metric_in_which_neighbours_are_one_apart(one, other, third):
    assert one.distance(other) == other.distance(one)
    assert one.distance(other) <= one.distance(third) + third.distance(other)
    assert (one.distance(other) == 0) == (one == other)
    assert (one.distance(other) == 1) == (other in one.around())
