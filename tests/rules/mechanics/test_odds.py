from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from rules.mechanics.odds import OddsTable
from tests.rules.properties import SEEDED

RATIOS = {"1:3": Fraction(1, 3), "1:1": 1, "3:2": Fraction(3, 2), "2:1": 2, "5:1": 5}
COLUMNS = list(RATIOS)
TABLE = OddsTable[int](columns=COLUMNS, rows={roll: [roll] * 5 for roll in range(1, 7)})
FACTORS = st.integers(1, 40)


@SEEDED
@given(FACTORS, FACTORS)
def test_the_column_is_the_best_that_the_odds_reach(attack, defense):
    reached = [column for column, ratio in RATIOS.items() if ratio * defense <= attack]
    assert TABLE.allows(attack, defense) == bool(reached)
    if reached:
        assert TABLE.column(attack, defense) == reached[-1]


@SEEDED
@given(st.sampled_from(COLUMNS), st.integers(-6, 6))
def test_a_shift_moves_along_the_columns_and_stops_at_either_end(column, shift):
    attack, defense = map(int, column.split(":"))
    expected = sorted([0, COLUMNS.index(column) + shift, len(COLUMNS) - 1])[1]
    assert TABLE.column(attack, defense, shift) == COLUMNS[expected]


def test_no_defence_gives_the_best_column():
    assert TABLE.column(1, 0) == "5:1"


def test_a_roll_beyond_the_table_reads_as_its_nearest_row():
    assert [TABLE.cell("1:1", roll) for roll in (0, 1, 6, 7)] == [1, 1, 6, 6]
