"""Rules 8.1 to 8.5, and the optional ruins of 5.6."""

import pytest

from rules.core.units import Side
from tests.rules.dispersal.positions import (
    BARE,
    CAMPAIGN,
    FROST,
    GOOD,
    MUD,
    NOVEMBER,
    SNOW,
    bare,
    corps,
    division,
    position,
)
from tests.rules.positions import PASS, advance, attack, move


def wide(*railways):
    """A bare map of 41 by 41 hexes, whose middle is out of reach of every edge."""
    document = bare(railways=railways, edge_line=4)
    document["map"]["grid"] = {"rows": 41, "columns": 41, "hex_km": 24}
    return document


def supply(ground, side, hex, *, friends=None, enemies=None, **rest):
    enemy = "axis" if side == "soviet" else "soviet"
    forces = {side: {hex: division(1), **(friends or {})}, enemy: enemies}
    return position(ground, "axis movement", **forces, **rest).unit(hex)["supply"]


def statuses(ground, side, labels, **rest):
    return [supply(ground, side, label, **rest) for label in labels]


AT_THE_LIMITS = ["supplied", "unsupplied", "unsupplied", "isolated"]
WESTERN_LINE = "U1 U2 U3 U4 U5 U6 U7 U8 U9 U10 U11 U12"


@pytest.mark.parametrize(("turn", "length"), [(GOOD, 10), (FROST, 10), (MUD, 5), (SNOW, 5)])
def test_a_line_from_a_railway_is_ten_hexes_or_five_and_twice_that_isolates(turn, length):
    labels = [f"U{12 + gap}" for gap in (length, length + 1, 2 * length, 2 * length + 1)]
    assert statuses(wide(WESTERN_LINE), "axis", labels, turn=turn) == AT_THE_LIMITS


@pytest.mark.parametrize("turn", [GOOD, MUD])
@pytest.mark.parametrize(
    ("side", "labels"),
    [
        ("axis", "U5 U6 U9 U10"),
        ("soviet", "E20 F20 I20 J20"),
        ("soviet", "U37 U36 U33 U32"),
        ("soviet", "AK20 AJ20 AG20 AF20"),
    ],
    ids=["west", "north", "east", "south"],
)
def test_a_line_from_a_sides_own_edge_is_four_hexes(side, labels, turn):
    assert statuses(wide(), side, labels.split(), turn=turn) == AT_THE_LIMITS


@pytest.mark.parametrize(
    ("railway", "hex", "owner"),
    [
        ("U1 U2 U3", "U12", "axis"),
        ("A20 B20 C20", "L20", "soviet"),
        ("U41 U40 U39", "U30", "soviet"),
        ("AO20 AN20 AM20", "AD20", "soviet"),
        ("U20 U21", "U20", None),
    ],
    ids=["west", "north", "east", "south", "no edge"],
)
def test_a_railway_supplies_only_the_side_off_whose_edge_it_leads(railway, hex, owner):
    for side in ("axis", "soviet"):
        assert supply(wide(railway), side, hex) == ("supplied" if side == owner else "isolated")


@pytest.mark.parametrize("turn", [GOOD, MUD])
@pytest.mark.parametrize(
    ("side", "held", "labels"),
    [
        ("soviet", "U1", "U5 U6 U9 U10"),
        ("axis", "A20", "E20 F20 I20 J20"),
        ("axis", "U41", "U37 U36 U33 U32"),
        ("axis", "AO20", "AK20 AJ20 AG20 AF20"),
    ],
    ids=["west", "north", "east", "south"],
)
def test_a_line_runs_four_hexes_from_any_edge_hex_that_the_side_controls(side, held, labels, turn):
    control = {f"{side}_held": held}
    assert statuses(wide(), side, labels.split(), turn=turn, **control) == AT_THE_LIMITS
    assert statuses(wide(), side, labels.split(), turn=turn) == ["isolated"] * 4


def test_a_unit_on_the_enemys_edge_is_supplied_there_but_not_by_his_railway():
    assert supply(wide(), "soviet", "U1") == supply(wide(), "axis", "A20") == "supplied"
    assert supply(wide(WESTERN_LINE), "soviet", "U12", soviet_held="U1") == "isolated"


def test_the_overlays_show_supply_from_a_captured_edge_hex():
    game = position(wide(), "axis movement", axis={"U39": division(1)}, axis_held="U41")
    at = game.game.position
    assert list(map(at.board.label, at.supply_line(at.unit("u39")))) == ["U39", "U40", "U41"]
    area = at.board.labels(at.supplied_area(Side.AXIS))
    assert "U37" in area
    assert "U36" not in area


def test_an_edge_that_the_enemy_controls_gives_no_supply():
    lost = " ".join(f"{row}1" for row in "QRSTUVWXY")
    assert supply(wide(), "axis", "U5", soviet_held=lost) == "unsupplied"


@pytest.mark.parametrize(
    ("cut", "status"),
    [
        ({}, "supplied"),
        ({"soviet_held": "U1"}, "isolated"),
        ({"enemies": {"T1": division(1)}}, "isolated"),
        ({"soviet_held": "U8"}, "unsupplied"),
        ({"enemies": {"T8": division(1)}}, "unsupplied"),
        ({"enemies": {"T8": division(1)}, "dispersed": "T8"}, "supplied"),
        ({"enemies": {"U8": division(1)}, "dispersed": "U8"}, "unsupplied"),
        ({"enemies": {"T8": corps(1)}, "friends": {"U7": corps(1), "U8": corps(1)}}, "supplied"),
    ],
)
def test_a_railway_carries_supply_as_far_as_the_first_enemy_or_interdicted_hex(cut, status):
    assert supply(wide(WESTERN_LINE), "axis", "U22", **cut) == status


@pytest.mark.parametrize(
    ("relief", "status"),
    [
        ({}, "isolated"),
        ({"dispersed": "E3"}, "supplied"),
        ({"friends": {"F4": corps(1)}}, "supplied"),
    ],
)
def test_even_divisions_interdict_the_empty_hexes_beside_them(relief, status):
    enemies = {"E3": division(1), "E5": division(1)}
    assert supply(BARE, "axis", "E4", enemies=enemies, **relief) == status


def test_terrain_and_rivers_do_not_lengthen_a_line():
    ground = bare(terrain={"marsh": "E2 E3 E4"}, rivers=[("great", "E4/E5")], edge_line=4)
    assert supply(ground, "axis", "E5") == "supplied"


def test_stalingrad_supplies_only_soviet_units_and_only_those_in_it():
    ring = dict.fromkeys(["F9", "G10", "I8", "H10", "G7", "H7"], division(1))
    assert supply(BARE, "soviet", "G9", enemies=ring) == "supplied"
    assert supply(BARE, "soviet", "H9", enemies=ring) == "supplied"
    assert supply(BARE, "soviet", "G8", enemies=ring, friends={"G9": corps(1)}) == "isolated"
    assert supply(BARE, "axis", "G9", enemies=ring) == "isolated"


def volga(hex, axis, side="soviet", **rest):
    """Supply on the real map with no overland lines, so that only the river can give any."""
    ground = {**CAMPAIGN, "map": {**CAMPAIGN["map"], "railways": []}}
    ground["supply"] = {**CAMPAIGN["supply"], "edge_line": 0}
    return supply(ground, side, hex, enemies=dict.fromkeys(axis.split(), division(1)), **rest)


def test_the_volga_supplies_soviet_units_on_either_bank_frozen_or_not():
    assert volga("F10", "") == volga("G10", "") == volga("F10", "", turn=16) == "supplied"
    assert volga("F9", "") == volga("F10", "", side="axis") == "isolated"


@pytest.mark.parametrize(
    ("axis", "status"),
    [
        pytest.param("D10 I10", "supplied", id="one bank"),
        pytest.param("D10 D11", "supplied", id="blocked upstream only"),
        pytest.param("I10 H11", "supplied", id="blocked downstream only"),
        pytest.param("D10 D11 I10 H11", "isolated", id="blocked both ways"),
        pytest.param("D10 E11 I10 H11", "isolated", id="blocked at the corners of a hexside"),
        pytest.param("C10 E11 I10 H11", "supplied", id="both banks but too far apart"),
    ],
)
def test_the_volga_is_blocked_by_axis_units_on_both_banks(axis, status):
    assert volga("G10", axis) == status


def assessment(game, units, target):
    return game.preview(attack(units, target)).assessment


def test_any_unsupplied_attacker_takes_one_from_the_die():
    game = position(
        bare(edge_line=4),
        "axis prepared_attacks",
        axis={"C5": division(2), "B6": division(1)},
        soviet={"C6": division(2)},
    )
    assert (game.marks("C5"), game.marks("B6")) == (set(), {"unsupplied"})
    assert assessment(game, "C5", "C6").modifier == 0
    game.give(attack("C5 B6", "C6"), dice=[4])
    combat = game.events("combat")[0]
    assert (combat.column, combat.modifier, combat.result) == ("3:2", -1, "D")


def test_a_roll_below_one_reads_as_one():
    game = position(
        bare(edge_line=4),
        "axis prepared_attacks",
        axis={"C7": division(6)},
        soviet={"C8": division(2)},
    )
    game.give(attack("C7", "C8"), dice=[1])
    combat = game.events("combat")[0]
    assert (combat.column, combat.modifier, combat.result) == ("3:1", -1, "S")


def test_a_defender_cut_off_by_a_move_is_attacked_a_column_higher():
    axis = {"E4": division(4), "C6": division(1)}
    game = position(BARE, "axis prepared_attacks", axis=axis, soviet={"E5": division(2)})
    assert assessment(game, "E4", "E5").column == "2:1"
    game.skip_to("axis", "movement")
    game.give(move("C6", "E6"))
    game.skip_to("axis", "operational_attacks")
    assert assessment(game, "E4", "E5").column == "3:1"


def test_supply_is_judged_afresh_for_each_attack_of_a_phase():
    game = position(
        BARE,
        "axis prepared_attacks",
        axis={"E4": division(4), "E7": division(9)},
        soviet={"E5": division(2), "E6": division(1)},
    )
    assert assessment(game, "E4", "E5").column == "2:1"
    game.give(attack("E7", "E6"), dice=[6])
    game.give(advance("e7", "E6"))
    assert assessment(game, "E4", "E5").column == "3:1"


def test_an_attacker_that_is_relieved_loses_its_penalty_at_once():
    game = position(
        BARE,
        "axis prepared_attacks",
        axis={"E4": division(4), "E2": division(9)},
        soviet={"E3": division(1), "E5": division(2)},
    )
    assert assessment(game, "E4", "E5").modifier == -1
    game.give(attack("E2", "E3"), dice=[6])
    game.give(PASS)
    assert assessment(game, "E4", "E5").modifier == 0


@pytest.mark.parametrize("scenario", [CAMPAIGN, NOVEMBER], ids=["campaign", "november"])
@pytest.mark.parametrize("turn", [13, 14, 15])
def test_24_against_8_in_the_city_is_three_to_one_in_winter_as_on_turn_12(scenario, turn):
    for document, when in ((CAMPAIGN, 12), (scenario, turn)):
        document = {
            **document,
            "terrain": {**document["terrain"], "city": {"cost": 1, "defense": 100}},
        }
        forces = {"axis": {"G8": division(24)}, "soviet": {"G9": division(4)}}
        game = position(document, "axis prepared_attacks", turn=when, **forces)
        assert assessment(game, "G8", "G9").summary == "24 against 8, on the 3:1 column"
        assert game.view["notes"] == []


RUINED = {**BARE, "city": {**BARE["city"], "ruins": {13: 5, 15: 0}}}


@pytest.mark.parametrize(("turn", "column"), [(12, "4:1"), (13, "1:2"), (14, "1:2"), (15, "4:1")])
def test_a_variants_ruins_shift_an_attack_down_on_the_turns_that_it_names(turn, column):
    forces = {"axis": {"G8": division(12)}, "soviet": {"G9": division(1)}}
    game = position(RUINED, "axis prepared_attacks", turn=turn, **forces)
    assert assessment(game, "G8", "G9").column == column
    assert any("in ruins" in note for note in game.view["notes"]) == (column == "1:2")


@pytest.mark.parametrize(("air_supplied", "column"), [("", "5:1"), ("H9", "1:2")])
def test_the_ruins_do_not_shelter_an_isolated_garrison(air_supplied, column):
    game = position(
        RUINED,
        "soviet prepared_attacks",
        turn=13,
        axis={"H9": division(1)},
        soviet={"H10": division(12), "H8": division(1)},
        air_supplied=air_supplied,
    )
    assert assessment(game, "H10", "H9").column == column
