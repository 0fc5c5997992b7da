"""Rules 5.4 and 5.5, and the preview that shows them."""

import pytest

from tests.rules.fire.positions import (
    FALL_BACK,
    MISS,
    STAND,
    brigade,
    division,
    panthers,
    panzers,
    position,
    regiment,
    river,
    strength,
    tanks,
)
from tests.rules.positions import attack


def assessed(game, stacks="E4"):
    return game.preview(attack(stacks, "E5")).assessment


def test_the_published_example():
    game = position(axis={"E5": [regiment(), panthers()]}, soviet={"E4": [tanks(10), brigade(3)]})
    game.give(attack("E4", "E5"), [MISS, 2, STAND])
    fire = game.events("fire")[-1]
    assert (fire.strength, fire.shift, fire.column, fire.result) == (11, -1, "5-7", "1")
    assert (strength(game, "e5"), strength(game, "e5-2")) == (3, 8)


@pytest.mark.parametrize(
    ("firers", "target", "expected"),
    [
        (division(7), [regiment(), regiment()], 7),
        (division(7), [regiment(), panzers()], 3),
        (division(7), regiment(kind="assault-gun"), 3),
        (division(7), regiment(kind="motorised"), 7),
        (tanks(10), panzers(), 10),
        (tanks(10), regiment(), 10),
        ([brigade(3), brigade(3)], panzers(), 3),
    ],
)
def test_only_other_units_firing_at_a_stack_with_armor_are_halved(firers, target, expected):
    assert assessed(position(axis={"E5": target}, soviet={"E4": firers})).strength == expected


def test_defensive_fire_is_halved_against_armor_too():
    game = position(axis={"E5": [regiment(5), panzers(6)]}, soviet={"E4": [brigade(), tanks()]})
    assert assessed(game).defensive_fire[0].strength == 2 + 6


def test_a_strength_halved_to_nothing_does_not_fire():
    game = position(axis={"E5": panzers()}, soviet={"E4": brigade(1)})
    assert assessed(game).chances == ()
    game.give(attack("E4", "E5"), [MISS])
    assert [fire.side for fire in game.events("fire")] == ["axis"]


@pytest.mark.parametrize(
    ("terrain", "shift"),
    [("clear", 0), ("village", -1), ("rough", -1), ("forest", -1), ("marsh", -1), ("city", -2)],
)
def test_terrain_shelters_the_defenders_and_never_the_attackers(terrain, shift):
    ground = {terrain: ["E4", "E5"]}
    game = position(side="axis", axis={"E4": regiment()}, soviet={"E5": tanks()}, terrain=ground)
    assert assessed(game).shift == shift + 1
    assert assessed(game).defensive_fire[0].shift == 0


@pytest.mark.parametrize(("weather", "shift"), [("snow", -1), ("mud", -2)])
def test_a_river_counts_only_if_every_attacker_crosses_it_and_double_in_mud(weather, shift):
    game = position(
        weather=weather,
        axis={"E5": regiment()},
        soviet={"E4": division(), "D5": division(), "E6": division()},
        rivers=river("E4/E5", "D5/E5"),
    )
    assert assessed(game, "E4 D5").shift == shift
    assert assessed(game, "E4 D5 E6").shift == 0
    assert {fire.shift for fire in assessed(game, "E4 D5").defensive_fire} == {1}


def test_the_river_counts_again_when_the_stack_on_the_near_bank_is_driven_off():
    soviet = {"E4": division(), "E6": division()}
    game = position(axis={"E5": regiment()}, soviet=soviet, rivers=river("E4/E5"))
    game.give(attack("E4 E6", "E5"), [6, 2, FALL_BACK, MISS])
    assert game.events("fire")[-1].shift == -1


@pytest.mark.parametrize(("armor", "shift"), [(panthers(), -1), (panzers(), 0)])
def test_heavy_armor_is_harder_to_hit_in_attack_and_in_defence(armor, shift):
    defending = position(axis={"E5": armor}, soviet={"E4": tanks()})
    attacking = position(side="axis", axis={"E4": armor}, soviet={"E5": tanks()})
    assert assessed(defending).shift == assessed(attacking).defensive_fire[0].shift == shift


def test_all_german_fire_and_no_soviet_fire_is_a_column_better():
    german = assessed(position(side="axis", axis={"E4": regiment(5)}, soviet={"E5": division(5)}))
    soviet = assessed(position(axis={"E5": regiment(5)}, soviet={"E4": division(5)}))
    assert (german.column, german.defensive_fire[0].column) == ("8-11", "5-7")
    assert (soviet.column, soviet.defensive_fire[0].column) == ("5-7", "8-11")


def test_shifts_add_up_and_the_preview_gives_each_reason():
    game = position(
        axis={"E5": panthers()},
        soviet={"E4": [tanks(10), tanks(10)]},
        terrain={"village": ["E5"]},
        rivers=river("E4/E5"),
    )
    assessment = assessed(game)
    assert (assessment.strength, assessment.shift, assessment.column) == (20, -3, "5-7")
    assert [factor.text for factor in assessment.factors if factor.rule == "5.5"] == [
        "Defensive fire · German fire superiority: 1 column right",
        "Village hex: 1 column left",
        "All fire crosses a river, in snow: 1 column left",
        "Heavy armor in the target: 1 column left",
    ]
    chances = [(chance.result, chance.rolls) for chance in assessment.chances]
    assert chances == [("2", (1,)), ("1", (2, 3)), ("-", (4, 5, 6))]


def test_the_preview_gives_the_defensive_fire_at_each_stack_that_may_draw_it():
    game = position(axis={"E5": regiment()}, soviet={"E4": division(), "E6": division()})
    assessment = assessed(game, "E4 E6")
    expected = [(fire.hex, fire.probability, fire.column) for fire in assessment.defensive_fire]
    assert assessment.summary == (
        "They fire first, on the 5-7 column. If unhurt, you fire 12, on the 12-16 column."
    )
    assert expected == [("E4", 0.5, "5-7"), ("E6", 0.5, "5-7")]
    assert [factor.text for factor in assessment.factors if factor.rule == "5.2"] == [
        "Defensive fire against your stack in E4 (50%) or E6 (50%), on the 5-7 column: "
        "2 (17%), 1 (33%), no effect (50%)"
    ]
