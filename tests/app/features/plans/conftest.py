import pytest

from tests.clients import END_PHASE


@pytest.fixture
def moving(axis, game):
    """The game in the Axis's first movement phase."""
    assert axis.give(game, END_PHASE)["phase"] == "movement"
    return game
