"""Rule 5.2: the combat table, cell by cell, as the designer printed it."""

import pytest

from tests.rules.europa.positions import PANZER, RIFLES, battle, division, odds
from tests.rules.positions import attack, counter
from tests.shipped import shipped

ROLLS = range(-1, 9)
COLUMNS = {
    "1:3": "AE AE AH AH AH AH AS* AS* AS AS**",
    "1:2": "AE AE AH AH AH AS* AS* AS AS** DR*",
    "1:1": "AE AH AH AH EX AS* AS AS** DR* DR**",
    "3:2": "AH AH AH EX EX AS* AS HX DR* DH*",
    "2:1": "AH AH EX EX AS* AS HX DR* DH DE*",
    "3:1": "AH EX EX AS* AS HX DR* DH DE* DE",
    "4:1": "EX EX AS* AS** HX DR DH DE* DE DE",
    "5:1": "EX EX AS** HX DR DH DE* DE DE DE",
    "6:1": "EX HX HX DR DH DE* DE DE DE DE",
    "7:1": "HX DR* DR** DH DE* DE DE DE DE DE",
    "8:1": "HX DR DR** DH DE* DE DE DE DE DA",
    "9:1": "HX DR DH DE* DE DE DE DE DA DA",
}
CELLS = [
    (column, roll, cell)
    for column, cells in COLUMNS.items()
    for roll, cell in zip(ROLLS, cells.split(), strict=True)
]


@pytest.mark.parametrize(("column", "roll", "cell"), CELLS)
def test_each_cell_is_rolled_as_printed(column, roll, cell):
    """Mud gives -2 to reach the lowest rows, and a force that is all armor +3 for the highest."""
    strength, defense = map(int, column.split(":"))
    modifier = -2 if roll < 1 else 3 if roll > 6 else 0
    attacker = counter("division", strength, kind="armor" if modifier > 0 else "infantry")
    game = battle(attacker, division(defense), weather="mud" if modifier < 0 else "frost")
    game.give(attack("E4", "E5"), dice=[roll - modifier])
    (event,) = game.events("combat")
    assert (event.attack, event.defense, event.shift) == (strength, defense, 0)
    assert (event.column, event.roll + event.modifier, event.result) == (column, roll, cell)


def test_the_table_has_no_other_cells():
    table = shipped("lost-victories").scenario.combat_table
    assert (list(table.columns), sorted(table.rows)) == (list(COLUMNS), list(ROLLS))


@pytest.mark.parametrize(
    ("strength", "column"), [(4, "1:3"), (11, "1:2"), (17, "1:1"), (18, "3:2"), (35, "2:1")]
)
def test_odds_round_down(strength, column):
    assert odds(battle(division(strength), division(12))).column == column


def test_odds_above_nine_to_one_read_as_nine_to_one():
    assert odds(battle(division(30), division(1))).column == "9:1"


def test_an_attack_below_one_to_three_is_refused():
    game = battle(RIFLES, division(13))
    assert game.refusal(attack("E4", "E5")).rule == "5.2"
    assert game.actors() == set()


def test_a_roll_beyond_the_table_reads_as_its_nearest_row():
    high = battle(PANZER, division(12))
    high.give(attack("E4", "E5"), dice=[6])
    low = battle(division(16), RIFLES, weather="mud", ground={"terrain": {"rough": ["E5"]}})
    low.give(attack("E4", "E5"), dice=[1])
    read = [
        (x.roll + x.modifier, x.result) for x in (*high.events("combat"), *low.events("combat"))
    ]
    assert read == [(9, "DR**"), (-2, "EX")]
