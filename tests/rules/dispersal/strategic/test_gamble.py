"""Rule 9.3: the Axis's number, and the roll."""

import pytest

from rules.core.refusal import Refusal
from rules.core.standing import StandingOrders
from rules.core.units import Side
from rules.dispersal.barbarossa.orders import Muster
from rules.dispersal.strategic.gamble import PickNumber
from tests.rules.dispersal.positions import army, disband
from tests.rules.dispersal.strategic.positions import GAMBLE, barbarossa, moscow
from tests.rules.positions import END_PHASE, place

pytestmark = pytest.mark.parametrize("game_at", [moscow, barbarossa])


def called(game_at, number):
    """On turn 2, with the order that would bring the first Siberians in."""
    if game_at is moscow:
        reserve, entry = {"waiting": "su-1-shock"}, place("su-1-shock", "H12")
    else:
        reserve, entry = {"eliminated": "su-29-army"}, Muster(units=["su-29-army"], to="H12")
    orders = {"siberian_number": number} if number else {}
    game = game_at(
        "soviet replacements", turn=2, soviet={"H11": army(3)}, axis_orders=orders, **reserve
    )
    game.give(GAMBLE)
    return game, entry


def gambling(game_at, number):
    game, entry = called(game_at, number)
    game.give(entry)
    return game


def test_no_die_is_rolled_before_the_turn_in_which_a_siberian_enters(game_at):
    game, entry = called(game_at, "4")
    assert not any("die" in warning for warning in game.preview(END_PHASE).warnings)
    game.give(END_PHASE, dice=[])
    game.skip_to("soviet", "replacements", turn=3)
    game.give(entry)
    assert "The Siberian die is rolled now (rule 9.3)." in game.preview(END_PHASE).warnings
    game.give(END_PHASE, dice=[4])
    assert game.state.result.winner == "axis"


def test_disbanding_the_siberians_does_not_stop_the_die(game_at):
    game = gambling(game_at, "4")
    game.give(disband("H12"))
    game.give(END_PHASE, dice=[1])
    game.skip_to("soviet", "replacements", turn=3)
    game.give(END_PHASE, dice=[1])
    assert len(game.events("siberian_roll")) == 2


def test_the_axis_wins_if_its_number_is_rolled(game_at):
    game = gambling(game_at, "4")
    game.give(END_PHASE, dice=[4])
    assert game.state.result.winner == "axis"
    assert game.events("game_over")[0].rule == "9.3"


def test_any_other_roll_lets_the_turn_go_on(game_at):
    game = gambling(game_at, "4")
    game.give(END_PHASE, dice=[5])
    assert game.waiting_for[0] == "soviet"
    assert [(x.roll, x.number) for x in game.events("siberian_roll")] == [(5, 4)]


def test_nothing_shows_the_number_before_the_roll(game_at):
    one, other = gambling(game_at, "1"), gambling(game_at, "6")
    assert (one.view, one.log) == (other.view, other.log)
    assert one.preview(END_PHASE) == other.preview(END_PHASE)
    assert not one.preview(END_PHASE).undoable


@pytest.mark.parametrize(("dice", "lost"), [([2, 2], True), ([2, 3], False)])
def test_a_first_die_chooses_for_an_axis_without_a_number(game_at, dice, lost):
    game = gambling(game_at, None)
    game.give(END_PHASE, dice=dice)
    assert (game.state.result is not None) == lost


def test_ask_me_waits_for_the_axis_to_pick(game_at):
    game = gambling(game_at, "ask")
    game.give(END_PHASE)
    assert game.waiting_for == ("axis", "siberian_roll")
    assert [order.number for order in game.offers()] == [1, 2, 3, 4, 5, 6]
    game.give(PickNumber(number=3), dice=[1])
    assert game.waiting_for[0] == "soviet"


def test_the_gamble_is_taken_once(game_at):
    game = gambling(game_at, "4")
    assert GAMBLE not in game.offers()
    assert game.refusal(GAMBLE).rule == "9.3"


def test_the_number_is_chosen_for_the_side_and_not_for_a_unit(game_at):
    game, answer = gambling(game_at, None).game, {"siberian_number": "4"}
    terms = game.position, Side.AXIS, game.ruleset.questions[Side.AXIS]
    StandingOrders(defaults=answer).check(*terms)
    with pytest.raises(Refusal, match="answered for the whole side, not for 4th Army"):
        StandingOrders(units={"ge-4-army": answer}).check(*terms)
