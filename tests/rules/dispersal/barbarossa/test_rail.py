"""Rules 9.7 and 9.9."""

import pytest

from rules.dispersal.barbarossa.orders import Express
from tests.rules.dispersal.positions import army, corps
from tests.rules.dispersal.strategic.positions import barbarossa
from tests.rules.positions import END_PHASE, move, place, rail


def trains(soviet=None, **rest):
    return barbarossa("soviet replacements", soviet={"J18": army(4), **(soviet or {})}, **rest)


def express(unit, to):
    return Express(units=[unit], to=to)


def credits(game):
    return int(game.view["tallies"]["Soviet rail credits"]["rows"][0][0])


def test_a_unit_goes_any_distance_once_and_is_dispersed():
    game = trains()
    game.give(rail("J18", "B7"))
    assert (game.marks("B7"), credits(game)) == ({"dispersed"}, 13)
    assert game.refusal(rail("B7", "B8")).rule == "9.7"


def test_a_dispersed_unit_takes_no_train():
    assert trains(dispersed="J18").refusal(rail("J18", "J17")).rule == "2.4"


def test_nor_does_a_spent_one_since_it_could_not_move():
    assert trains(spent="J18").refusal(rail("J18", "J17")).rule == "2.3"


def test_there_is_no_rail_movement_in_the_first_turn():
    game = trains(turn=1)
    assert (game.refusal(rail("J18", "J17")).rule, credits(game)) == ("9.7", 0)


def test_rail_line_is_ground_strictly_nearer_to_a_friend():
    game = trains(soviet_held="K17 P20", axis_held="K13")
    assert game.destinations("J18") & {"K14", "K15", "K16"} == {"K16"}


@pytest.mark.parametrize(
    ("enemy", "marks", "blocked"),
    [
        (corps(3), {}, True),
        (corps(3), {"dispersed": "K16"}, True),
        (corps(3, nation="italian"), {}, False),
    ],
)
def test_a_german_corps_blocks_the_empty_hexes_beside_it(enemy, marks, blocked):
    game = trains(axis={"K16": enemy}, **marks)
    assert ("K17" not in game.destinations("J18")) == blocked


def test_as_many_units_travel_as_the_soviets_have_victory_points():
    game = trains({"J19": army(4), "J20": army(4)}, soviet_held="P20 S16 K17")
    assert credits(game) == 2
    game.give(rail("J18", "K18"))
    game.give(rail("J19", "K19"))
    assert game.refusal(rail("J20", "K20")).rule == "9.7"
    game.skip_to("soviet", "replacements", turn=4)
    assert credits(game) == 2


def test_an_express_takes_five_credits_and_leaves_the_unit_free_to_move():
    game = trains({"J19": army(4), "J20": army(4)})
    game.give(express("J18", "J10"))
    game.give(express("J19", "J11"))
    assert (credits(game), game.refusal(express("J20", "J12")).rule) == (4, "9.9")
    assert game.refusal(rail("J10", "J9")).rule == "9.7"
    game.skip_to("soviet", "movement")
    game.give(move("J10", "J9"))
    assert game.where("j18") == "J9"


def test_a_unit_that_marched_to_its_express_is_not_dispersed_but_cannot_move_on():
    held = {"soviet_held": "K17 P20 G14 A9", "axis_held": "K13 I14 M13 L16"}
    game = trains({"K14": army(4)}, **held)
    game.give(express("K14", "P19"))
    assert [event.type for event in game.log[-2:]] == ["move", "rail"]
    assert game.marks("P19") == {"spent"}


def test_the_traveller_counts_among_the_friends_that_make_rail_line():
    game = barbarossa("soviet replacements", soviet={"K8": "su-24-army"}, axis={"K6": army(6)})
    assert game.refusal(express("K8", "K7")).rule == "9.7"
    game.give(express("K8", "G14"))
    assert (game.marks("G14"), game.events("move")) == (set(), [])


def test_a_unit_too_far_from_any_rail_line_stays():
    game = trains({"K9": army(4, movement=2)}, soviet_held="K17 P20", axis_held="K13 L10")
    assert game.refusal(rail("K9", "K17")).rule == "9.7"


@pytest.mark.parametrize(("order", "marks"), [(rail, {"dispersed"}), (express, set())])
def test_a_replacement_may_travel_and_an_express_readies_it(order, marks):
    game = trains(eliminated="su-29-army")
    game.give(place("su-29-army", "F19"))
    game.give(order("su-29-army", "J10"))
    assert game.marks("J10") == marks


def test_the_tally_keeps_the_credits_used_until_the_turn_ends():
    def tally():
        return game.view["tallies"]["Soviet rail credits"]["rows"][0]

    game = trains({"J17": army(4)}, axis={"K4": army(4)}, turn=2)
    game.give(rail("J18", "B7"))
    assert tally() == ["13", "1"]
    game.give(END_PHASE)
    assert game.state.turn == 2
    assert tally() == ["None until the next turn", "1"]
    game.skip_to("axis", "movement")
    assert tally() == ["14", "0"]
    game.skip_to("soviet", "replacements")
    assert tally() == ["14", "0"]


def test_the_prompt_offers_trains_only_when_they_run():
    assert "by rail" in trains().view["prompt"]
    first = trains(turn=1).view["prompt"]
    assert "by rail" not in first
    assert "No trains run in the first turn" in first
