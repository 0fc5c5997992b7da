"""Rules 5.1 to 5.4: who may attack, the odds, and the table."""

import pytest

from tests.rules.dispersal.positions import BARE, bare, corps, division, position
from tests.rules.positions import PASS, attack, hexes, move, retreat

COLUMNS = ["1:5", "1:4", "1:3", "1:2", "1:1", "3:2", "2:1", "3:1", "4:1", "5:1", "7:1", "10:1"]
PUBLISHED = {
    6: "D/AE D    D    R2   R2 R2 R2 DE BR BR BR BR",
    5: "AE   AD   S    R1   R1 R1 R2 R2 DE BR BR BR",
    4: "AE   D/AE AD   -    D  R1 R1 R2 R2 DE BR BR",
    3: "AE   AE   D/AE AD   S  D  R1 R1 R2 R2 DE BR",
    2: "AE   AE   AE   D/AE AD S  D  D  R1 R2 R2 DE",
    1: "AE   AE   AE   AE   AE AD -  S  D  R1 R1 R2",
}


def duel(strength, defense, ground=BARE, **rest):
    forces = {"axis": {"E4": division(strength)}, "soviet": {"E5": division(defense)}}
    return position(ground, "axis prepared_attacks", **forces, **rest)


def odds(game, units="E4"):
    return game.preview(attack(units, "E5")).assessment


@pytest.mark.parametrize("column", COLUMNS)
def test_every_cell_of_the_table_as_previewed_and_as_rolled(column):
    game = duel(*map(int, column.split(":")))
    cells = {roll: row.split()[COLUMNS.index(column)] for roll, row in PUBLISHED.items()}
    assert {roll: x.result for x in odds(game).chances for roll in x.rolls} == cells
    before = game.game
    for roll, cell in cells.items():
        game.game = before
        combat = game.give(attack("E4", "E5"), dice=[roll]).events[0]
        assert (combat.column, combat.result, combat.outcome) == (column, cell, cell)


@pytest.mark.parametrize(
    ("strength", "defense", "column"),
    [(2, 9, "1:5"), (9, 10, "1:2"), (7, 5, "1:1"), (9, 5, "3:2"), (13, 2, "5:1"), (30, 1, "10:1")],
)
def test_odds_round_down(strength, defense, column):
    assert odds(duel(strength, defense)).column == column


def test_an_attack_below_one_to_five_is_forbidden_whatever_the_shifts():
    game = duel(2, 11, dispersed="E5")
    assert game.offers("E4") == []
    assert str(game.refusal(attack("E4", "E5"))) == (
        "2 against 11 is below 1:5; add attackers (rule 5.2)."
    )


def test_shifts_stop_at_the_end_of_the_table():
    assert odds(duel(10, 1, dispersed="E5")).column == "10:1"


def test_adjacent_units_attack_together_and_a_stack_defends_as_one():
    game = position(
        BARE,
        "axis prepared_attacks",
        axis={"E4": [corps(4, 1), division(2, 1)], "D5": division(3), "E2": division(9)},
        soviet={"E5": [corps(9, 2), division(9, 1)]},
    )
    assert game.actors() == {"e4", "e4-2", "d5"}
    assert attack("e4 e4-2 d5", "E5") in game.offers("e4")
    assert (odds(game, "E4 D5").attack, odds(game, "E4 D5").defense) == (9, 3)
    assert game.refusal(attack("E4 E2", "E5")).rule == "5.1"
    assert game.refusal(attack("E4", "D5")).rule == "5.1"


@pytest.mark.parametrize(("mark", "rule"), [("spent", "2.3"), ("dispersed", "2.4")])
def test_spent_and_dispersed_units_do_not_attack(mark, rule):
    game = duel(2, 2, **{mark: "E4"})
    assert game.actors() == set()
    assert game.refusal(attack("E4", "E5")).rule == rule


def test_a_hex_is_attacked_once_in_each_phase():
    game = position(
        BARE,
        "axis prepared_attacks",
        axis={"E4": division(4), "D5": division(4)},
        soviet={"E5": division(2)},
    )
    game.give(attack("E4", "E5"), dice=[1])
    game.give(PASS)
    assert game.refusal(attack("D5", "E5")).rule == "5.1"
    game.skip_to("axis", "movement")
    game.give(move("D5", "F5"))
    game.skip_to("axis", "operational_attacks")
    assert game.actors() == {"d5"}


def test_a_unit_pushed_in_among_fresh_defenders_is_attacked_again_with_them():
    game = position(
        BARE,
        "axis prepared_attacks",
        axis={"E4": division(2), "D7": division(4)},
        soviet={"E5": division(2), "E6": division(1)},
    )
    game.give(attack("E4", "E5"), dice=[5])
    game.give(PASS)
    game.give(retreat("e5", "E6"))
    game.skip_to("axis", "prepared_attacks")
    assert game.destinations("D7") == hexes("E6")
    assert game.preview(attack("D7", "E6")).assessment.defense == 3


@pytest.mark.parametrize(
    ("ground", "entrenched", "defense"),
    [
        ({}, "", 3),
        ({}, "E5", 5),
        ({"terrain": {"rough": "E5"}}, "", 5),
        ({"terrain": {"forest": "E5"}}, "", 5),
        ({"terrain": {"marsh": "E5"}}, "E5", 6),
        ({"terrain": {"forest": "E4"}}, "", 3),
        ({"rivers": [("minor", "E4/E5")]}, "", 5),
        ({"rivers": [("major", "E4/E5")]}, "", 6),
        ({"rivers": [("lake", "E4/E5")]}, "", 6),
        ({"rivers": [("great", "E4/E5")], "terrain": {"rough": "E5"}}, "E5", 12),
    ],
)
def test_bonuses_are_added_together_and_rounded_up(ground, entrenched, defense):
    assert odds(duel(9, 3, bare(**ground), entrenched=entrenched)).defense == defense


def test_a_stacks_defence_is_rounded_once():
    game = position(
        BARE,
        "axis prepared_attacks",
        axis={"E4": division(4)},
        soviet={"E5": [division(1), division(1)]},
        entrenched="E5",
    )
    assert odds(game).defense == 3


def test_a_river_helps_only_if_every_attacker_crosses_and_the_smallest_counts():
    game = position(
        bare(rivers=[("major", "E4/E5"), ("minor", "D5/E5")]),
        "axis prepared_attacks",
        axis=dict.fromkeys(["E4", "D5", "F5"], division(4)),
        soviet={"E5": division(4)},
    )
    assert [odds(game, units).defense for units in ("E4", "E4 D5", "E4 F5")] == [8, 6, 4]


@pytest.mark.parametrize(
    ("scattered", "steady", "column"), [(2, 2, "3:1"), (3, 1, "3:1"), (1, 3, "2:1")]
)
def test_a_stack_that_is_half_dispersed_is_attacked_a_column_higher(scattered, steady, column):
    game = position(
        BARE,
        "axis prepared_attacks",
        axis={"E4": division(8)},
        soviet={"E5": [division(scattered), division(steady)]},
        dispersed="e5",
    )
    assert odds(game).column == column
