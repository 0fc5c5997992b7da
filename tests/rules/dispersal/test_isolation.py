"""Rule 8.6. With no railway, Axis units in the tenth and eleventh columns are isolated."""

from tests.rules.dispersal.positions import MUD, bare, division, position
from tests.rules.positions import END_PHASE, lose

STEPPE = bare(edge_line=4, columns=12)


def test_a_lone_isolated_unit_is_lost_and_an_unsupplied_one_is_not():
    game = position(STEPPE, "axis isolation", axis={"C9": division(2), "M11": division(2)})
    assert (game.where("c9"), game.where("m11")) == ("C9", "eliminated")
    assert [event.rule for event in game.events("loss")] == ["8.6"]


def test_a_group_loses_one_unit_of_its_owners_choice():
    game = position(
        STEPPE,
        "axis isolation",
        axis={"E11": [division(2), division(1)], "G11": division(2), "E2": division(2)},
    )
    assert (game.actors(), game.offers()) == ({"e11", "e11-2", "g11"}, [])
    assert game.refusal(END_PHASE).rule == "2.1"
    assert game.refusal(lose("e2")).rule == "8.6"
    assert game.refusal(lose("e11 g11")).rule == "8.6"
    game.give(lose("e11-2"))
    assert game.state.turn == 3
    assert [event.units for event in game.events("loss")] == [("e11-2",)]


def test_groups_that_cannot_trace_a_line_to_each_other_each_lose_a_unit():
    pair = [division(2), division(2)]
    game = position(STEPPE, "axis isolation", turn=MUD, axis={"C11": pair, "I11": pair})
    game.give(lose("c11"))
    assert game.actors() == {"i11", "i11-2"}
    game.give(lose("i11-2"))
    assert (game.ids("C11"), game.ids("I11")) == (["c11-2"], ["i11"])


def test_a_line_relayed_through_a_third_unit_makes_one_group():
    axis = dict.fromkeys(["C11", "H11", "M11"], division(2))
    game = position(STEPPE, "axis isolation", turn=MUD, axis=axis)
    game.give(lose("h11"))
    assert [game.where(unit) for unit in ("c11", "h11", "m11")] == ["C11", "eliminated", "M11"]


def test_the_enemy_splits_a_group_by_cutting_the_line_between_its_units():
    game = position(
        STEPPE,
        "axis isolation",
        axis={"E11": division(2), "I11": division(2)},
        soviet={"E10": division(1), "C11": division(1), "G11": division(1)},
    )
    assert game.where("e11") == game.where("i11") == "eliminated"


def test_units_are_lost_only_in_their_owners_isolation_phase():
    game = position(
        STEPPE, "soviet isolation", axis={"M11": division(2)}, soviet={"A5": division(1)}
    )
    assert game.waiting_for == ("axis", "movement")
    assert game.marks("m11") == {"isolated"}
    game.give(END_PHASE)
    assert game.where("m11") == "eliminated"
