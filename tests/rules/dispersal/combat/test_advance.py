"""Rule 6.9: advance after combat."""

import pytest

from tests.rules.dispersal.positions import (
    BARE,
    FROST,
    GOOD,
    MUD,
    SNOW,
    army,
    corps,
    division,
    position,
    tanks,
)
from tests.rules.positions import PASS, advance, attack, hexes


def won(axis, attackers="E4", turn=GOOD):
    """E5 is emptied. A Soviet corps in E6 has a zone of control over it."""
    soviet = {"E5": division(1), "E6": corps(2)}
    game = position(BARE, "axis operational_attacks", turn=turn, axis=axis, soviet=soviet)
    game.give(attack(attackers, "E5"), dice=[6])
    return game


def test_only_attackers_advance_and_infantry_only_into_the_emptied_hex():
    game = won({"E4": division(4), "D5": division(4)})
    assert game.actors() == {"e4"}
    assert game.destinations("e4") == hexes("E5")
    assert game.refusal(advance("e4", "F6")).rule == "6.9"
    assert game.refusal(advance("d5", "E5")).rule == "6.9"


@pytest.mark.parametrize(
    ("turn", "reach"),
    [(GOOD, "E5 D5 D6 F5 F6"), (FROST, "E5 D5 D6 F5 F6"), (MUD, "E5"), (SNOW, "E5")],
)
def test_armor_goes_a_hex_further_on_firm_ground_whatever_the_zones(turn, reach):
    game = won({"E4": tanks(4)}, turn=turn)
    assert game.destinations("e4") == game.accepted(advance, "e4") == hexes(reach)


def test_an_advance_goes_through_the_emptied_hex_and_takes_control_of_it():
    game = won({"E4": tanks(4)})
    game.give(advance("e4", "F5"))
    assert game.events("advance")[0].path == ("E4", "E5", "F5")
    assert "E5" in game.controlled("axis")


def test_an_advance_keeps_to_the_stacking_limit():
    game = won({"E4": [army(4), corps(2)], "D5": army(4)}, "E4 D5")
    assert game.refusal(advance("e4 d5", "E5")).rule == "3.1"
    game.give(advance("e4", "E5"))
    assert game.actors() == {"e4-2"}


def test_nobody_has_to_advance():
    game = won({"E4": division(4)})
    game.give(PASS)
    assert game.where("e4") == "E4"
    assert "E5" in game.controlled("soviet")


def test_defenders_never_advance():
    game = position(
        BARE, "axis prepared_attacks", axis={"E4": division(2)}, soviet={"E5": division(2)}
    )
    game.give(attack("E4", "E5"), dice=[1])
    assert game.where("e4") == "eliminated"
    assert game.waiting_for == ("axis", "prepared_attacks")
