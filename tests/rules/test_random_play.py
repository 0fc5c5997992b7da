import pytest

from tests.random_play import RandomPlay
from tests.shipped import DOCUMENTS


@pytest.mark.parametrize("ask", [False, True], ids=["standing orders", "ask me"])
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("scenario_id", DOCUMENTS)
def test_random_play_reaches_a_result_and_keeps_every_invariant(scenario_id, seed, ask):
    play = RandomPlay(scenario_id, seed, ask=ask)
    result = play.play_to_the_end()
    assert result.reason
    assert play.orders["attack"] > 0
