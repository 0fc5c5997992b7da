"""Section 8 and rule 7.4, with Barbarossa's figures."""

import pytest

from tests.rules.dispersal.positions import airdrop, army, corps
from tests.rules.dispersal.strategic.positions import HISTORICAL, barbarossa, cleared, odds
from tests.rules.positions import END_PHASE, lose

STUBS = cleared(HISTORICAL, roads=["K1 K2", "K20 K21"])
"""Each side's road ends one hex in from its edge. No town is Soviet unless a test says so."""
LONG_ROAD = cleared(HISTORICAL, roads=[" ".join(f"K{column}" for column in range(1, 17))])


def on(document, at="axis movement", soviet_held="", **rest):
    return barbarossa(at, document, soviet_held=soviet_held, **rest)


@pytest.mark.parametrize(
    ("weather", "axis", "soviet"),
    [("good", 6, 6), ("frost", 6, 6), ("mud", 3, 4), ("snow", 3, 4), ("subarctic", 3, 4)],
)
def test_the_length_of_a_line_and_isolation_beyond_twice_that(weather, axis, soviet):
    # No town may relay the line, so the row is taken without any.
    townless = {"J4": "", "K4": "", "K12": "", "K13": "", "K17": "", "M3": ""}
    towns = {x: name for x, name in STUBS["map"]["towns"].items() if x not in townless}
    document = {**STUBS, "map": {**STUBS["map"], "towns": towns, "fortresses": []}}

    def status(side, column):
        game = on(document, weather=weather, axis_held="G14", **{side: {f"K{column}": corps(2)}})
        return game.unit(f"K{column}")["supply"]

    expected = ["supplied", "unsupplied", "unsupplied", "isolated"]
    assert [status("axis", 2 + x) for x in (axis, axis + 1, 2 * axis, 2 * axis + 1)] == expected
    lengths = (soviet, soviet + 1, 2 * soviet, 2 * soviet + 1)
    assert [status("soviet", 20 - x) for x in lengths] == expected


@pytest.mark.parametrize(
    ("held", "supply"), [("", "unsupplied"), ("I7", "supplied"), ("K12", "unsupplied")]
)
def test_a_friendly_town_passes_supply_on_only_if_it_has_a_line_itself(held, supply):
    assert on(STUBS, axis={"K11": corps(2)}, axis_held=held).unit("K11")["supply"] == supply


@pytest.mark.parametrize(("held", "supply"), [("", "supplied"), ("K6", "unsupplied")])
def test_a_road_carries_supply_as_far_as_an_enemy_hex(held, supply):
    game = on(LONG_ROAD, axis={"K14": corps(2)}, soviet_held=held)
    assert game.unit("K14")["supply"] == supply


@pytest.mark.parametrize(
    ("marks", "supply"), [({}, "unsupplied"), ({"dispersed": "L7"}, "supplied")]
)
def test_an_undispersed_enemy_beside_the_road_cuts_it(marks, supply):
    game = on(LONG_ROAD, axis={"K14": corps(2)}, soviet={"L7": corps(1)}, **marks)
    assert game.unit("K14")["supply"] == supply


@pytest.mark.parametrize(
    ("hex", "ring", "supply"),
    [
        ("G14", "G13 G15 F14 H15", "supplied"),
        ("A9", "B9 A10", "supplied"),
        ("I10", "I9 I11 H10 J11", "isolated"),
    ],
    ids=["Moscow", "the fortress of Leningrad", "Smolensk"],
)
def test_moscow_and_fortresses_are_sources_but_other_cities_are_not(hex, ring, supply):
    axis = dict.fromkeys(ring.split(), corps(2))
    game = barbarossa("axis movement", soviet={hex: army(4)}, axis=axis)
    assert game.unit(hex)["supply"] == supply


def test_lack_of_supply_costs_the_attacker_one_on_the_die():
    forces = {"axis": {"K14": army(8)}, "soviet": {"K15": army(4)}}
    assert odds(on(LONG_ROAD, "axis prepared_attacks", **forces), "K14", "K15").modifier == 0
    assert odds(on(STUBS, "axis prepared_attacks", **forces), "K14", "K15").modifier == -1


def test_unsupplied_defenders_are_attacked_a_column_higher():
    forces = {"axis": {"K14": army(8)}, "soviet": {"K15": army(8)}}
    assert odds(on(LONG_ROAD, "soviet prepared_attacks", **forces), "K15", "K14").column == "1:1"
    assert odds(on(STUBS, "soviet prepared_attacks", **forces), "K15", "K14").column == "3:2"


def test_each_isolated_group_loses_one_unit_of_its_owners_choice():
    axis = {"K16": corps(2), "K18": corps(2), "K10": corps(2)}
    game = on(STUBS, "axis operational_attacks", axis=axis, soviet={"A9": army(3)})
    game.give(END_PHASE)
    assert game.actors() == {"k16", "k18"}
    assert game.refusal(lose("K10")).rule == "8.6"
    game.give(lose("K18"))
    assert [game.where(x) for x in ("k10", "k16", "k18")] == ["K10", "K16", "eliminated"]


def airlift(**rest):
    axis = {"K16": [corps(2), corps(2, nation="italian")], "K17": corps(2), "K18": corps(2)}
    return on(STUBS, "axis air", axis=axis, **{"air": "ge-1-air", **rest})


def test_a_hit_supplies_the_germans_in_and_beside_the_hex():
    game = airlift()
    assert game.refusal(airdrop("ge-1-air", "K10")).rule == "7.4"
    game.give(airdrop("ge-1-air", "K16"), dice=[4])
    supplied = [x for x in ("k16", "k16-2", "k17", "k18") if game.unit(x)["supply"] == "supplied"]
    assert supplied == ["k16", "k17"]


@pytest.mark.parametrize(("roll", "flier"), [(3, "active"), (1, "waiting")])
def test_a_drop_can_miss_and_cost_the_flier(roll, flier):
    game = airlift()
    game.give(airdrop("ge-1-air", "K16"), dice=[roll])
    assert (game.unit("k16")["supply"], game.where("ge-1-air")) == ("isolated", flier)


def test_an_intercepted_drop_is_not_rolled_for():
    game = airlift(air="ge-1-air su-western-air")
    game.give(airdrop("ge-1-air", "K16"), dice=[4])
    assert (game.unit("k16")["supply"], game.events("resupply")) == ("isolated", [])
