"""Rules 7.1 and 7.2. E4 attacks E5, which leaves D6, E6 and F6 outside its zone."""

import pytest

from tests.random_play import check_saving
from tests.rules.europa.positions import ASK_ME, RIFLES, brigade, division, fates, fight
from tests.rules.positions import PASS, hexes, place, retreat

STRONG = division(8, cadre=3)


def test_a_retreat_keeps_out_of_enemy_zones_if_it_can():
    game = fight("DR", RIFLES, RIFLES, standing=ASK_ME)
    assert game.waiting_for == ("soviet", "retreat")
    assert game.destinations("e5") == hexes("D6 E6 F6")
    assert game.refusal(retreat("e5", "D5")).rule == "7.1"


def test_a_retreat_into_a_zone_reduces_each_division_and_kills_the_rest():
    game = fight("DR", RIFLES, [STRONG, STRONG, RIFLES], axis={"E6": RIFLES}, standing=ASK_ME)
    game.give(retreat("E5", "D6"))
    assert fates(game, "e5 e5-2 e5-3") == ["cadre D6", "cadre D6", "eliminated"]


def test_a_cadre_dies_in_a_zone():
    assert fight("DE", RIFLES, STRONG, axis={"E6": RIFLES}).where("e5") == "eliminated"


def test_a_friendly_unit_cancels_the_zone():
    game = fight("DR", RIFLES, RIFLES, axis={"E6": RIFLES}, soviet={"D6": brigade(1)})
    assert game.where("e5") == "D6"


def test_a_unit_passes_through_a_full_hex():
    ring = dict.fromkeys(["D5", "D6", "F5", "F6"], brigade(1))
    game = fight("DR", RIFLES, RIFLES, axis=ring, soviet={"E6": [RIFLES] * 3}, standing=ASK_ME)
    assert game.destinations("e5") == hexes("D7 E7 F7")


def test_a_surrounded_division_leaves_no_cadre():
    ring = dict.fromkeys(["D5", "D6", "E6", "F5", "F6"], brigade(1))
    assert fight("DR", RIFLES, STRONG, axis=ring).where("e5") == "eliminated"


def test_standing_orders_fall_back_toward_supply_or_toward_the_hex_named():
    assert fight("DR", RIFLES, RIFLES, owned={"soviet": ["A6"]}).where("e5") == "D6"
    assert fight("DR", RIFLES, RIFLES, standing={"fall_back_toward": "I7"}).where("e5") == "F6"


EDGES = {
    "north": ("A5", ["A4", "A6", "B5", "B6"]),
    "south": ("I5", ["I4", "I6", "H5", "H6"]),
    "west": ("D1", ["C1", "D2", "E1"]),
    "east": ("E20", ["D20", "E19", "F20"]),
}


def driven_off(edge, attacker, **setting):
    hex, (origin, *ring) = EDGES[edge]
    others = {attacker: dict.fromkeys(ring, RIFLES), **setting}
    return fight("DR", RIFLES, STRONG, units=origin, hex=hex, side=attacker, **others)


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize(("attacker", "fatal"), [("soviet", "south east"), ("axis", "west")])
def test_some_edges_eliminate_a_retreating_unit(edge, attacker, fatal):
    game = driven_off(edge, attacker)
    assert game.where(EDGES[edge][0].lower()) == ("eliminated" if edge in fatal else "waiting")


def test_a_unit_that_left_the_map_returns_nearby_in_its_next_movement_phase():
    game = driven_off("north", "soviet")
    check_saving(game.game)
    game.give(PASS)
    game.skip_to("axis", "movement")
    assert game.destinations("a5") == {"A5"}
    assert game.refusal(place("a5", "A1")).rule == "7.2"
    game.give(place("a5", "A5"))
    assert fates(game, "a5") == ["A5"]


def test_it_returns_in_supply_like_any_arrival():
    game = driven_off("north", "soviet", marks={"A5": "unsupplied_2"})
    game.give(PASS)
    game.skip_to("axis", "movement")
    game.give(place("a5", "A5"))
    assert game.unit("a5")["supply"] == "supplied"


def test_if_the_enemy_has_taken_its_hex_it_returns_in_the_nearest_free_one():
    game = driven_off("north", "soviet")
    game.give(game.offers("a4")[0])
    game.skip_to("axis", "movement")
    assert game.destinations("a5") == {"A4"}
