"""Section 9: arrivals and replacements."""

import pytest

from rules.core.units import Side, Status
from rules.europa.orders import Rebuild, Replace
from tests.rules.europa.positions import PANZER, RIFLES, agenda, brigade, line, position, row
from tests.rules.positions import END_PHASE, move, place

GROUND = {
    "railways": [line(row("E", 1, 12))],
    "towns": {"E6": "Near", "E7": "Too near", "C4": "Off the line"},
}


def with_one_off_the_map(step, unit, status, due=None, points=0):
    game = position(
        axis={"G2": unit, "G3": RIFLES},
        soviet={"E10": RIFLES},
        ground=GROUND,
        owned={"axis": [*row("E", 1, 9), "A3", "I9"]},
        pools={"axis": {"replacements": points}},
        start=False,
    )
    game.put(game.state.units["g2"].off_map(status, due))
    return game.start(agenda(step, Side.AXIS))


def test_an_arrival_enters_at_a_source_or_a_railway_town_four_hexes_from_the_enemy():
    game = with_one_off_the_map("movement", RIFLES, Status.WAITING, due=1)
    assert game.destinations("g2") == game.accepted(place, "g2") == {"A3", "E1", "E6"}
    assert game.refusal(place("g2", "E7")).rule == "9.1"
    assert "will wait" in game.preview(END_PHASE).warnings[0]
    game.give(place("g2", "E6"))
    game.give(move("g2", "E9"))
    assert game.refusal(place("g2", "E1")).rule == "9.1"


@pytest.mark.parametrize(("start", "via", "taken"), [("A3", "A4 A5", "A6"), ("E4", "E5", "E6")])
def test_no_unit_arrives_in_a_source_or_a_town_taken_in_this_phase(start, via, taken):
    game = position(
        axis={start: RIFLES, "G2": RIFLES},
        ground=GROUND,
        owned={"axis": ["A3", *row("E", 1, 4)]},
        start=False,
    )
    game.put(game.state.units["g2"].off_map(Status.WAITING, due=1))
    game.start(agenda("movement", Side.AXIS))
    game.give(move(start, taken, via=via))
    assert game.destinations("g2") == game.accepted(place, "g2") == {"A3", "E1"}
    assert f"{taken} was taken in this phase" in str(game.refusal(place("g2", taken)))
    game.skip_to("axis", "movement", turn=2)
    game.give(place("g2", taken))


def test_a_unit_cannot_arrive_early():
    game = with_one_off_the_map("movement", RIFLES, Status.WAITING, due=2)
    assert game.refusal(place("g2", "E1")).rule == "9.1"


@pytest.mark.parametrize(("unit", "price"), [(RIFLES, 4), (PANZER, 24)])
def test_a_replaced_unit_costs_its_strength_doubled_if_motorised_and_arrives(unit, price):
    game = with_one_off_the_map("initial", unit, Status.ELIMINATED, points=price + 1)
    assert game.refusal(Replace(units=["g3"])).rule == "9.2"
    game.give(Replace(units=["g2"]))
    assert game.game.position.ledger.left(Side.AXIS).replacements == 1
    game.skip()
    game.give(place("g2", "E1"))
    assert game.where("g2") == "E1"


@pytest.mark.parametrize(("unit", "points"), [(RIFLES, 3), ({**RIFLES, "nation": "romanian"}, 9)])
def test_the_initial_phase_passes_if_nothing_can_be_bought(unit, points):
    game = with_one_off_the_map("initial", unit, Status.ELIMINATED, points=points)
    assert game.waiting_for == ("axis", "movement")


def test_a_cadre_is_rebuilt_in_supply_outside_enemy_zones_where_there_is_room():
    game = position(
        "initial",
        axis={"E2": PANZER, "E4": PANZER, "C2": PANZER, "G2": [PANZER, *[RIFLES] * 3, brigade(1)]},
        soviet={"E5": RIFLES},
        cadres="e2 e4 c2 g2",
        marks={"C2": "unsupplied_1"},
        pools={"axis": {"replacements": 2 * (12 - 5)}},
    )
    refused = [game.refusal(Rebuild(units=[unit])).rule for unit in ("e4", "c2", "g2", "g2-2")]
    assert refused == ["9.2", "9.2", "3.1", "9.2"]
    assert (game.unit("e2")["factors"], game.unit("e2")["res"]) == ("5-10", 1)
    game.give(Rebuild(units=["e2"]))
    assert (game.unit("e2")["factors"], game.unit("e2")["res"]) == ("12-10", 3)
    assert game.game.position.ledger.left(Side.AXIS).replacements == 0


def test_replacement_points_are_saved_but_air_points_and_rail_capacity_are_not():
    left = {"axis": {"air": 3, "rail": 2, "replacements": 5}}
    game = position("supply_check", turn=2, pools=left)
    rows = game.view["tallies"]["Resources"]["rows"]
    assert [axis for _, axis, _ in rows] == ["6", "12", str(5 + 6)]
