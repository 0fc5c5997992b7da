"""Rule 12.3."""

import pytest

from tests.rules.europa.positions import CAVALRY, RIFLES, position
from tests.rules.positions import move


@pytest.mark.parametrize("side", ["axis", "soviet"])
def test_cavalry_exploits_with_half_its_allowance_and_infantry_not_at_all(side):
    game = position(side=side, **{side: {"E10": [CAVALRY, RIFLES]}})
    assert game.destinations("e10") == game.within("E10", 8)
    game.skip_to(side, "exploitation")
    assert game.destinations("e10") == game.accepted(move, "e10") == game.within("E10", 4)
    assert game.refusal(move("e10-2", "E11")).rule == "4.5"


def test_cavalry_that_lacks_supply_is_halved_twice():
    game = position("exploitation", axis={"E10": CAVALRY}, marks={"E10": "unsupplied_2"})
    assert game.destinations("e10") == game.within("E10", 2)


def test_without_the_rule_cavalry_does_not_exploit():
    game = position("exploitation", side="soviet", soviet={"E10": CAVALRY}, special_rules={})
    assert game.state.active == "axis"
