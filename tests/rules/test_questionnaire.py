"""Rule 2.2: a question is offered only where the rules will put it."""

import pytest

from rules.core.questionnaire import Questionnaire
from rules.core.refusal import Refusal
from rules.core.standing import StandingOrders
from rules.core.units import Side
from tests.rules.dispersal.positions import BARE, corps, division, position
from tests.rules.dispersal.strategic.positions import HISTORICAL, barbarossa, moscow
from tests.rules.europa import positions as europa
from tests.rules.positions import attack
from tests.shipped import shipped

NONE = StandingOrders()


def form(game, side):
    return Questionnaire(game.game, Side(side))


def offered(questionnaire):
    return {question.id for question in questionnaire.questions}


def is_accepted(questionnaire, **orders):
    try:
        questionnaire.check(StandingOrders(**orders), NONE)
    except Refusal:
        return False
    return True


def idle(questionnaire, **orders):
    return {(x.unit, x.question) for x in questionnaire.idle(StandingOrders(**orders))}


def stalingrad(target, beside, **rest):
    forces = {"axis": {beside: corps(8)}, "soviet": {target: corps(4)}}
    return position(BARE, "axis prepared_attacks", **forces, **rest)


def counterattack(nation, **rest):
    forces = {"soviet": {"J10": corps(8)}, "axis": {"J9": corps(4, nation=nation)}}
    return barbarossa("soviet prepared_attacks", **forces, **rest)


ASK = {"no_retreat": "ask"}


@pytest.mark.parametrize(
    ("game", "attackers", "target", "applies"),
    [
        (stalingrad("G9", "G8", soviet_orders=ASK), "G8", "G9", True),
        (stalingrad("E5", "E4", soviet_orders=ASK), "E4", "E5", False),
        (counterattack("german", axis_orders=ASK), "J10", "J9", True),
        (counterattack("romanian", axis_orders=ASK), "J10", "J9", False),
    ],
    ids=["in Stalingrad", "on the steppe", "German", "Romanian"],
)
def test_a_unit_may_answer_exactly_if_it_would_be_asked(game, attackers, target, applies):
    defender = form(game, game.state.active.enemy)
    assert is_accepted(defender, units={target.lower(): ASK}) == applies
    game.give(attack(attackers, target), dice=[] if applies else [6])
    assert (game.waiting_for[1] == "no_retreat") == applies


@pytest.mark.parametrize("scenario", ["moscow", "barbarossa-historical"])
def test_a_side_that_decides_by_decree_is_told_so(scenario):
    soviet = Questionnaire(shipped(scenario), Side.SOVIET)
    assert "no_retreat" not in offered(soviet)
    assert ["replacement phase" in note for note in soviet.notes] == [True]
    with pytest.raises(Refusal, match="replacement phase"):
        soviet.check(StandingOrders(defaults={"no_retreat": "always"}), NONE)


def test_the_side_is_told_which_nations_never_stand():
    axis = Questionnaire(shipped("barbarossa-historical"), Side.AXIS)
    assert "Romanian units never stand" in axis.scope("no_retreat").note


def test_the_siberian_number_is_asked_only_while_the_gamble_is_possible():
    early = moscow("axis movement")
    late = moscow("axis movement", turn=early.game.scenario.siberians_safe_from_turn)
    assert "siberian_number" in offered(form(early, "axis"))
    without = barbarossa("axis movement", {**HISTORICAL, "chosen": {"siberian_gamble": False}})
    for game in (late, without):
        assert "siberian_number" not in offered(form(game, "axis"))
        assert not is_accepted(form(game, "axis"), defaults={"siberian_number": "3"})


def test_a_unit_that_has_left_the_game_takes_no_orders():
    soviet = form(stalingrad("E5", "E4"), "soviet")
    assert is_accepted(soviet, units={"e5": {"pull_back": "always"}})
    assert not is_accepted(soviet, units={"su-62-army": {"pull_back": "always"}})


def test_a_headquarters_chooses_no_losses_but_does_retreat():
    game = europa.position(soviet={"E4": [europa.TANK_CORPS, europa.HEADQUARTERS]})
    assert is_accepted(form(game, "soviet"), units={"e4": {"losses": "foot"}})
    assert not is_accepted(form(game, "soviet"), units={"e4-2": {"losses": "foot"}})
    assert is_accepted(form(game, "soviet"), units={"e4-2": {"fall_back": "ask"}})


def test_an_answer_that_was_kept_may_stay_but_not_change():
    soviet = form(stalingrad("E5", "E4"), "soviet")
    kept = StandingOrders(units={"e5": {"no_retreat": "always"}})
    soviet.check(kept, kept)
    assert idle(soviet, units=kept.units) == {("e5", "no_retreat")}
    with pytest.raises(Refusal, match="is not in"):
        soviet.check(StandingOrders(units={"e5": ASK}), kept)


def test_a_direction_has_no_effect_on_a_unit_that_stays_put():
    soviet, toward = form(stalingrad("E5", "E4"), "soviet"), {"pull_back_toward": "E9"}
    assert idle(soviet, units={"e5": toward}) == {("e5", "pull_back_toward")}
    assert idle(soviet, defaults=toward) == {(None, "pull_back_toward")}
    assert not idle(soviet, defaults={"pull_back": "always"}, units={"e5": toward})
    assert not idle(soviet, defaults=toward, units={"e5": {"pull_back": "always"}})


def test_an_answer_has_no_effect_while_a_stronger_unit_decides_for_the_stack():
    game = position(BARE, "axis movement", axis={"E4": [division(1), corps(3)]})
    units = {"e4": {"no_retreat": "always"}, "e4-2": {"no_retreat": "never"}}
    assert idle(form(game, "axis"), units=units) == {("e4", "no_retreat")}
