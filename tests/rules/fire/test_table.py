"""Rule 5.6."""

from itertools import pairwise

import pytest

from rules.fire.table import Effect
from tests.shipped import shipped

TABLE = shipped("korsun").scenario.fire_table


def test_the_published_columns_and_cell():
    assert [TABLE.column(strength) for strength in (5, 7, 8, 11)] == ["5-7", "5-7", "8-11", "8-11"]
    assert TABLE.cell("5-7", 2) == "1"


@pytest.mark.parametrize(
    ("strength", "shift", "column"),
    [(11, -1, "5-7"), (5, 1, "8-11"), (3, -4, "1-2"), (99, 1, "38+"), (99, -1, "30-37")],
)
def test_shifts_move_by_columns_and_stop_at_the_ends(strength, shift, column):
    assert TABLE.column(strength, shift) == column


def test_more_strength_and_a_lower_roll_are_never_worse():
    rows = [[Effect.of(cell) for cell in TABLE.rows[roll]] for roll in range(6, 0, -1)]
    for line in (*rows, *zip(*rows, strict=True)):
        for worse, better in pairwise(line):
            assert better.option >= worse.option
            assert better.mandatory >= worse.mandatory
