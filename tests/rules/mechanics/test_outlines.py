"""Sequences that are worked out for a player: a push and advance, arrivals, a march and a swap."""

import pytest

from rules.core.refusal import Refusal
from rules.core.standing import StandingOrders
from rules.core.units import Status
from rules.mechanics.outlines import Aftermath, Arrival, March
from rules.mechanics.sequences import Trial
from rules.mechanics.swaps import swap
from tests.rules.dispersal.positions import BARE, army, corps, position
from tests.rules.dispersal.strategic.positions import moscow
from tests.rules.europa import positions as europa
from tests.rules.fire import positions as fire
from tests.rules.positions import PASS, ScriptedGame, attack, move, place
from tests.shipped import shipped

R1_AT_3_TO_1, R2_AT_3_TO_1 = 3, 4


def beaten(face=R2_AT_3_TO_1, **setting):
    """Three corps of Moscow have attacked C5 at 3:1."""
    axis = {"C4": [corps(2), corps(3)], "B5": corps(1)}
    game = moscow("axis combat", axis=axis, soviet={"C5": corps(2), "H11": army(3)}, **setting)
    game.give(attack("C4 B5", "C5"), dice=[face])
    return game


def wished(game, wishes):
    return {x.replace("_", "-"): y and game.board.find(y) for x, y in wishes.items()}


def follow(game, outline):
    for _, order, _ in outline.trial.tried:
        game.give(order)


def settle(game, **wishes):
    follow(game, Aftermath(game.game).outline(wished(game, wishes)))


def places(game, names):
    return [game.where(name) for name in names.split()]


def test_the_defender_is_pushed_all_the_way_and_the_strongest_fill_its_hex():
    game = beaten()
    settle(game)
    assert game.where("c5") in game.within("C5", 2) - game.within("C5", 1)
    assert places(game, "c4 c4-2 b5") == ["C5", "C5", "B5"]
    assert game.waiting_for == ("axis", "combat")


def test_wishes_come_first_and_the_rest_is_filled_in():
    game = beaten()
    settle(game, c5="C6", b5="C5", c4_2=None)
    assert places(game, "c5 b5 c4 c4-2") == ["C6", "C5", "C5", "C4"]


def test_a_defender_that_is_left_alone_leaves_nothing_to_advance_into():
    game = beaten()
    assert [x.order for x in Aftermath(game.game).outline({"c5": None}).trial.tried] == [PASS]


def test_a_compulsory_advance_is_made_even_if_all_are_wished_to_stay():
    game = beaten()
    settle(game, c4=None, c4_2=None, b5=None)
    assert places(game, "c4 c4-2 b5") == ["C4", "C5", "B5"]


def test_the_choices_include_a_flank_that_opens_once_others_have_advanced():
    game = beaten()
    hexes, may_stay = Aftermath(game.game).choices({}, "b5")
    assert (game.board.labels(hexes), may_stay) == (["B6", "C4", "C5"], True)
    settle(game, b5="B6")
    assert game.where("b5") == "B6"


def test_an_advance_that_is_optional_does_not_empty_an_objective():
    game = position(BARE, "axis prepared_attacks", axis={"G9": corps(10)}, soviet={"G8": corps(1)})
    game.give(attack("G9", "G8"), dice=[6])
    assert game.waiting_for == ("axis", "advance")
    settle(game)
    assert game.where("g9") == "G9"


def test_the_other_families_advance_into_the_emptied_hex():
    large = europa.fight("DE", [europa.PANZER, europa.RIFLES], [europa.brigade(1)])
    settle(large)
    assert places(large, "e4 e4-2") == ["E5", "E5"]

    foes = {"E5": fire.regiment(1), "I1": fire.regiment()}
    small = fire.position(soviet={"E4": fire.tanks(40)}, axis=foes)
    small.game = small.game.apply(
        small.state.active, attack("e4", "E5"), lambda: 1, small.standing.get
    ).game
    assert small.game.step.id == "advance"
    settle(small)
    assert small.where("e4") == "E5"


@pytest.mark.parametrize(
    ("answer", "is_whole"), [("never", True), ("always", True), ("ask", False)]
)
def test_a_sequence_stops_where_the_defender_must_be_asked(answer, is_whole):
    game = beaten(R1_AT_3_TO_1)
    trial = Aftermath(game.game).outline({}).trial
    orders = StandingOrders(defaults={"pull_back": answer})
    outcomes = trial.carried_out(pytest.fail, lambda _: orders)
    assert not trial.undoable
    assert len(outcomes) == (len(trial.tried) if is_whole else 1)
    assert outcomes[-1].game.step.id == ("combat" if is_whole else "pull_back")


def test_a_sequence_rolls_no_die():
    game = moscow("axis combat", axis={"C4": corps(4)}, soviet={"C5": corps(2)})
    with pytest.raises(Refusal, match="leads to a die roll"):
        Trial.of(game.game, [attack("c4", "C5")])


def test_all_that_are_due_are_placed_within_the_limits_and_nothing_is_bought():
    due = "su-1-shock su-10-army su-20-army"
    forces = {"soviet": {"H11": army(3)}, "axis": {"H5": corps(3)}}
    game = moscow("soviet replacements", eliminated="su-3-army", **forces)
    for unit in game.game.position.units(due.split()):
        game.put(unit.off_map(Status.WAITING, 1))
    first_open = game.destinations("su-1-shock")
    follow(game, Arrival(game.game).outline({}))
    hexes = places(game, due)
    assert {*hexes} <= first_open
    assert len({*hexes, "H11"}) == 4, "a hex holds only one army"
    assert {game.unit(x)["status"] for x in due.split()} == {"active"}
    assert not {*hexes} & game.within("H5", 1)
    assert game.where("su-3-army") == "eliminated"


def test_marching_stacks_keep_together_and_close_up_on_their_goal():
    axis = {"C2": [corps(2), corps(2, movement=2)], "C5": [corps(2), corps(2)], "C6": army(4)}
    game = position(BARE, "axis movement", axis=axis)
    follow(game, March(game.game, game.ids("C2 C5 C6"), game.board.find("C7")).outline({}))
    assert places(game, "c6 c5 c5-2 c2 c2-2") == ["C7", "C6", "C6", "C4", "C4"]


def test_a_unit_that_has_moved_cannot_join_a_march():
    game = position(BARE, "axis movement", axis={"C2": corps(2)})
    game.give(move("C2", "C3"))
    with pytest.raises(Refusal, match="Unit C2 has no move to make"):
        March(game.game, ["c2"], game.board.find("C7"))


def test_stacks_that_cannot_move_whole_swap_a_unit_at_a_time():
    game = moscow("axis movement", axis={"C2": army(4), "C3": [corps(2), corps(2)]})
    assert game.refusal(move("C2", "C3")).rule == game.refusal(move("C3", "C2")).rule == "3.1"
    follow(game, swap(game.game, game.ids("C2 C3")))
    assert places(game, "c2 c3 c3-2") == ["C3", "C2", "C2"]


def test_full_stacks_swap_by_a_third_hex_where_a_unit_may_go_twice():
    game = ScriptedGame(shipped("barbarossa-free")).start()
    game.give(game.offers()[0])
    game.skip_to("soviet", "deploy_ussr")
    north, south = game.ids("I4"), game.ids("M4")
    assert game.refusal(place(north[0], "M4")).rule == "3.1"
    follow(game, swap(game.game, [*north, *south]))
    assert (game.ids("I4"), game.ids("M4")) == (south, north)


@pytest.mark.parametrize(
    ("hexes", "rule", "words"),
    [("C2 C3", "3.1", "cannot swap"), ("C2 C10", "4.2", "needs 8"), ("C2", "4.1", "two hexes")],
)
def test_a_swap_that_the_rules_forbid_says_why(hexes, rule, words):
    pair = [corps(2), corps(2)]
    game = moscow("axis movement", axis={"C2": pair, "C3": pair, "C10": corps(2)})
    with pytest.raises(Refusal, match=words) as refused:
        swap(game.game, game.ids(hexes))
    assert refused.value.rule == rule
