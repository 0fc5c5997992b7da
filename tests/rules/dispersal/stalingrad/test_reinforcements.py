"""Rules 9.1 to 9.3: where reinforcements appear."""

import pytest

from rules.dispersal.stalingrad.promotion import Promote
from tests.rules.dispersal.positions import BARE, CAMPAIGN, bare, disband, division, position
from tests.rules.positions import END_PHASE, attack, hexes, move, place

CITY = hexes("G9 H9")


def promote(corps, guards="su-3-gds-mech"):
    return Promote(units=[guards], replaces=corps)


def test_a_reinforcement_appears_on_or_beside_a_friendly_unit_in_supply():
    game = position(
        bare(edge_line=4),
        "axis reinforcements",
        turn=11,
        axis={"E4": division(2), "K7": division(2)},
        soviet={"E5": division(1)},
        waiting="ro-4-army",
    )
    assert game.marks("K7") == {"unsupplied"}
    assert game.destinations("ro-4-army") == hexes("E4 D4 D5 E3 F4 F5")
    assert game.accepted(place, "ro-4-army") == hexes("E4 D4 D5 E3 F4 F5")
    assert game.refusal(place("ro-4-army", "K7")).rule == "9.1"


def test_a_reinforcement_may_move_and_attack_at_once():
    game = position(
        BARE,
        "axis reinforcements",
        turn=11,
        axis={"E2": division(2)},
        soviet={"E5": division(1)},
        waiting="ro-4-army",
    )
    game.give(place("ro-4-army", "E3"))
    assert game.marks("E3") == set()
    assert game.refusal(place("ro-4-army", "E2")).rule == "9.1"
    game.skip_to("axis", "movement")
    game.give(move("E3", "E4"))
    game.skip_to("axis", "operational_attacks")
    assert game.offers("E4") == [attack("ro-4-army", "E5")]


def test_a_unit_that_has_just_arrived_brings_in_the_next():
    game = position(
        CAMPAIGN,
        "soviet replacements",
        turn=3,
        soviet={"C8": division(1)},
        waiting="su-chuikov su-1-gds-army",
    )
    assert game.refusal(place("su-1-gds-army", "C6")).rule == "9.1"
    game.give(place("su-chuikov", "C7"))
    assert game.refusal(place("su-1-gds-army", "C5")).rule == "9.1"
    game.give(place("su-1-gds-army", "C6"))
    assert game.where("su-1-gds-army") == "C6"


def test_a_unit_that_has_arrived_out_of_supply_brings_in_nobody():
    game = position(
        bare(edge_line=4),
        "axis reinforcements",
        turn=11,
        axis={"E5": division(2)},
        waiting="ro-4-army ro-1-cav",
    )
    game.give(place("ro-4-army", "E6"))
    assert game.marks("E6") == {"unsupplied"}
    assert game.refusal(place("ro-1-cav", "E7")).rule == "9.1"


@pytest.mark.parametrize(
    ("axis", "beside"), [("", "F10 E9 E10 F9 F11 G9 G10"), ("D10 D11 I10 H11", "")]
)
def test_a_unit_that_only_the_volga_supplies_brings_others_in_until_it_is_blocked(axis, beside):
    ground = {**CAMPAIGN, "map": {**CAMPAIGN["map"], "railways": []}}
    ground["supply"] = {**CAMPAIGN["supply"], "edge_line": 0}
    game = position(
        ground,
        "soviet replacements",
        axis=dict.fromkeys(axis.split(), division(1)),
        soviet={"F10": division(1)},
        waiting="su-57-army",
    )
    assert game.destinations("su-57-army") == game.accepted(place, "su-57-army") == hexes(beside)


def test_a_disbanded_unit_is_no_place_to_arrive():
    game = position(BARE, "soviet replacements", soviet={"E5": division(1)}, waiting="su-57-army")
    assert game.destinations("su-57-army") == game.within("E5", 1) | {"E5"} | CITY
    game.give(disband("E5"))
    assert game.destinations("su-57-army") == CITY


@pytest.mark.parametrize(
    ("situation", "open_hexes"),
    [
        ({}, "G9 H9"),
        ({"axis_held": "H9"}, "G9"),
        ({"axis": {"G9": division(1)}}, "H9"),
        ({"axis": dict.fromkeys(["F9", "G10", "I9", "H8"], division(1))}, ""),
    ],
    ids=["friendly", "last held by the Axis", "occupied", "cut off"],
)
def test_a_soviet_reinforcement_may_appear_in_a_friendly_supplied_city_hex(situation, open_hexes):
    game = position(BARE, "soviet replacements", waiting="su-57-army", **situation)
    assert game.destinations("su-57-army") == hexes(open_hexes)
    for hex in CITY - hexes(open_hexes):
        assert game.refusal(place("su-57-army", hex)).rule == "9.1"


def test_a_garrison_that_is_supplied_only_by_the_city_brings_others_in():
    game = position(
        BARE,
        "soviet replacements",
        axis=dict.fromkeys(["F9", "G10", "I9", "H8"], division(1)),
        soviet={"G9": division(1)},
        waiting="su-57-army",
    )
    assert game.unit("G9")["supply"] == "supplied"
    assert game.destinations("su-57-army") == hexes("G9 F10 G8 H9 H10")


def test_an_axis_reinforcement_cannot_appear_in_an_empty_stalingrad():
    game = position(BARE, "axis reinforcements", turn=11, axis_held="G9 H9", waiting="ro-4-army")
    assert game.refusal(place("ro-4-army", "G9")).rule == "9.1"


@pytest.mark.parametrize(
    ("turn", "unit"), [(3, "ge-4-pz-army"), (3, "ro-6-corps"), (4, "ge-4-corps"), (6, "ro-3-army")]
)
def test_the_axis_arrivals_of_turns_3_and_4_enter_in_i1_to_m1(turn, unit):
    game = position(
        CAMPAIGN,
        "axis reinforcements",
        turn=turn,
        axis={"E2": division(2)},
        soviet={"L1": division(1)},
        waiting=unit,
    )
    assert game.destinations(unit) == hexes("I1 J1 K1 M1")
    for hex in ("E2", "F1", "G1", "H1", "N1"):
        assert game.refusal(place(unit, hex)).rule == "9.2"


def test_a_unit_that_is_not_placed_waits():
    game = position(BARE, "axis reinforcements", turn=3, waiting="ge-11-corps")
    assert game.preview(END_PHASE).warnings == [
        "Not yet placed, and left for a later turn: 11th Corps."
    ]
    game.give(END_PHASE)
    assert (game.state.turn, game.actors()) == (4, {"ge-11-corps"})


def guards(turn):
    soviet = {"E5": "su-1-tank", "K5": "su-26-tank", "C5": ["su-4-mech", "su-5-tank-army"]}
    return position(
        BARE,
        "soviet replacements",
        turn=turn,
        soviet=soviet,
        waiting="su-3-gds-mech su-6-mech",
        eliminated="su-13-tank",
    )


def test_the_guards_corps_arrives_only_by_promoting_a_tank_corps_on_the_map():
    game = guards(16)
    assert game.offers("su-3-gds-mech") == [promote("su-1-tank"), promote("su-26-tank")]
    for order in (
        place("su-3-gds-mech", "E5"),
        promote("su-4-mech"),
        promote("su-5-tank-army"),
        promote("su-13-tank"),
        promote("su-1-tank", guards="su-6-mech"),
    ):
        assert game.refusal(order).rule == "9.3"
    assert guards(15).refusal(promote("su-1-tank")).rule == "9.3"


def test_the_promoted_tank_corps_leaves_the_game_for_good():
    game = guards(16)
    game.give(promote("su-26-tank"))
    assert (game.ids("K5"), game.marks("K5")) == (["su-3-gds-mech"], set())
    assert game.unit("K5")["name"] == "1st Guards Mechanized Corps"
    assert game.refusal(place("su-26-tank", "G9")).rule == "9.4"
    assert game.refusal(promote("su-1-tank")).rule == "9.3"
