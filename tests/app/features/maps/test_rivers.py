"""Rivers: unbroken chains of the hexsides that part one bank from the other."""

from itertools import combinations
from math import cos, radians, sin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.features.maps.recipe import DraftError
from tests.app.features.maps.world import at, box, draft, line, parted, sides, where

MAIN = line((0, 80), (0, -80), name="Main")


def courses(drafted):
    return {river.name: sides(river.hexsides) for river in drafted.map.rivers}


def meet(one, other):
    """Whether two sets of hexsides have a corner in common."""
    adjacent = {side for x in range(-40, 40, 5) for side in parted(lambda east, _, x=x: east < x)}
    return any(len(a & b) == 1 and a ^ b in adjacent for a in one for b in other)


@pytest.mark.parametrize("angle", range(7, 180, 25))
def test_a_straight_river_parts_the_hexes_on_its_two_banks(tmp_path, angle):
    x, y = 90 * cos(radians(angle)), 90 * sin(radians(angle))
    drafted = draft(tmp_path, {"rivers": [line((-x, 1 - y), (x, 1 + y), name="Main")]})
    assert courses(drafted) == {"Main": parted(lambda east, north: x * (north - 1) > y * east)}


def test_a_meander_that_rounds_no_centre_leaves_no_trace(tmp_path):
    river = line((0, 80), (0, 5), (24, 5), (24, 4), (0, 4), (0, -80), name="Main")
    assert courses(draft(tmp_path, {"rivers": [river]})) == {"Main": parted(lambda x, y: x < 0)}


def test_pieces_are_stitched_whatever_their_names_order_and_direction(tmp_path):
    pieces = [
        line((0, -80), (0, -12), name="Löwer"),
        line((0, 80), (0, 12), name="Upper"),
        line((0, 9), (0, -9)),
        line((20, 80), (20, -80)),
    ]
    choice = {"name": "Main", "kind": "great", "source": ["lower", "Upper"], "near": [at(1, 0)]}
    drafted = draft(tmp_path, {"rivers": pieces}, rivers=[choice])
    assert courses(drafted) == {"Main": parted(lambda x, y: x < 0)}
    assert drafted.map.rivers[0].kind == "great"


@pytest.mark.parametrize("order", [("Main", "Side"), ("Side", "Main")])
@pytest.mark.parametrize("mouth", [-3, 0, 4], ids=["overshoots", "meets", "falls short"])
def test_a_tributary_stops_at_its_parent(tmp_path, order, mouth):
    layers = {"rivers": [MAIN, line((80, 4), (mouth, 4), name="Side")]}
    found = courses(draft(tmp_path, layers, rivers=[{"name": name} for name in order]))
    assert found["Main"] == parted(lambda x, y: x < 0)
    west = where(lambda x, y: x < 0)
    assert found["Side"] == {side for side in parted(lambda x, y: y > 4) if side.isdisjoint(west)}
    assert meet(found["Main"], found["Side"])


def test_a_river_of_ones_own_reaches_the_river_that_it_joins(tmp_path):
    own = {"name": "Own", "line": [at(80, 4), at(15, 4)], "joins": "Main"}
    found = courses(draft(tmp_path, {"rivers": [MAIN]}, rivers=[{"name": "Main"}, own]))
    assert meet(found["Main"], found["Own"])


def test_rivers_side_by_side_share_no_hexside_and_do_not_meet(tmp_path):
    layers = {"rivers": [MAIN, line((30, 80), (1, 3), (1, -3), (30, -80), name="Other")]}
    found = courses(draft(tmp_path, layers, rivers=[{"name": "Main"}, {"name": "Other"}]))
    assert list(found) == ["Main", "Other"]
    assert not meet(found["Main"], found["Other"])


def test_between_picks_the_arm_of_a_fork(tmp_path):
    layers = {"rivers": [MAIN, line((0, 4), (300, 4), name="Main")]}
    choice = {"name": "Main", "between": [at(0, 70), at(0, -70)]}
    assert courses(draft(tmp_path, layers, rivers=[choice])) == {"Main": parted(lambda x, y: x < 0)}


@pytest.mark.parametrize(
    ("source_name", "start"), [("Main", 0), ("Other", 80)], ids=["extends", "stands alone"]
)
def test_a_line_with_between_keeps_the_course_of_that_name(tmp_path, source_name, start):
    layers = {"rivers": [line((0, 80), (0, 0), name=source_name)]}
    choice = {
        "name": "Main",
        "line": [at(0, start), at(0, -80)],
        "between": [at(0, 70), at(0, -70)],
    }
    assert courses(draft(tmp_path, layers, rivers=[choice])) == {"Main": parted(lambda x, y: x < 0)}


def test_a_river_that_leaves_the_map_and_returns_is_split(tmp_path):
    river = line((-20, -80), (-20, 60), (20, 60), (20, -80), name="Loop")
    found = courses(draft(tmp_path, {"rivers": [river]}))
    assert set(found) == {"Loop", "Loop (2)"}
    assert found["Loop"] | found["Loop (2)"] == parted(lambda x, y: abs(x) < 20)


def test_a_river_ends_at_the_sea(tmp_path):
    layers = {"land": [box(-99, -13, 99, 99)], "rivers": [line((0, 80), (0, -11), name="Main")]}
    ashore = {x for x in parted(lambda x, y: x < 0) if all(label < "F" for label in x)}
    assert courses(draft(tmp_path, layers)) == {"Main": ashore}


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.lists(st.lists(st.tuples(*[st.integers(-50, 50)] * 2), max_size=5), max_size=3))
def test_any_scribbles_make_rivers_that_the_board_accepts(scribbles):
    rivers = [
        {"name": f"R{index}", "line": [at(index, 0), *(at(*x) for x in points), at(60, 9 * index)]}
        for index, points in enumerate(scribbles)
    ]
    for one, other in combinations(courses(draft(None, {}, rivers=rivers)).values(), 2):
        assert one.isdisjoint(other)


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"name": "Mian"}, "no river named Mian .* did you mean Main"),
        ({"name": "Far", "near": [at(30, 0)]}, "no river passes within 15 km"),
        ({"name": "Off", "line": [at(90, 0), at(90, 50)]}, "the Off does not cross the map"),
        ({"name": "Main", "joins": "Nile"}, "joins the Nile, which is not among"),
        ({"name": "Main", "between": ["D4", "D4"]}, "does not run between"),
    ],
)
def test_a_river_that_cannot_be_drawn_is_explained(tmp_path, choice, cause):
    with pytest.raises(DraftError, match=cause):
        draft(tmp_path, {"rivers": [MAIN]}, rivers=[choice])
