"""Recorded games give the same legal lists, previews, events and positions as when recorded."""

from pathlib import Path

import pytest

from tests.recordings import first_difference
from tests.shipped import DOCUMENTS

RECORDINGS = sorted((Path(__file__).parents[1] / "fixtures" / "recordings").glob("*.json.xz"))


@pytest.mark.parametrize("player", ["random", "computer"])
def test_every_scenario_has_a_recording(player):
    recorded = {path.name.split(f"-{player}-")[0] for path in RECORDINGS}
    assert recorded >= DOCUMENTS.keys()


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: path.name.split(".")[0])
def test_a_recorded_game_is_played_as_it_was(path):
    assert first_difference(path) is None
