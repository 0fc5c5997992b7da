"""Rules 3.1, 3.3 and section 4: stacking, zones of control, movement and entrenchment."""

import pytest

from tests.rules.dispersal.positions import (
    BARE,
    CAMPAIGN,
    army,
    bare,
    corps,
    division,
    entrench,
    position,
    tanks,
)
from tests.rules.positions import hexes, move


def test_a_unit_goes_as_far_as_its_movement_points():
    game = position(BARE, "axis movement", axis={"H5": division(2, movement=3)})
    assert game.destinations("H5") == game.within("H5", 3)
    assert str(game.refusal(move("H5", "H1"))) == (
        "Unit H5 has 3 movement points in Good weather; H1 needs 4 (rule 4.2)."
    )


def test_a_unit_moves_once():
    game = position(BARE, "axis movement", axis={"E4": division(2)})
    game.give(move("E4", "E5"))
    assert (game.where("e4"), game.marks("e4")) == ("E5", {"moved"})
    assert game.actors() == set()
    assert game.refusal(move("e4", "E6")).rule == "4.1"


@pytest.mark.parametrize(("mark", "rule"), [("spent", "2.3"), ("dispersed", "2.4")])
def test_spent_and_dispersed_units_neither_move_nor_dig_in(mark, rule):
    game = position(BARE, "axis movement", axis={"E4": division(2)}, **{mark: "E4"})
    assert game.offers("E4") == []
    assert game.refusal(move("E4", "E5")).rule == rule
    assert game.refusal(entrench("E4")).rule == rule


@pytest.mark.parametrize(("terrain", "cost"), [("rough", 2), ("forest", 2), ("marsh", 2)])
def test_a_unit_pays_for_the_hex_that_it_enters(terrain, cost):
    ground = bare(terrain={terrain: "E5"})
    game = position(ground, "axis movement", axis={"E4": division(2), "E5": division(2)})
    assert game.preview(move("E4", "E5")).assessment.cost == cost
    assert game.preview(move("E5", "E4")).assessment.cost == 1


@pytest.mark.parametrize(("kind", "cost"), [("minor", 2), ("major", 3), ("great", 4), ("lake", 3)])
def test_crossing_water_costs_extra(kind, cost):
    game = position(bare(rivers=[(kind, "E4/E5")]), "axis movement", axis={"E4": division(2)})
    assert game.preview(move("E4", "E5", via="")).assessment.cost == cost


def test_one_hex_is_always_allowed_but_no_more():
    ground = bare(terrain={"marsh": "E5"}, rivers=[("great", "E4/E5")])
    game = position(ground, "axis movement", axis={"E4": division(2, movement=1)})
    assert game.destinations("E4") == game.within("E4", 1)
    assert game.refusal(move("E4", "E6", via="E5")).rule == "4.2"
    game.give(move("E4", "E5"))
    assert game.where("e4") == "E5"


def test_a_given_path_is_followed_and_takes_control_of_its_hexes():
    game = position(BARE, "axis movement", axis={"E4": division(2)}, soviet_held="D5 E5")
    game.give(move("E4", "E6", via="D5 D6"))
    assert game.events("move")[0].path == ("E4", "D5", "D6", "E6")
    assert (game.controlled("axis"), game.controlled("soviet")) == (hexes("E4 D5 D6 E6"), {"E5"})


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        pytest.param(move("E4", "E2", via=""), "4.1", id="a jump"),
        pytest.param(move("E4", "E6", via="E5"), "4.1", id="through the enemy"),
        pytest.param(move("E4", "E5"), "4.1", id="into the enemy"),
        pytest.param(move("E4", "E4", via="E3"), "4.1", id="a round trip"),
        pytest.param(move("E4", "E3", via="D4 C3 D3 E2"), "4.2", id="a detour that is too long"),
        pytest.param(move("E4", "E3", via="Z9"), "1.1", id="off the map"),
        pytest.param(move("E4", "E3").model_copy(update={"path": ("D4",)}), "4.1", id="elsewhere"),
        pytest.param(move("E5", "E6"), "1.2", id="the enemy's unit"),
        pytest.param(move("nobody", "E6"), "1.2", id="no such unit"),
    ],
)
def test_a_bad_move_is_refused(order, rule):
    game = position(BARE, "axis movement", axis={"E4": division(2)}, soviet={"E5": division(1)})
    assert game.refusal(order).rule == rule


def test_a_stack_moves_at_the_pace_of_its_slower_unit():
    game = position(BARE, "axis movement", axis={"E2": [tanks(2), division(2)], "F2": tanks(2)})
    assert game.refusal(move("E2", "E7")).rule == "4.2"
    assert game.refusal(move("e2 f2", "E3")).rule == "4.1"
    game.give(move("E2", "E6"))
    assert game.ids("E6") == ["e2", "e2-2"]


def test_a_hex_holds_two_units_and_only_one_army():
    game = position(
        BARE,
        "axis movement",
        axis={"E4": [army(4), corps(4)], "E5": army(4), "E3": [corps(2), division(2)]},
    )
    assert game.within("E4", 4) - game.destinations("e4") == hexes("E3 E5")
    assert game.within("E4", 4) - game.destinations("e4-2") == hexes("E3")
    assert "only one army (rule 3.1)" in str(game.refusal(move("e4", "E5")))
    assert "at most two units (rule 3.1)" in str(game.refusal(move("e4-2", "E3")))
    assert game.refusal(move("E3", "E5")).rule == "3.1"


def test_units_pass_through_a_full_hex():
    game = position(BARE, "axis movement", axis={"E4": army(4), "E5": [army(4), corps(2)]})
    game.give(move("E4", "E6", via="E5"))
    assert game.where("e4") == "E6"


@pytest.mark.parametrize("enemy", [corps(2), army(2)], ids=["corps", "army"])
def test_entering_a_zone_of_control_ends_the_move(enemy):
    game = position(
        BARE, "axis movement", axis={"E3": division(2, movement=3)}, soviet={"E5": enemy}
    )
    assert game.within("E3", 3) - game.destinations("E3") == hexes("E5 D6 E6 F6")
    assert game.refusal(move("E3", "D6")).rule == "3.3"
    assert game.refusal(move("E3", "D5", via="E4")).rule == "3.3"


@pytest.mark.parametrize(("enemy", "dispersed"), [(division(2), ""), (army(4), "E5")])
def test_divisions_and_dispersed_units_have_no_zone(enemy, dispersed):
    game = position(
        BARE,
        "axis movement",
        axis={"E3": division(2, movement=3)},
        soviet={"E5": enemy},
        dispersed=dispersed,
    )
    assert game.within("E3", 3) - game.destinations("E3") == hexes("E5 E6")


def test_a_friendly_unit_does_not_lift_a_zone():
    game = position(
        BARE, "axis movement", axis={"E3": division(2), "E4": corps(2)}, soviet={"E5": corps(2)}
    )
    assert game.refusal(move("E3", "D5", via="E4")).rule == "3.3"


def test_a_unit_may_leave_a_zone_or_step_into_the_next_and_stop():
    game = position(
        BARE, "axis movement", axis={"E4": division(2, movement=2)}, soviet={"E5": corps(2)}
    )
    assert game.destinations("E4") == hexes("D4 D5 E3 F4 F5 C3 C4 D3 E2 F3 G3 G4")
    assert game.refusal(move("E4", "D6", via="D5")).rule == "3.3"


def test_the_moves_on_offer_are_exactly_those_accepted():
    game = position(
        CAMPAIGN,
        "axis movement",
        axis={"H5": "ge-6-army", "H6": "ge-4-pz-army"},
        soviet={"F5": "su-62-army", "I5": "su-112-div"},
    )
    assert game.destinations("H5") == game.accepted(move, "H5") > hexes("G5 H4")


def test_digging_in_takes_the_place_of_moving():
    game = position(BARE, "axis movement", axis={"E4": division(2), "F4": division(2)})
    game.give(entrench("E4"))
    game.give(move("F4", "F5"))
    assert game.marks("E4") == {"entrenched", "spent"}
    assert game.refusal(move("E4", "E5")).rule == "2.3"
    assert game.refusal(entrench("F5")).rule == "4.5"


def test_entrenchment_lasts_until_the_unit_leaves_its_hex():
    game = position(BARE, "axis movement", axis={"E4": division(2)})
    game.give(entrench("E4"))
    game.skip_to("axis", "movement", turn=3)
    assert game.marks("E4") == {"entrenched"}
    assert game.refusal(entrench("E4")).rule == "4.5"
    game.give(move("E4", "E5"))
    assert game.marks("E5") == {"moved"}
