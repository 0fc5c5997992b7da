"""Rule 12.1. Stalingrad is E12, and the west edge an Axis source."""

import pytest

from tests.random_play import check_saving
from tests.rules.europa.positions import PANZER, RIFLES, brigade, overrun, position, rolling
from tests.rules.positions import advance, attack, move

PAULUS = {**PANZER, "formation": "6th Army"}


def pocket(step="movement", *, at="E10", unit=PAULUS, isolated=True, axis=None, **setting):
    setting.setdefault("ground", {"towns": {"E12": "Stalingrad"}})
    marks = {at: "isolated"} if isolated else {}
    return position(step, axis={at: unit, **(axis or {})}, marks=marks, **setting)


@pytest.mark.parametrize("step", ["movement", "exploitation"])
def test_an_isolated_unit_may_not_move_or_exploit_away_from_stalingrad(step):
    game = pocket(step)
    no_further = game.within("E12", 2) - {"E10"} | {"E12"}
    assert game.destinations("e10") == game.accepted(move, "e10") == no_further
    assert game.refusal(move("e10", "E9")).rule == "12.1"
    assert game.refusal(move("e10", "E11", via="E9 E10")).rule == "12.1"
    assert "held" in game.marks("e10")


def test_it_may_overrun_toward_the_city_but_not_away():
    game = pocket(soviet={"E9": brigade(1), "E11": brigade(1)})
    assert game.destinations("e10", "overrun") == game.accepted(overrun, "e10") == {"E11"}
    assert game.refusal(overrun("e10", "E9")).rule == "12.1"


@pytest.mark.parametrize(
    ("setting", "is_held"),
    [
        ({"turn": 3}, True),
        ({"turn": 4}, False),
        ({"isolated": False}, False),
        ({"unit": {**PANZER, "formation": "2nd Army"}}, False),
        ({"special_rules": {}}, False),
        ({"ground": {}}, False),
    ],
)
def test_only_the_isolated_6th_army_is_held_and_only_in_1942(setting, is_held):
    assert ("E9" not in pocket(**setting).destinations("e10")) == is_held


def breakout(**setting):
    """An advance from E6 to E5, which is in supply range of E1 if nothing bars the way."""
    setting["soviet"] = {"E5": RIFLES, **setting.get("soviet", {})}
    game = pocket("combat", at="E6", combat_table=rolling("DE"), owned={"axis": ["E1"]}, **setting)
    game.give(attack("e6", "E5"), dice=[1])
    game.give(advance("e6", "E5"))
    check_saving(game.game)
    game.skip()
    return game


def test_an_advance_to_a_supply_line_frees_it_for_good():
    game = breakout()
    assert "held" not in game.marks("e6")
    game.give(move("e6", "E4"))
    game.skip_to("axis", "movement", turn=2)
    game.put(game.state.units["e6"].marked("isolated"))
    assert "E3" in game.destinations("e6")


def test_an_advance_that_finds_no_supply_leaves_it_held_until_relief_opens_a_line():
    wall = {f"{letter}3": brigade(1) for letter in "ABCDEFGHI"}
    game = breakout(soviet=wall, axis={"E2": PANZER})
    assert game.refusal(move("e6", "E4")).rule == "12.1"
    game.give(overrun("e2", "E3"))
    assert "E4" in game.destinations("e6")


def test_a_supply_line_without_an_advance_does_not_free_it():
    game = pocket("exploitation", at="E5", owned={"axis": ["E1"]})
    assert game.game.position.supply(game.state.units["e5"]) == "supplied"
    assert game.refusal(move("e5", "E4")).rule == "12.1"


def test_the_chance_passes_with_the_next_movement_phase():
    wall = {f"{letter}3": brigade(1) for letter in "ABCDEFGHI"}
    game = breakout(soviet=wall, axis={"E2": PANZER})
    game.skip_to("axis", "exploitation", turn=2)
    game.give(overrun("e2", "E3"))
    assert game.refusal(move("e6", "E4")).rule == "12.1"
