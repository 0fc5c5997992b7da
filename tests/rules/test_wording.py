"""Questions, refusals and the log say what a player needs, and nothing that is not so."""

import pytest

from rules.core.saving import load, save
from rules.dispersal.barbarossa.orders import Invade
from tests.rules.dispersal.positions import BARE, bomb, corps, position
from tests.rules.europa import positions as europa
from tests.rules.positions import END_PHASE, ScriptedGame, attack, move
from tests.shipped import shipped

PANZER, RIFLES = europa.PANZER, europa.RIFLES


def assault(orders, at="soviet prepared_attacks", **rest):
    """At 1:1, where 3 is S."""
    forces = {"axis": {"E4": corps(4)}, "soviet": {"E5": corps(4)}}
    return position(BARE, at, **forces, air="ge-4-air su-8-air", axis_orders=orders, **rest)


def prompt_on_returning(game):
    """A player is asked days later, by a server that has only the saved state."""
    loaded = load(game.game.ruleset, game.game.scenario, save(game.game))
    return loaded.step.prompt(loaded.position)


@pytest.mark.parametrize(
    ("at", "changes"),
    [
        ("soviet prepared_attacks", "R1 becomes D, R2 becomes DE, DE becomes BR."),
        ("soviet operational_attacks", "R1 becomes D, R2 becomes DE."),
    ],
)
def test_the_question_of_standing_gives_the_odds_and_what_would_change(at, changes):
    game = assault({"no_retreat": "ask"}, at)
    game.give(attack("E5", "E4"))
    assert "E4 is attacked by Unit E5, 4 against 4, at 1:1." in prompt_on_returning(game)
    assert f"If so, {changes}" in prompt_on_returning(game)


@pytest.mark.parametrize("question", ["pull_back", "exchange"])
def test_a_defender_who_is_asked_after_the_roll_is_told_the_attackers_and_the_result(question):
    game = assault({question: "ask"}, soviet_no_retreat=question == "exchange")
    game.give(attack("E5", "E4"), dice=[3])
    assert game.state.active == "axis"
    told = "Unit E5 attacked E4. The result is S: the defenders are Spent."
    assert prompt_on_returning(game).startswith(told)


@pytest.mark.parametrize(("cell", "question"), [("DH", "losses"), ("DR", "fall_back")])
def test_so_is_one_who_must_choose_losses_or_a_retreat(cell, question):
    game = europa.fight(cell, [PANZER, PANZER], [RIFLES, RIFLES], standing={question: "ask"})
    assert game.state.active == "soviet"
    told = f"Unit E4 and Unit E4-2 attacked E5. The result is {cell}: the defenders"
    assert prompt_on_returning(game).startswith(told)


@pytest.mark.parametrize(
    ("dice", "fate"),
    [
        ([1, 2], "{interceptor} is itself knocked out, and {flier} flies on."),
        ([2, 2], "a miss, and {flier} flies on."),
        ([3], "{flier} is turned back."),
        ([6], "{flier} is knocked out."),
    ],
)
def test_an_interception_names_the_unit_that_suffers(dice, fate):
    game = assault({"intercept": "always"}, "soviet air")
    names = {"interceptor": game.unit("ge-4-air")["name"], "flier": game.unit("su-8-air")["name"]}
    game.give(bomb("su-8-air", "E4"), dice=dice)
    assert game.events("interception")[0].text.endswith(fate.format(**names))


@pytest.mark.parametrize("step", ["movement", "exploitation"])
@pytest.mark.parametrize(
    ("start", "defence", "cause"),
    [
        ("E4", 8, "12 against 8 is below the 2:1 that an overrun needs"),
        ("E2", 1, "To overrun it, move next to it first"),
        ("E4", 1, "only an overrun enters it"),
    ],
)
def test_a_move_into_the_enemy_says_what_an_overrun_needs(step, start, defence, cause):
    game = europa.position(step, axis={start: PANZER}, soviet={"E5": europa.division(defence)})
    assert cause in str(game.refusal(move(start, "E5")))


def test_a_turn_before_the_first_is_not_called_turn_0():
    game = ScriptedGame(shipped("barbarossa-historical")).start()
    game.give(Invade(turn=0))
    outcome = game.game.apply(game.state.active, END_PHASE, lambda: 1, game.standing.get)
    (began,) = (event for event in outcome.events if event.type == "turn")
    assert began.text.startswith("Early turn, May 1941")
