"""Rules 2.1 to 2.4."""

import pytest

from tests.rules.fire.positions import MISS, division, position, regiment
from tests.rules.positions import END_PHASE, attack, move


def test_the_soviets_play_first_then_the_axis_and_then_the_weather_is_announced():
    game = position(axis={"I1": regiment()}, soviet={"A1": division()})
    assert game.refusal(move("I1", "I2"), side="axis").rule == "2.1"
    game.give(END_PHASE)
    assert (game.state.turn, game.waiting_for) == (2, ("axis", "operations"))
    game.give(END_PHASE, [1])
    assert (game.state.turn, game.waiting_for) == (3, ("soviet", "operations"))
    assert game.events("turn")[0].text == "Turn 3, 29 January 1944: Snow (rolled 1)"


@pytest.mark.parametrize(("turn", "muddy"), [(3, 1), (4, 1), (5, 5), (10, 4), (12, 1)])
def test_the_weather_is_rolled_and_leans_to_what_it_was(turn, muddy):
    weather = []
    for roll in range(1, 7):
        game = position(
            side="axis", turn=turn - 1, axis={"I1": regiment()}, soviet={"A1": division()}
        )
        game.give(END_PHASE, [roll])
        weather.append(game.view["weather"])
    assert weather == ["snow"] * (6 - muddy) + ["mud"] * muddy


def test_the_breakthrough_is_always_made_in_snow():
    game = position(side="axis", turn=1, axis={"I1": regiment()}, soviet={"A1": division()})
    game.give(END_PHASE)
    assert game.view["weather"] == "snow"


@pytest.mark.parametrize(("side", "enemy"), [("axis", "soviet"), ("soviet", "axis")])
def test_the_west_front_neither_moves_nor_attacks_until_turn_2(side, enemy):
    forces = {
        side: {"E4": regiment(front="west"), "E6": regiment(front="east")},
        enemy: {"E5": regiment()},
    }
    first = position(side=side, turn=1, **forces)
    assert first.actors() == {"e6"}
    assert "held" in first.marks("E4")
    assert first.refusal(move("E4", "E3")).rule == "2.4"
    assert first.refusal(attack("E4 E6", "E5")).rule == "2.4"
    second = position(side=side, turn=2, **forces)
    assert second.destinations("E4") >= {"E3", "E5"}
    assert "held" not in second.marks("E4")


@pytest.mark.parametrize(("turn", "firers"), [(1, ["soviet"]), (2, ["axis", "soviet"])])
def test_the_west_front_has_no_defensive_fire_until_turn_2(turn, firers):
    game = position(turn=turn, axis={"E5": regiment(front="west")}, soviet={"E4": division()})
    game.give(attack("E4", "E5"), [MISS] * len(firers))
    assert [fire.side for fire in game.events("fire")] == firers
