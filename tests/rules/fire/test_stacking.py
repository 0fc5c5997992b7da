"""Rule 3.1."""

import pytest

from tests.rules.fire.positions import brigade, division, panzers, position, regiment, tanks
from tests.rules.positions import move

CORPS, OTHER = {"formation": "20th Tank Corps"}, {"formation": "29th Tank Corps"}
WIKING, PANZER = {"formation": "Wiking"}, {"formation": "3rd Panzer"}

LEGAL = {
    "any two brigades": ("soviet", [tanks(**CORPS), brigade(**OTHER)]),
    "three brigades of a corps": ("soviet", [tanks(**CORPS), tanks(**CORPS), brigade(**CORPS)]),
    "any two regiments": ("axis", [regiment(**WIKING), regiment(**PANZER)]),
    "a whole division": ("axis", [*[regiment(**WIKING)] * 4, panzers(**WIKING)]),
}
ILLEGAL = {
    "two divisions": ("soviet", [division(**CORPS), division(**CORPS)]),
    "a brigade joins a division": ("soviet", [division(), brigade()]),
    "a division joins a brigade": ("soviet", [brigade(), division()]),
    "three brigades of two corps": ("soviet", [tanks(**CORPS), tanks(**CORPS), tanks(**OTHER)]),
    "three brigades of no corps": ("soviet", [tanks()] * 3),
    "four brigades of a corps": ("soviet", [tanks(**CORPS)] * 4),
    "three regiments of two divisions": ("axis", [*[regiment(**WIKING)] * 2, panzers(**PANZER)]),
    "three regiments of no division": ("axis", [regiment()] * 3),
}


def about_to_join(side, units):
    *standing, joining = units
    return position(side=side, **{side: {"E5": standing, "E4": joining}})


@pytest.mark.parametrize(("side", "units"), LEGAL.values(), ids=LEGAL)
def test_a_legal_stack_can_be_formed(side, units):
    game = about_to_join(side, units)
    assert "E5" in game.destinations("E4")
    game.give(move("E4", "E5"))
    assert len(game.ids("E5")) == len(units)


@pytest.mark.parametrize(("side", "units"), ILLEGAL.values(), ids=ILLEGAL)
def test_a_full_hex_can_be_passed_through_but_not_joined(side, units):
    game = about_to_join(side, units)
    assert "E5" not in game.destinations("E4")
    assert game.refusal(move("E4", "E5")).rule == "3.1"
    game.give(move("E4", "E6", via="E5"))
    assert game.where("e4") == "E6"
