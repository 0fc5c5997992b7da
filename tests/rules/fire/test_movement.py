"""Rules 2.3, 3.2 and 4.1 to 4.3."""

import pytest

from tests.rules.fire.positions import MISS, brigade, division, position, regiment, river, tanks
from tests.rules.positions import END_PHASE, attack, hexes, move


@pytest.mark.parametrize(("weather", "reach"), [("snow", 4), ("mud", 2)])
@pytest.mark.parametrize("side", ["axis", "soviet"])
def test_snow_leaves_the_allowance_whole_and_mud_halves_it(side, weather, reach):
    game = position(side=side, weather=weather, **{side: {"E1": regiment(movement=4)}})
    assert game.destinations("E1") == game.within("E1", reach)
    assert game.unit("E1")["movement"] == reach
    assert game.refusal(move("E1", f"E{reach + 2}")).rule == "4.2"


def test_half_of_an_odd_allowance_rounds_up():
    game = position(weather="mud", soviet={"E5": division(movement=5)})
    assert game.destinations("E5") == game.within("E5", 3)


@pytest.mark.parametrize(
    ("ground", "cost"),
    [
        ({}, 1),
        ({"terrain": {"village": ["E6"]}}, 1),
        ({"terrain": {"rough": ["E6"]}}, 2),
        ({"terrain": {"marsh": ["E6"]}}, 3),
        ({"rivers": river("E5/E6")}, 2),
        ({"rivers": river("E5/E6", kind="major"), "terrain": {"forest": ["E6"]}}, 4),
    ],
)
def test_hexes_and_rivers_cost_points_except_along_a_road(ground, cost):
    straight = move("E5", "E6", via="")
    assert position(soviet={"E5": tanks()}, **ground).preview(straight).assessment.cost == cost
    roads = [{"name": "road", "hexes": ["E5", "E6"]}]
    by_road = position(soviet={"E5": tanks()}, roads=roads, **ground)
    assert by_road.preview(straight).assessment.cost == 1


def test_one_hex_is_always_allowed():
    game = position(weather="mud", soviet={"E5": division()}, terrain={"marsh": ["E6"]})
    assert "E6" in game.destinations("E5")
    assert game.refusal(move("E5", "E7", via="E6")).rule == "4.2"


def test_a_move_stops_in_an_enemy_zone_which_costs_nothing_to_enter():
    game = position(axis={"E5": regiment(1)}, soviet={"E2": tanks()})
    assert game.preview(move("E2", "E4")).assessment.cost == 2
    assert game.refusal(move("E2", "D4", via="E3 E4")).rule == "3.2"
    assert game.refusal(move("E2", "E5")).rule == "4.1"


def test_zones_three_hexes_apart_make_a_wall():
    wall = {label: regiment() for label in ("B5", "E5", "H5")}
    game = position(axis=wall, soviet={"E2": tanks(movement=30)})
    assert max(int(label[1:]) for label in game.destinations("E2")) == 5
    assert game.refusal(move("E2", "E8")).rule == "3.2"


def test_no_step_leads_from_zone_to_zone_but_leaving_one_is_free():
    game = position(axis={"E5": regiment()}, soviet={"E4": division(movement=1)})
    assert game.destinations("E4", "move") == hexes("E3 D4 F4")
    assert game.refusal(move("E4", "D5")).rule == "3.2"


def test_a_unit_may_leave_a_zone_and_come_back_into_it():
    game = position(axis={"E5": regiment()}, soviet={"E4": division(movement=2)})
    assert game.preview(move("E4", "D5")).assessment.path == ("E4", "D4", "D5")
    assert game.refusal(move("E4", "D5", via="")).rule == "3.2"


def test_neither_a_friend_nor_a_river_cancels_a_zone():
    game = position(
        axis={"E5": regiment()}, soviet={"E3": tanks(), "E4": brigade()}, rivers=river("E4/E5")
    )
    assert game.refusal(move("E3", "D4", via="E4")).rule == "3.2"


def test_the_hexes_listed_are_exactly_those_accepted():
    game = position(
        axis={"E5": regiment(), "C4": regiment()},
        soviet={"E4": brigade(movement=5), "F3": division(), "G4": tanks()},
        terrain={"rough": ["E3", "G5"]},
        rivers=river("E4/F4"),
    )
    assert game.destinations("E4", "move") == game.accepted(move, "E4")


def test_a_stack_moves_with_one_order_at_the_pace_of_its_slowest():
    game = position(soviet={"E1": [tanks(), brigade(movement=4)], "A9": tanks()})
    assert game.refusal(move("E1", "E6")).rule == "4.2"
    assert game.refusal(move("e1 a9", "C5")).rule == "4.1"
    game.give(move("E1", "E5"))
    assert (game.where("e1"), game.where("e1-2")) == ("E5", "E5")


def test_a_unit_moves_once_a_turn_and_is_then_ready_only_if_it_can_attack():
    game = position(axis={"E5": regiment()}, soviet={"E2": tanks(), "A1": tanks()})
    game.give(move("E2", "E4"))
    game.give(move("A1", "A2"))
    assert game.refusal(move("a1", "A3")).rule == "4.1"
    assert game.actors() == {"e2"}


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (move("E5", "E5"), "is in E5 already"),
        (move("E5", "E8", via="E6"), "E8 is not next to E6"),
        (move("E5", "E7").model_copy(update={"path": ("E6",)}), "must end in E7"),
    ],
)
def test_a_path_that_is_none_is_refused(order, cause):
    assert cause in str(position(soviet={"E5": tanks()}).refusal(order))


def test_moves_and_attacks_come_in_any_order_but_no_unit_moves_after_attacking():
    game = position(axis={"E5": regiment()}, soviet={"E2": brigade(), "E8": brigade()})
    game.give(move("E2", "E4"))
    game.give(attack("E4", "E5"), [MISS, MISS])
    game.give(move("E8", "E6"))
    game.give(attack("E6", "E5"), [MISS, MISS])
    assert len(game.events("fire")) == 4
    assert "has attacked" in str(game.refusal(move("E4", "E3")))


def test_a_hex_whose_units_have_attacked_is_closed_for_that_turn():
    game = position(axis={"E5": regiment()}, soviet={"E4": brigade(), "E3": brigade()})
    assert "E4" in game.destinations("E3")
    game.give(attack("E4", "E5"), [MISS, MISS])
    assert "E4" not in game.destinations("E3")
    assert game.refusal(move("E3", "E4")).rule == "4.3"
    assert game.refusal(move("E3", "D4", via="E4")).rule == "4.3"
    game.give(END_PHASE)
    game.give(END_PHASE, [1])
    assert "E4" in game.destinations("E3")
