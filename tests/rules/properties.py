"""What the property tests share: the same few examples on every run, and a small board."""

from hypothesis import settings
from hypothesis import strategies as st

from rules.core.board import Board
from rules.core.hexes import Grid
from rules.eastern_front import Map

SEEDED = settings(derandomize=True, database=None, max_examples=60, deadline=None)
BOARD = Board(Map(grid=Grid(rows=7, columns=7, hex_km=24)))
HEXES = st.sampled_from(sorted(BOARD.hexes))
