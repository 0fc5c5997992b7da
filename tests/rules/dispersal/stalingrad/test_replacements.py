"""Rules 9.4 to 9.6 and 9.8: replacements, and disbanding."""

import pytest

from tests.rules.dispersal.positions import (
    BARE,
    CAMPAIGN,
    JULY,
    disband,
    division,
    position,
)
from tests.rules.positions import attack, hexes, move, place, rail

NORTH = {f"A{column}" for column in range(1, 12)}
SOUTH = {f"O{column}" for column in range(1, 12)}
EAST = {f"{row}11" for row in "ABCDEFGHIJKLMNO"}
EDGES = NORTH | EAST | SOUTH
CITY = hexes("G9 H9")
CORDON = dict.fromkeys(["F9", "G10", "I9", "H8"], division(1))


def replacements(ground=BARE, **rest):
    return position(ground, "soviet replacements", **rest)


@pytest.mark.parametrize(
    ("unit", "factor"), [("su-51-army", 2), ("su-21-army", 3), ("su-62-army", 4)]
)
def test_an_army_lost_in_battle_returns_as_many_turns_later_as_its_factor(unit, factor):
    game = position(
        BARE,
        "axis prepared_attacks",
        turn=3,
        axis={"E4": division(40)},
        soviet={"E5": unit, "K9": division(1)},
    )
    game.give(attack("E4", "E5"), dice=[6])
    assert game.events("loss")[0].text.endswith(f"It can return on turn {3 + factor}.")
    game.skip_to("soviet", "replacements", turn=3 + factor - 1)
    assert game.refusal(place(unit, "A5")).rule == "2.5"
    game.skip_to("soviet", "replacements", turn=3 + factor)
    game.give(place(unit, "A5"))
    assert game.marks("A5") == {"dispersed"}


@pytest.mark.parametrize(("turn", "due"), [(1, 5), (2, 5), (6, 9)])
def test_a_disbanded_army_goes_on_the_calendar_counted_from_turn_2_at_the_earliest(turn, due):
    game = replacements(turn=turn, soviet={"E5": "su-21-army"})
    assert game.preview(disband("E5")).warnings == [f"21st Army can return on turn {due}."]
    game.give(disband("E5"))
    assert (game.where("su-21-army"), game.unit("su-21-army")["due"]) == ("waiting", due)


def test_an_army_lost_to_isolation_does_not_return():
    game = position(
        BARE,
        "soviet isolation",
        axis={"E4": division(1), "E6": division(1)},
        soviet={"E5": "su-21-army"},
    )
    assert (game.where("su-21-army"), game.unit("su-21-army")["due"]) == ("eliminated", None)


def test_a_replacement_sits_out_the_turn_of_its_arrival():
    game = replacements(returning="su-62-army", soviet={"K9": division(1)})
    game.give(place("su-62-army", "A5"))
    game.skip_to("soviet", "movement")
    assert game.refusal(move("A5", "A6")).rule == "2.4"
    game.skip_to("soviet", "movement", turn=3)
    assert "su-62-army" in game.actors()


@pytest.mark.parametrize(
    ("situation", "closed"),
    [
        pytest.param({}, "", id="open"),
        pytest.param({"axis_held": "A5 K11"}, "A5 K11", id="last held by the Axis"),
        pytest.param({"axis": {"B5": division(1)}}, "A4 A5", id="beside a unit"),
        pytest.param({"axis": {"B5": division(1)}, "dispersed": "B5"}, "", id="beside a Dispersed"),
        pytest.param({"axis": {"A4": division(1)}}, "A1 A2 A3 A4 A5", id="west of one, north"),
        pytest.param({"axis": {"O3": division(1)}, "dispersed": "O3"}, "O1 O2 O3", id="south"),
        pytest.param({"axis": {"L11": division(1)}}, "K11 L11 M11", id="east"),
    ],
)
def test_an_army_returns_on_a_friendly_edge_hex_clear_of_the_axis(situation, closed):
    game = replacements(returning="su-62-army", soviet={"E5": division(1)}, **situation)
    assert game.destinations("su-62-army") == (EDGES | CITY) - hexes(closed)
    for hex in hexes(closed) | {"E1", "E5"}:
        assert game.refusal(place("su-62-army", hex)).rule == "9.4"


def test_an_army_may_return_already_on_a_train():
    game = replacements(
        CAMPAIGN, returning="su-62-army", axis={"C7": "ge-71-div", "M5": "ge-4-corps"}
    )
    assert game.destinations("su-62-army", "rail") == hexes("A6 B7 N4 H10")
    assert game.accepted(rail, "su-62-army") == hexes("A6 B7 N4 H10")
    assert game.refusal(rail("su-62-army", "D8")).rule == "9.7"
    game.give(rail("su-62-army", "B7"))
    assert game.events("rail")[0].path == ("A5", "A6", "B7")
    assert game.marks("B7") == {"dispersed"}


def test_a_train_cannot_enter_where_the_army_could_not():
    game = replacements(
        CAMPAIGN, returning="su-62-army", axis={"A9": division(1), "O9": division(1)}
    )
    assert game.destinations("su-62-army", "rail") == hexes("H10")


@pytest.mark.parametrize(
    ("turn", "entry", "other"), [(2, {"G9"}, "A5"), (3, NORTH, "G9"), (4, {"G9"}, "H9")]
)
def test_one_tank_corps_returns_at_the_factory_on_even_turns_and_in_the_north_on_odd(
    turn, entry, other
):
    game = replacements(turn=turn, eliminated="su-1-tank su-13-tank")
    assert game.destinations("su-1-tank") == game.destinations("su-13-tank") == entry
    assert game.refusal(place("su-1-tank", other)).rule == "9.5"
    game.give(place("su-1-tank", min(entry)))
    assert game.marks("su-1-tank") == {"dispersed"}
    assert game.offers("su-13-tank") == []
    assert game.refusal(place("su-13-tank", min(entry))).rule == "9.5"
    game.skip_to("soviet", "replacements", turn=turn + 1)
    assert "su-13-tank" in game.actors()


@pytest.mark.parametrize(("turn", "hex"), [(1, "A6"), (2, "G9")])
def test_no_tank_corps_returns_on_turn_1_or_at_a_captured_factory(turn, hex):
    game = replacements(turn=turn, eliminated="su-1-tank", axis_held="G9")
    assert game.refusal(place("su-1-tank", hex)).rule == "9.5"


def test_a_tank_corps_returns_in_any_north_edge_hex_that_is_free_of_the_enemy():
    game = replacements(turn=3, eliminated="su-1-tank", axis_held="A5", axis={"A6": division(1)})
    assert game.accepted(place, "su-1-tank") == NORTH - {"A6"}
    assert game.refusal(place("su-1-tank", "A6")).rule == "9.5"


@pytest.mark.parametrize(("held", "city"), [("G1", CITY), ("", set())])
def test_supply_from_any_edge_opens_the_city_to_replacements_and_reinforcements(held, city):
    """The Axis holds all the Soviet edges, and G1 is in the Axis's own."""
    game = replacements(
        returning="su-62-army", waiting="su-57-army", axis_held=" ".join(EDGES), soviet_held=held
    )
    assert game.destinations("su-62-army") == game.destinations("su-57-army") == city


def test_each_city_hex_takes_one_army_besides_the_factorys_tank_corps():
    game = replacements(returning="su-62-army su-64-army su-21-army", eliminated="su-1-tank")
    game.give(place("su-1-tank", "G9"))
    game.give(place("su-62-army", "G9"))
    assert game.refusal(place("su-64-army", "G9")).rule == "9.6"
    game.give(place("su-64-army", "H9"))
    assert game.destinations("su-21-army") == EDGES
    game.skip_to("soviet", "replacements", turn=3)
    assert game.destinations("su-21-army") == EDGES | CITY


def test_a_city_that_is_cut_off_takes_no_army_but_still_builds_tanks():
    game = replacements(axis=CORDON, returning="su-62-army", eliminated="su-1-tank")
    assert game.destinations("su-62-army").isdisjoint(CITY)
    assert game.refusal(place("su-62-army", "H9")).rule == "9.6"
    assert game.destinations("su-1-tank") == {"G9"}


@pytest.mark.parametrize("unit", ["su-4-mech", "su-4-cav", "su-chuikov", "su-13-gds"])
def test_no_other_soviet_unit_is_replaced(unit):
    game = replacements(soviet={"E5": unit})
    assert "can never be replaced" in game.preview(disband(unit)).warnings[0]
    game.give(disband(unit))
    assert (game.where(unit), game.offers(unit)) == ("eliminated", [])
    assert game.refusal(place(unit, "G9")).rule == "9.4"


@pytest.mark.parametrize("unit", ["ge-6-army", "ge-14-pz-corps"])
def test_no_axis_unit_is_replaced(unit):
    game = position(BARE, "axis isolation", axis={"E4": unit}, soviet={"E5": division(80)})
    game.skip_to("soviet", "prepared_attacks")
    game.give(attack("E5", "E4"), dice=[6])
    assert (game.where(unit), game.unit(unit)["due"]) == ("eliminated", None)
    game = position(BARE, "axis reinforcements", axis={"E4": division(1)}, eliminated=unit)
    assert game.refusal(place(unit, "E4")).rule == "9.4"


def test_disbanded_tank_corps_count_against_the_one_replacement():
    game = replacements(soviet={"E5": ["su-1-tank", "su-13-tank"]})
    game.give(disband("E5"))
    game.give(place("su-1-tank", "G9"))
    assert game.refusal(place("su-13-tank", "G9")).rule == "9.5"


def test_only_the_soviet_player_disbands_and_only_in_this_phase():
    forces = {"axis": {"E2": division(1)}, "soviet": {"E5": division(1)}, "waiting": "su-24-army"}
    game = replacements(dispersed="E5", **forces)
    assert game.offers("E5") == [disband("e5")]
    assert game.refusal(disband("E2")).rule == "1.2"
    assert game.refusal(disband("su-24-army")).rule == "9.8"
    assert position(BARE, "soviet movement", **forces).refusal(disband("E5")).rule == "2.1"
    assert position(BARE, "axis reinforcements", **forces).refusal(disband("E2")).rule == "2.1"


@pytest.mark.parametrize(
    ("turn", "outlook"),
    [(9, "can return on turn 12."), (10, "cannot return before the game ends.")],
)
def test_an_army_is_not_promised_a_return_after_the_last_turn(turn, outlook):
    game = replacements(JULY, turn=turn, soviet={"E5": "su-21-army"})
    assert game.preview(disband("E5")).warnings == [f"21st Army {outlook}"]
    game.give(disband("E5"))
    assert game.events("loss")[0].text == f"21st Army was disbanded. It {outlook}"
