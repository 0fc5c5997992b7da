"""Rules 2.3 and 2.4: how long a unit stays Spent or Dispersed."""

from tests.rules.dispersal.positions import BARE, division, position
from tests.rules.positions import attack, move


def skirmish(at):
    """At 1:1, where 2 is AD, 3 is S and 4 is D. The other units keep each side's turn open."""
    return position(
        BARE,
        at,
        axis={"E4": division(2), "K2": division(2)},
        soviet={"E5": division(2), "K9": division(2)},
    )


def test_a_unit_dispersed_in_its_own_turn_recovers_in_its_next_initial_phase():
    game = skirmish("axis prepared_attacks")
    game.give(attack("E4", "E5"), dice=[2])
    game.skip_to("soviet", "operational_attacks")
    assert "dispersed" in game.marks("E4")
    game.skip_to("axis", "prepared_attacks", turn=3)
    assert game.marks("E4") == set()


def test_a_soviet_unit_dispersed_by_the_enemy_loses_its_turn_and_then_recovers():
    game = skirmish("axis prepared_attacks")
    game.give(attack("E4", "E5"), dice=[4])
    game.skip_to("soviet", "movement")
    assert game.refusal(move("E5", "E6")).rule == "2.4"
    game.skip_to("axis", "prepared_attacks", turn=3)
    assert game.marks("E5") == set()


def test_an_axis_unit_dispersed_by_the_enemy_loses_its_turn_and_then_recovers():
    game = skirmish("soviet prepared_attacks")
    game.give(attack("E5", "E4"), dice=[4])
    game.skip_to("axis", "movement", turn=3)
    assert game.refusal(move("E4", "E3")).rule == "2.4"
    game.skip_to("soviet", "replacements")
    assert game.marks("E4") == set()


def test_units_are_spent_until_the_game_turn_ends():
    game = skirmish("axis prepared_attacks")
    game.give(attack("E4", "E5"), dice=[3])
    game.skip_to("axis", "movement")
    assert game.actors() == {"k2"}
    game.skip_to("soviet", "movement")
    assert game.actors() == {"k9"}
    game.skip_to("axis", "prepared_attacks", turn=3)
    assert game.marks("E4") == game.marks("E5") == set()
