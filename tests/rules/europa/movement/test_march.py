"""Section 3, and rules 4.1, 4.2 and 4.5."""

import pytest

from tests.rules.europa.positions import (
    BATTALION,
    GUNS,
    PANZER,
    RIFLES,
    TANK_CORPS,
    brigade,
    line,
    position,
    river,
    row,
)
from tests.rules.positions import attack, counter, move


@pytest.mark.parametrize(
    ("unit", "weather", "mark", "reach"),
    [
        (RIFLES, "frost", None, 6),
        (RIFLES, "snow", None, 6),
        (RIFLES, "mud", None, 3),
        (TANK_CORPS, "frost", None, 8),
        (TANK_CORPS, "snow", None, 4),
        (TANK_CORPS, "mud", None, 2),
        (RIFLES, "frost", "unsupplied_1", 6),
        (RIFLES, "frost", "unsupplied_2", 3),
        (TANK_CORPS, "frost", "unsupplied_1", 4),
        (TANK_CORPS, "frost", "unsupplied_2", 4),
    ],
)
def test_reach_over_open_ground(unit, weather, mark, reach):
    game = position(axis={"E5": unit}, weather=weather, marks=mark and {"E5": mark})
    assert game.destinations("E5") == game.within("E5", reach)
    assert game.refusal(move("E5", f"E{6 + reach}")).rule == "4.2"


def cost(game, order):
    game.give(order)
    return max(game.state.ledger.spent.values())


@pytest.mark.parametrize(
    ("ground", "weather", "points"),
    [
        ({"terrain": {"forest": ["E6"]}}, "frost", 3),
        (river("major", "E5/E6"), "frost", 1 + 3),
        (river("major", "E5/E6"), "snow", 2 + 1),
        (river("minor", "E5/E6"), "snow", 2),
        ({**river("major", "E5/E6"), "roads": [line(row("E", 5, 6))]}, "mud", 1),
    ],
)
def test_what_a_step_costs_a_panzer_division(ground, weather, points):
    game = position(axis={"E5": PANZER}, ground=ground, weather=weather)
    assert cost(game, move("E5", "E6", via="")) == points


@pytest.mark.parametrize(
    ("enemy", "cadres", "points"), [(PANZER, "", 4), (PANZER, "D6", 2), (brigade(2), "", 2)]
)
def test_only_a_divisions_zone_costs_points_to_leave_and_it_stops_nobody(enemy, cadres, points):
    game = position(axis={"E4": RIFLES, "E5": RIFLES}, soviet={"D6": enemy}, cadres=cadres)
    assert cost(game, move("E4", "E6", via="E5")) == points


def test_a_unit_can_always_move_one_hex():
    game = position(axis={"E5": counter("division", 4, movement=1)}, weather="mud")
    assert game.destinations("E5") == game.within("E5", 1)


def test_what_is_listed_is_exactly_what_is_accepted():
    ground = {"terrain": {"marsh": ["E6", "D5"]}, **river("major", "E4/E5", "D5/E4")}
    forces = {"axis": {"E5": TANK_CORPS, "F5": [RIFLES] * 3}, "soviet": {"F7": RIFLES}}
    game = position(ground=ground, weather="snow", **forces)
    assert game.destinations("E5") == game.accepted(move, "E5")


def test_a_stack_moves_with_one_order_as_far_as_its_slowest_unit_and_only_once():
    game = position(axis={"E2": [PANZER, RIFLES], "F2": RIFLES})
    assert game.refusal(move("E2", "E9")).rule == "4.2"
    assert game.refusal(move("E2 F2", "E3")).rule == "4.1"
    game.give(move("E2", "E8"))
    assert (game.where("e2"), game.where("e2-2")) == ("E8", "E8")
    assert game.refusal(move("e2", "E9")).rule == "4.1"
    assert set(row("E", 2, 8)) <= game.controlled("axis")


@pytest.mark.parametrize(
    "order",
    [move("E4", "E5"), move("E4", "E6", via="E5"), move("E4", "E2", via=""), move("E4", "E4")],
)
def test_a_path_is_unbroken_and_avoids_the_enemy(order):
    assert position(axis={"E4": PANZER}, soviet={"E5": RIFLES}).refusal(order).rule == "4.1"


@pytest.mark.parametrize(
    ("stack", "newcomer", "fits"),
    [
        ([RIFLES] * 2, RIFLES, True),
        ([RIFLES] * 3, TANK_CORPS, False),
        ([RIFLES] * 3 + [brigade(1)] * 2 + [BATTALION], BATTALION, True),
        ([RIFLES] * 3 + [brigade(1)] * 3, BATTALION, False),
        ([RIFLES] * 3 + [brigade(1)] * 3 + [GUNS], GUNS, True),
        ([RIFLES] * 3 + [brigade(1)] * 3 + [GUNS] * 2, GUNS, False),
        ([brigade(1)] * 5, RIFLES, True),
    ],
)
def test_stacking(stack, newcomer, fits):
    game = position(axis={"E4": newcomer, "E5": stack})
    assert ("E5" in game.destinations("E4")) == fits
    assert fits or game.refusal(move("E4", "E5")).rule == "3.1"
    game.give(move("E4", "E6", via="E5"))


def test_only_motorised_units_exploit_with_a_fresh_allowance_and_no_attack():
    game = position(axis={"E1": [TANK_CORPS, RIFLES]}, soviet={"E18": RIFLES})
    game.give(move("e1", "E9"))
    game.skip_to("axis", "exploitation")
    assert game.refusal(move("e1-2", "E2")).rule == "4.5"
    game.give(move("e1", "E17"))
    assert game.refusal(attack("e1", "E18")).rule == "2.1"


def test_a_preview_gives_the_path_and_its_cost():
    moving = position(axis={"E5": RIFLES}, weather="mud").preview(move("E5", "E7")).assessment
    assert (moving.path, moving.cost, moving.allowance) == (("E5", "E6", "E7"), 4, 6)
