from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from rules.mechanics.paths import cheapest_routes, spread
from rules.mechanics.retreats import paths_away
from tests.rules.properties import BOARD, HEXES, SEEDED

SOME_HEXES = st.frozensets(HEXES, max_size=15)


@SEEDED
@given(HEXES, st.integers(0, 5))
def test_on_open_ground_a_spread_is_the_distance(start, limit):
    near = {hex: start.distance(hex) for hex in BOARD.hexes if start.distance(hex) <= limit}
    assert spread(BOARD.neighbours, [start], frozenset(), limit) == near


@SEEDED
@given(HEXES, SOME_HEXES)
def test_the_two_searches_agree_on_the_way_round_obstacles(start, obstacles):
    blocked = obstacles - {start}
    routes = cheapest_routes(start, lambda hex: [(x, 1) for x in BOARD.neighbours[hex] - blocked])
    lengths = {hex: route.cost for hex, route in routes.items()}
    assert spread(BOARD.neighbours, [start], blocked) == {start: 0, **lengths}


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
@given(st.data(), HEXES, SOME_HEXES)
def test_a_retreat_leads_away_and_touches_neither_attackers_nor_closed_hexes(data, battle, closed):
    beside = st.sampled_from(sorted(BOARD.neighbours[battle]))
    attackers = data.draw(st.sets(beside, min_size=1, max_size=2))
    for path in paths_away(BOARD, battle, 2, battle, attackers, closed).values():
        assert [battle.distance(hex) for hex in path] in ([0, 1], [0, 1, 2])
        assert closed.isdisjoint(path[1:])
        assert all(hex.distance(attacker) > 1 for hex in path[1:] for attacker in attackers)
