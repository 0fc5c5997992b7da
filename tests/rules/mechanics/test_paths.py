from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from rules.mechanics.paths import cheapest_routes, distances, trace
from tests.rules.properties import BOARD, HEXES, SEEDED

SOME_HEXES = st.frozensets(HEXES, max_size=15)


@SEEDED
@given(HEXES, st.integers(0, 5))
def test_on_open_ground_the_fewest_steps_are_the_distance(start, limit):
    near = {hex: start.distance(hex) for hex in BOARD.hexes if start.distance(hex) <= limit}
    assert distances(BOARD.neighbours, [start], frozenset(), limit) == near


@SEEDED
@given(HEXES, SOME_HEXES)
def test_the_two_searches_agree_on_the_way_round_obstacles(start, obstacles):
    blocked = obstacles - {start}
    routes = cheapest_routes(start, lambda hex: [(x, 1) for x in BOARD.neighbours[hex] - blocked])
    lengths = {hex: route.cost for hex, route in routes.items()}
    assert distances(BOARD.neighbours, [start], blocked) == {start: 0, **lengths}


@SEEDED
@given(HEXES, SOME_HEXES, st.integers(1, 8))
def test_every_route_is_real_within_the_budget_and_has_no_short_cut(start, marsh, budget):
    def onward(hex):
        return [(step, 3 if step in marsh else 1) for step in BOARD.neighbours[hex]]

    routes = cheapest_routes(start, onward, budget)
    costs = {start: 0} | {hex: route.cost for hex, route in routes.items()}
    for hex, (cost, path) in routes.items():
        assert (path[0], path[-1]) == (start, hex)
        assert sum(dict(onward(one))[other] for one, other in pairwise(path)) == cost <= budget
    for hex, cost in costs.items():
        for step, step_cost in onward(hex):
            assert costs.get(step, budget + 1) <= cost + step_cost


@SEEDED
@given(HEXES, HEXES, SOME_HEXES, st.integers(1, 12))
def test_making_for_a_goal_finds_the_route_that_the_whole_search_does(start, goal, marsh, budget):
    def onward(hex):
        return [(step, 3 if step in marsh else 1) for step in BOARD.neighbours[hex]]

    whole = cheapest_routes(start, onward, budget)
    assert cheapest_routes(start, onward, budget, goal).get(goal) == whole.get(goal)


@SEEDED
@given(SOME_HEXES, SOME_HEXES, st.none() | st.integers(0, 6), st.booleans())
def test_a_trace_in_masks_is_the_search_in_hexes(starts, blocked, limit, by_rail):
    rows = [sorted(hex for hex in BOARD.hexes if hex.r == row) for row in (1, 4)]
    lines = [*rows, sorted(hex for hex in BOARD.hexes if hex.q == 1)]
    network = BOARD.network(lines) if by_rail else BOARD.overland
    links = dict.fromkeys(BOARD.hexes, frozenset()) | (network.links or BOARD.neighbours)
    found, expected = (
        trace(network, starts, blocked, limit),
        distances(links, starts, blocked, limit),
    )
    assert {hex: found.length(hex) for hex in found} == expected
    for hex, length in expected.items():
        path = found.way_back(hex)
        assert (len(path), path[-1] in starts) == (length + 1, True)
        assert all(other in links[one] - blocked for one, other in pairwise(path))
