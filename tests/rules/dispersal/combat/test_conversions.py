"""Rules 6.3 to 6.5: overrun, surrounded defenders and "No Retreat!".

At 3:1 the rolls 1 to 6 give S, D, R1, R2, R2 and DE.
"""

import pytest

from tests.rules.dispersal.positions import (
    ALLOW_RETREAT,
    BARE,
    FROST,
    GOOD,
    MUD,
    NO_RETREAT,
    SNOW,
    army,
    corps,
    division,
    position,
    tanks,
)
from tests.rules.positions import PASS, attack

PLAIN = "S D R1 R2 R2 DE"
OVERRUN = "S D R1 DE DE BR"
NO_WAY_BACK = "S D D DE DE BR"


def results(game, order):
    """The outcome of each roll from 1 to 6."""
    before, outcomes = game.game, []
    for roll in range(1, 7):
        game.game = before
        game.give(order, dice=[roll])
        assert game.events("combat")[-1].column == "3:1"
        outcomes.append(game.events("combat")[-1].outcome)
    game.game = before
    return " ".join(outcomes)


def battle(attackers, defenders, **rest):
    forces = {"axis": {"E4": attackers}, "soviet": {"E5": defenders}}
    return results(position(BARE, "axis prepared_attacks", **forces, **rest), attack("E4", "E5"))


@pytest.mark.parametrize(
    ("attackers", "defenders", "marks", "expected"),
    [
        ([tanks(4), division(2)], division(2), {}, OVERRUN),
        ([tanks(3), division(3)], division(2), {}, PLAIN),
        ([corps(4, kind="mechanized"), division(2)], division(2), {}, OVERRUN),
        ([corps(4, kind="motorised"), division(2)], division(2), {}, PLAIN),
        ([tanks(2), division(2)], division(2), {"dispersed": "E5"}, OVERRUN),
        ([tanks(1), division(3)], division(2), {"dispersed": "E5"}, PLAIN),
        ([tanks(6), division(3)], division(2), {"entrenched": "E5"}, OVERRUN),
        ([tanks(5), division(4)], division(2), {"entrenched": "E5"}, PLAIN),
        ([tanks(5), division(4)], [tanks(1), division(2)], {}, OVERRUN),
        ([tanks(4), division(5)], [tanks(1), division(2)], {}, PLAIN),
        ([tanks(3), division(3)], tanks(2), {}, OVERRUN),
        ([tanks(2), division(4)], tanks(2), {}, PLAIN),
    ],
)
def test_overrun_needs_spare_armor_of_twice_the_infantry(attackers, defenders, marks, expected):
    assert battle(attackers, defenders, **marks) == expected


@pytest.mark.parametrize(
    ("turn", "expected"), [(GOOD, OVERRUN), (MUD, PLAIN), (FROST, OVERRUN), (SNOW, OVERRUN)]
)
def test_there_is_no_overrun_in_mud(turn, expected):
    assert battle(tanks(6), division(2), turn=turn) == expected


def test_there_is_no_overrun_against_stalingrad():
    game = position(
        BARE, "axis prepared_attacks", axis={"G8": tanks(9)}, soviet={"G9": division(1)}
    )
    assert results(game, attack("G8", "G9")) == PLAIN


def test_a_result_is_converted_only_once():
    assert battle(tanks(6), division(2), soviet_no_retreat=True) == NO_WAY_BACK


def test_defenders_attacked_from_opposite_sides_cannot_retreat():
    game = position(
        BARE,
        "axis prepared_attacks",
        axis={"E4": division(2), "E6": division(2)},
        soviet={"E5": division(2)},
    )
    assert results(game, attack("E4 E6", "E5")) == NO_WAY_BACK


def test_defenders_with_their_backs_to_the_map_edge_cannot_retreat():
    game = position(
        BARE, "axis prepared_attacks", axis={"E10": division(6)}, soviet={"E11": division(2)}
    )
    assert results(game, attack("E10", "E11")) == NO_WAY_BACK


def test_full_hexes_behind_the_defender_stop_a_short_retreat_but_not_a_long_one():
    soviet = {"E5": army(2), **dict.fromkeys(["D6", "E6", "F6"], army(2))}
    game = position(BARE, "axis prepared_attacks", axis={"E4": division(6)}, soviet=soviet)
    assert results(game, attack("E4", "E5")) == "S D D R2 R2 DE"


def test_the_soviet_order_covers_every_unit_outside_stalingrad():
    assert battle(division(6), division(2), soviet_no_retreat=True) == NO_WAY_BACK
    assert battle(division(6), division(2), soviet_orders={"no_retreat": "always"}) == PLAIN


@pytest.mark.parametrize(
    ("in_force", "answer", "expected"), [(True, "never", PLAIN), (False, "always", NO_WAY_BACK)]
)
def test_in_stalingrad_the_soviet_player_chooses_each_time(in_force, answer, expected):
    game = position(
        BARE,
        "axis prepared_attacks",
        axis={"G8": division(9)},
        soviet={"G9": division(1)},
        soviet_no_retreat=in_force,
        soviet_orders={"no_retreat": answer},
    )
    assert results(game, attack("G8", "G9")) == expected


@pytest.mark.parametrize(("answer", "expected"), [("never", PLAIN), ("always", NO_WAY_BACK)])
def test_the_axis_chooses_for_each_attack(answer, expected):
    game = position(
        BARE,
        "soviet prepared_attacks",
        axis={"E4": division(2)},
        soviet={"E5": division(6)},
        axis_orders={"no_retreat": answer},
    )
    assert results(game, attack("E5", "E4")) == expected


def test_defenders_under_the_order_cannot_pull_back():
    game = position(
        BARE,
        "axis prepared_attacks",
        axis={"E4": division(6)},
        soviet={"E5": division(2)},
        soviet_no_retreat=True,
        soviet_orders={"pull_back": "always"},
    )
    game.give(attack("E4", "E5"), dice=[2])
    game.give(PASS)
    assert (game.where("e5"), game.marks("e5")) == ("E5", {"dispersed"})


def test_the_soviet_order_is_chosen_once_a_turn_in_public_and_holds_until_changed():
    game = position(BARE, "soviet replacements", soviet={"E5": division(2)})
    assert game.refusal(ALLOW_RETREAT).rule == "6.5"
    game.give(NO_RETREAT)
    assert game.refusal(ALLOW_RETREAT).rule == "6.5"
    game.skip_to("soviet", "movement")
    assert game.refusal(ALLOW_RETREAT).rule == "2.1"
    game.skip_to("soviet", "replacements", turn=3)
    assert game.view["notes"] == ['The Soviet "No Retreat!" order is in force.']
    game.give(ALLOW_RETREAT)
    assert game.view["notes"] == []


def test_the_preview_warns_of_a_stand_even_when_there_is_no_room_one_hex_back():
    axis = dict.fromkeys(["E5", "D6", "E6", "F6"], army(2))
    game = position(BARE, "soviet prepared_attacks", axis=axis, soviet={"E4": division(6)})
    factors = game.preview(attack("E4", "E5")).assessment.factors
    assert {"6.4", "6.5"} <= {factor.rule for factor in factors}
