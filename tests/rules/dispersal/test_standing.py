"""Rule 2.2: standing orders answer for the side that is not on turn, and stay secret."""

import pytest

from rules.core.refusal import Refusal
from rules.core.standing import StandingOrders
from rules.core.units import Side
from tests.rules.dispersal.positions import BARE, NO_RETREAT, bomb, corps, division, position
from tests.rules.positions import END_PHASE, PASS, attack, move, retreat

EAGER = {"no_retreat": "always", "pull_back": "always", "exchange": "always", "intercept": "always"}
ASK_ME = dict.fromkeys(EAGER, "ask")


def assault(orders=None, at="soviet prepared_attacks"):
    """At 1:1, where 6 is R2 and 3 is S."""
    return position(
        BARE,
        at,
        axis={"E4": [division(1), corps(3)]},
        soviet={"E5": corps(4), "K9": division(1)},
        air="ge-4-air su-8-air",
        axis_orders=orders,
    )


@pytest.mark.parametrize(
    ("side_answer", "own_answers", "outcome"),
    [
        (None, {}, "R2"),
        ("always", {}, "DE"),
        ("always", {"e4": "never"}, "R2"),
        ("never", {"e4": "always"}, "DE"),
        ("always", {"e4": "always", "e4-2": "never"}, "R2"),
        ("never", {"e4": "never", "e4-2": "always"}, "DE"),
    ],
)
def test_the_strongest_defender_with_its_own_answer_decides(side_answer, own_answers, outcome):
    orders = StandingOrders(
        defaults={"no_retreat": side_answer} if side_answer else {},
        units={unit: {"no_retreat": answer} for unit, answer in own_answers.items()},
    )
    game = assault(orders)
    game.give(attack("E5", "E4"), dice=[6])
    assert game.events("combat")[0].outcome == outcome


@pytest.mark.parametrize(("answer", "outcome"), [(NO_RETREAT, "DE"), (PASS, "R2")])
def test_ask_me_makes_the_game_wait_before_the_roll(answer, outcome):
    game = assault({"no_retreat": "ask"})
    game.give(attack("E5", "E4"))
    assert game.waiting_for == ("axis", "no_retreat")
    assert game.offers() == [PASS, NO_RETREAT]
    assert game.refusal(END_PHASE, side=Side.SOVIET).rule == "2.1"
    game.give(answer, dice=[6])
    assert game.events("combat")[0].outcome == outcome
    assert game.state.active == "soviet"


def test_each_unit_pulls_back_by_its_own_answer():
    game = assault(
        StandingOrders(
            defaults=ASK_ME | {"no_retreat": "never"}, units={"e4": {"pull_back": "never"}}
        )
    )
    game.give(attack("E5", "E4"), dice=[3])
    assert game.waiting_for == ("axis", "pull_back")
    assert game.actors() == {"e4-2"}
    assert game.refusal(retreat("e4", "E3")).rule == "6.7"


@pytest.mark.parametrize("secrets", [EAGER, ASK_ME], ids=["eager", "ask me"])
@pytest.mark.parametrize("at", ["soviet air", "soviet prepared_attacks"])
def test_the_enemys_secrets_change_nothing_that_a_player_can_see(at, secrets):
    def everything_visible(game):
        orders = [order for unit in [None, *sorted(game.actors())] for order in game.offers(unit)]
        return game.view, orders, [game.preview(order) for order in orders]

    assert everything_visible(assault(secrets, at)) == everything_visible(assault(None, at))


def test_an_order_that_consulted_the_enemy_cannot_be_undone_even_without_a_roll():
    game = assault(ASK_ME, "soviet air")
    assert not game.preview(bomb("su-8-air", "E4")).undoable
    assert not game.give(bomb("su-8-air", "E4")).undoable


def test_orders_can_be_undone_until_the_turn_is_handed_over():
    game = assault(at="soviet movement")
    assert game.give(move("K9", "K8")).undoable
    assert game.give(END_PHASE).undoable
    assert not game.give(END_PHASE).undoable
    assert game.state.active == "axis"


@pytest.mark.parametrize(
    ("orders", "rule", "cause"),
    [
        ({"defaults": {"surrender": "never"}}, "2.2", "'surrender' is no standing order"),
        ({"defaults": {"exchange": "maybe"}}, "2.2", "'maybe' is no answer to 'exchange'"),
        ({"defaults": {"pull_back_toward": "Z9"}}, "1.1", "no hex Z9"),
        ({"units": {"e4": {"intercept": "always"}}}, "2.2", "'intercept' is no standing order"),
        ({"units": {"ge-4-air": {"pull_back": "never"}}}, "2.2", "use intercept"),
        ({"units": {"e5": {"pull_back": "never"}}}, "1.2", "not one of your units"),
        ({"units": {"nobody": {}}}, "1.2", "no unit nobody"),
    ],
)
def test_bad_answers_are_refused(orders, rule, cause):
    game = assault().game
    with pytest.raises(Refusal, match=cause) as refused:
        StandingOrders(**orders).check(game.position, Side.AXIS, game.ruleset.questions[Side.AXIS])
    assert refused.value.rule == rule
