"""Section 8 and rule 1.5. Only the hexes that a test lists are owned, and so can be sources."""

import pytest

from rules.core.units import Side
from rules.europa.supply import supplied_hexes
from tests.rules.europa.positions import PANZER, RIFLES, brigade, line, position, row
from tests.rules.positions import END_PHASE


def supplied(side="axis", **setting):
    """The supplied hexes of row E, by column."""
    game = position(start=False, **setting)
    labels = game.board.labels(supplied_hexes(game.game.position, Side(side)))
    return [int(label[1:]) for label in labels if label[0] == "E"]


def up_to(column):
    return list(range(1, column + 1))


@pytest.mark.parametrize(("side", "sources"), [("axis", {"A10", "E1"}), ("soviet", {"A10", "E20"})])
@pytest.mark.parametrize("hex", ["A10", "E1", "E20", "I10"])
def test_a_source_is_an_owned_hex_of_the_sides_own_edges(side, sources, hex):
    assert bool(supplied(side, owned={side: [hex]})) == (hex in sources)
    assert not supplied(side, owned={Side(side).enemy: [hex]})


@pytest.mark.parametrize(("weather", "leg"), [("frost", 7), ("snow", 4), ("mud", 4)])
def test_the_overland_leg_and_the_road_leg(weather, leg):
    setting = {"owned": {"axis": ["E1"]}, "weather": weather}
    assert supplied(**setting) == up_to(1 + leg)
    assert supplied(ground={"roads": [line(row("E", 1, 20))]}, **setting) == up_to(1 + 2 * leg)


def test_the_legs_come_in_order_so_a_railway_beyond_a_road_carries_nothing():
    ground = {"roads": [line(row("E", 1, 3))], "railways": [line(row("E", 3, 20))]}
    assert supplied(ground=ground, owned={"axis": row("E", 1, 19)}, weather="snow") == up_to(3 + 4)


@pytest.mark.parametrize(("low_capacity", "railhead"), [(False, 14), (True, 1 + 7)])
def test_a_railway_carries_supply_as_far_as_it_is_owned_or_seven_poor_hexes(low_capacity, railhead):
    ground = {"railways": [line(row("E", 1, 20), low_capacity=low_capacity)]}
    reach = supplied(ground=ground, owned={"axis": row("E", 1, 14)}, weather="snow")
    assert reach == up_to(railhead + 4)


@pytest.mark.parametrize(("guards", "is_open"), [({}, False), ({"E6": brigade(1)}, True)])
def test_a_zone_cuts_the_line_unless_a_friendly_unit_stands_in_it(guards, is_open):
    ground = {
        "railways": [line(["E1", "E2", "E3", "E4", "E5", "F6", "E6", "F7", *row("E", 7, 19)])]
    }
    owned = {"axis": ground["railways"][0]["hexes"]}
    forces = {"soviet": {"D6": RIFLES}, "axis": {"E5": brigade(1), **guards}}
    assert (19 in supplied(ground=ground, owned=owned, **forces)) == is_open


@pytest.mark.parametrize(
    ("side", "cities", "track", "is_source"),
    [
        ("soviet", "E6 E8 E10", row("E", 6, 10), True),
        ("soviet", "E6 E10", row("E", 6, 10), False),
        ("soviet", "E6 E7 E10", row("E", 6, 10), False),
        ("soviet", "E6 E8 E10", ["E6", "E7", "E8", "E10"], False),
        ("axis", "E6 E8 E10", row("E", 6, 10), False),
    ],
)
def test_three_soviet_cities_linked_by_rail_are_a_source(side, cities, track, is_source):
    ground = {"terrain": {"city": cities.split()}, "railways": [line(row("E", 6, 10))]}
    assert bool(supplied(side, ground=ground, owned={side: track})) == is_source


@pytest.mark.parametrize(
    ("hex", "before", "after"),
    [
        ("E8", "unsupplied_3", set()),
        ("E9", None, {"unsupplied_1"}),
        ("E9", "unsupplied_1", {"unsupplied_2"}),
        ("E9", "unsupplied_4", {"unsupplied_4"}),
    ],
)
def test_the_initial_phase_counts_turns_out_of_supply(hex, before, after):
    marks = before and {hex: before}
    owned = {"axis": ["E1"], "soviet": ["E20"]}
    game = position("supply_check", axis={hex: RIFLES}, owned=owned, marks=marks)
    assert game.marks(hex) == after


def pocket(mark):
    """The end of a Soviet turn, with an Axis division shut in at E5."""
    forces = {"axis": {"E5": PANZER}, "soviet": {"E4": RIFLES, "E6": RIFLES}}
    return position("combat", side="soviet", owned={"axis": ["E1"]}, marks={"E5": mark}, **forces)


def test_an_isolated_unit_does_not_roll_before_its_fourth_turn():
    game = pocket("unsupplied_2")
    game.give(END_PHASE)
    assert game.marks("e5") == {"unsupplied_3", "isolated"}


@pytest.mark.parametrize(("roll", "fate"), [(3, "eliminated"), (4, "E5")])
def test_from_its_fourth_turn_an_isolated_unit_may_surrender_with_no_cadre(roll, fate):
    game = pocket("unsupplied_3")
    game.give(END_PHASE, dice=[roll])
    assert game.where("e5") == fate


def test_a_side_gains_the_track_that_only_its_own_zones_cover_but_never_a_city():
    game = position(
        "supply_check",
        axis={"D6": RIFLES, "D10": RIFLES},
        soviet={"F7": RIFLES},
        ground={"railways": [line(row("E", 3, 20))], "terrain": {"city": ["E10"]}},
        owned={"soviet": row("E", 3, 20)},
    )
    assert game.controlled("axis") == {"D6", "D10", "E5", "E9"}


def test_a_side_gains_the_track_that_the_enemy_can_no_longer_reach():
    wall = {f"{letter}10": brigade(1) for letter in "ABCDEFGHI"}
    ground = {"railways": [line(row("E", 3, 20))]}
    owned = {"soviet": row("E", 3, 20), "axis": ["E1"]}
    game = position("supply_check", axis=wall, ground=ground, owned=owned)
    assert game.controlled("soviet") == set(row("E", 11, 20))


def test_a_units_line_runs_overland_then_by_road_then_by_rail():
    ground = {
        "railways": [line(row("E", 1, 3)), line(row("E", 3, 6), low_capacity=True)],
        "roads": [line(row("E", 6, 9))],
    }
    setting = {"ground": ground, "owned": {"axis": row("E", 1, 9)}, "weather": "snow"}
    game = position(start=False, axis={"E13": RIFLES, "E14": RIFLES}, **setting)
    at = game.game.position
    near, far = at.units(game.ids("E13 E14"))
    assert [game.board.label(hex) for hex in at.supply_line(near)] == row("E", 1, 13)[::-1]
    assert (at.supply(near), at.supply(far)) == ("supplied", "unsupplied")


def test_the_supplied_area_takes_in_the_zone_hexes_that_a_unit_would_open():
    setting = {"soviet": {"E4": RIFLES}, "owned": {"axis": ["E1"]}}
    game = position(start=False, **setting)
    area = game.board.labels(game.game.position.supplied_area(Side.AXIS))
    assert ("E3" in area, "E4" in area) == (True, False)
    assert 3 not in supplied(**setting)
    assert 3 in supplied(axis={"E3": RIFLES}, **setting)
