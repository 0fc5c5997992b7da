"""Rule 3.2: arrivals may overstack until the end of movement."""

from tests.rules.dispersal.positions import BARE, corps, division, position, withhold
from tests.rules.positions import END_PHASE, attack, move, place


def overstacked():
    game = position(
        BARE,
        "axis reinforcements",
        turn=12,
        axis={"E4": [corps(4), division(2)]},
        soviet={"E5": division(1)},
        waiting="ro-1-arm",
    )
    game.give(place("ro-1-arm", "E4"))
    return game


def test_an_arrival_cannot_attack_from_an_overstacked_hex():
    game = overstacked()
    game.skip_to("axis", "prepared_attacks")
    assert game.actors() == {"e4", "e4-2"}
    assert game.refusal(attack("ro-1-arm", "E5")).rule == "3.2"


def test_moving_any_unit_out_makes_room():
    game = overstacked()
    game.skip_to("axis", "movement")
    game.give(move("e4", "E3"))
    assert game.preview(END_PHASE).warnings == []
    game.give(END_PHASE)
    assert game.waiting_for == ("axis", "operational_attacks")
    assert game.actors() == {"e4-2", "ro-1-arm"}


def test_an_arrival_that_finds_no_room_waits_for_the_next_turn():
    game = overstacked()
    game.skip_to("axis", "movement")
    assert "E4" in game.preview(END_PHASE).warnings[0]
    game.give(END_PHASE)
    assert (game.actors(), game.offers()) == ({"ro-1-arm"}, [])
    assert game.refusal(withhold("e4")).rule == "3.2"
    assert game.refusal(END_PHASE).rule == "2.1"
    game.give(withhold("ro-1-arm"))
    game.skip_to("axis", "reinforcements", turn=13)
    assert game.actors() == {"ro-1-arm"}


def test_replacements_that_find_no_room_go_back_where_they_came_from():
    game = position(
        BARE,
        "soviet replacements",
        soviet={"G9": [corps(2), division(1)]},
        returning="su-62-army",
        eliminated="su-1-tank",
    )
    game.give(place("su-62-army", "G9"))
    game.give(place("su-1-tank", "G9"))
    game.skip_to("soviet", "overstacking")
    game.give(withhold("su-1-tank"))
    game.give(withhold("su-62-army"))
    assert game.waiting_for == ("soviet", "replacements")
    assert (game.state.turn, game.where("su-1-tank")) == (3, "eliminated")
    game.give(place("su-62-army", "A5"))
    assert game.marks("A5") == {"dispersed"}
