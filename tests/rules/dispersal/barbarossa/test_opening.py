"""Section 11 and rule 3.4, from the real deployment."""

import pytest

from rules.dispersal.barbarossa.orders import Invade
from tests.rules.dispersal.positions import army, corps
from tests.rules.dispersal.strategic.positions import (
    FREE,
    HISTORICAL,
    barbarossa,
    cleared,
    odds,
    points,
)
from tests.rules.positions import END_PHASE, ScriptedGame, attack, move, place, retreat
from tests.shipped import shipped

MAY, JUNE = Invade(turn=0), Invade(turn=1)


def opened(scenario="historical", month=JUNE):
    game = ScriptedGame(shipped(f"barbarossa-{scenario}")).start()
    game.give(month)
    return game


@pytest.mark.parametrize("scenario", ["historical", "free"])
def test_the_axis_first_chooses_may_or_june(scenario):
    game = ScriptedGame(shipped(f"barbarossa-{scenario}")).start()
    assert (game.state.active, game.offers()) == ("axis", [MAY, JUNE])
    assert game.refusal(Invade(turn=2)).rule == "11.1"
    assert points(game) == {"Soviet armor": 15}


def test_historically_only_the_corps_are_placed_and_on_the_axis_side():
    game = opened()
    game.give(place("ge-56-pz-corps", "O1"))
    assert game.where("ge-56-pz-corps") == "O1"
    for unit, hex in ("ge-4-army", "K1"), ("ge-40-pz-corps", "K1"), ("ge-1-corps", "J5"):
        assert game.refusal(place(unit, hex)).rule == "11.2"
    assert game.refusal(place("ge-1-corps", "K2")).rule == "3.1"
    assert game.refusal(place("su-3-army", "J5")).rule == "1.2"


def test_historically_romania_takes_two_german_infantry_corps():
    game = opened()
    assert game.refusal(place("ge-1-corps", "T6")).rule == "11.2"
    game.give(place("ge-30-corps", "K1"))
    assert game.refusal(place("ge-56-pz-corps", "T6")).rule == "11.2"
    assert game.refusal(place("hu-mobile", "T6")).rule == "3.4"
    game.give(place("ge-1-corps", "T6"))
    game.give(place("it-csir", "T6"))


def test_a_unit_is_placed_at_most_twice():
    game = opened()
    game.give(place("ge-1-corps", "K1"))
    game.give(place("ge-1-corps", "L1"))
    assert "ge-1-corps" not in game.actors()


def test_the_free_set_up_has_three_steps():
    game = opened("free")
    assert game.refusal(place("ge-4-army", "K1")).rule == "11.3"
    assert game.refusal(place("hu-mobile", "T6")).rule == "3.4"
    for number, hex in zip(
        (4, 6, 9, 16, 17, 18), ("T1", "T2", "T3", "T4", "T5", "T6"), strict=True
    ):
        game.give(place(f"ge-{number}-army", hex))
    assert game.refusal(place("ge-1-corps", "U1")).rule == "11.3"
    game.give(END_PHASE)

    assert game.refusal(place("su-3-army", "K1")).rule == "11.3"
    game.give(place("su-3-army", "F19"))
    game.give(END_PHASE)

    assert game.refusal(place("ge-4-army", "K1")).rule == "11.3"
    assert game.refusal(place("ge-1-corps", "U1")).rule == "11.3"
    game.give(place("ge-2-pz-group", "K1"))
    game.give(END_PHASE)
    assert game.waiting_for == ("axis", "air")
    assert game.where("su-western-air") == "active"


def test_the_surprise_knocks_out_an_air_unit_on_3_to_6():
    game = opened()
    game.give(END_PHASE, dice=[2, 3])
    assert game.where("su-western-air") == "active"
    assert game.unit("su-southwestern-air")["due"] == 3


def test_d_units_are_ready_in_june():
    game = opened()
    assert game.marks("ge-2-army") == game.marks("ge-40-pz-corps") == {"dispersed"}
    assert game.where("ge-2-army") == game.where("ge-40-pz-corps") == "K2"
    game.give(END_PHASE, dice=[6, 6])
    assert game.marks("ge-2-army") == set()


def test_d_units_sit_out_may_and_the_surprise_is_over_by_june():
    game = opened(month=MAY)
    game.give(END_PHASE, dice=[1, 6, 6])
    game.skip_to("axis", "movement")
    assert game.refusal(move("ge-2-army", "K1")).rule == "2.4"
    game.skip_to("axis", "prepared_attacks", turn=1)
    assert {"ge-2-army", "ge-11-army"} <= game.actors()


@pytest.mark.parametrize(
    ("document", "turn", "nation", "hindered"),
    [
        (HISTORICAL, 1, "german", False),
        (HISTORICAL, 1, "italian", True),
        (HISTORICAL, 2, "german", True),
        (FREE, 1, "german", True),
    ],
)
def test_border_rivers_do_not_hinder_germans_in_the_first_historical_turn(
    document, turn, nation, hindered
):
    river = cleared(document, rivers="L4/L5 K4/L4 L5/L6")
    forces = {"axis": {"L4": army(8, nation=nation)}, "soviet": {"K4": army(4)}}
    game = barbarossa("axis prepared_attacks", river, turn=turn, **forces)
    assert odds(game, "L4", "K4").defense == (6 if hindered else 4)
    game = barbarossa("axis movement", river, turn=turn, axis=forces["axis"])
    assert game.preview(move("L4", "L6", via="L5")).assessment.cost == (4 if hindered else 3)


@pytest.mark.parametrize(("document", "turn"), [(HISTORICAL, 2), (FREE, 1)])
def test_no_attack_comes_out_of_romania_in_the_first_historical_turn(document, turn):
    forces = {"axis": {"S6": army(8)}, "soviet": {"S7": army(4)}}
    game = barbarossa("axis prepared_attacks", turn=1, **forces)
    assert game.refusal(attack("S6", "S7")).rule == "11.5"
    assert barbarossa("axis prepared_attacks", document, turn=turn, **forces).actors() == {"s6"}


def test_11th_army_cannot_step_out_of_romania_to_attack_in_the_first_turn():
    game = opened()
    game.give(END_PHASE, dice=[6, 6])
    game.skip_to("axis", "movement")
    game.give(move("ge-11-army", "R7"))
    game.skip_to("axis", "operational_attacks")
    assert game.refusal(attack("ge-11-army", "S7")).rule == "11.5"
    assert "ge-11-army" not in game.actors()
    game.skip_to("axis", "prepared_attacks", turn=2)
    assert "S7" in game.destinations("ge-11-army")


@pytest.mark.parametrize("nation", ["german", "romanian", "italian"])
@pytest.mark.parametrize(
    ("document", "turn", "start", "via", "may_attack"),
    [
        (HISTORICAL, 1, "S6", "", False),
        (HISTORICAL, 1, "Q5", "R6", False),
        (HISTORICAL, 1, "Q5", "Q6", True),
        (HISTORICAL, 2, "S6", "", True),
        (FREE, 1, "S6", "", True),
    ],
    ids=["from Romania", "through it", "past it", "second turn", "free set-up"],
)
def test_the_ban_follows_any_axis_unit_that_comes_out_of_romania(
    nation, document, turn, start, via, may_attack
):
    forces = {"axis": {start: corps(6, nation=nation)}, "soviet": {"R8": army(3)}}
    game = barbarossa("axis movement", cleared(document), turn=turn, **forces)
    game.give(move(start, "R7", via=via))
    game.give(END_PHASE)
    assert ("R8" in game.destinations("R7", "attack")) == may_attack


def test_a_hungarian_never_enters_romania_nor_joins_a_romanian():
    axis = {"Q5": corps(2, nation="hungarian"), "Q6": corps(2, nation="romanian"), "Q4": corps(2)}
    game = barbarossa("axis movement", axis=axis)
    for order in move("Q5", "R6"), move("Q5", "R7", via="R6"), move("Q5", "Q6"), move("Q6", "Q5"):
        assert game.refusal(order).rule == "3.4"
    assert game.destinations("Q5") & {"R5", "R6", "Q6", "Q4"} == {"Q4"}


def test_a_hungarian_is_not_pushed_into_romania():
    forces = {"axis": {"Q5": corps(2, nation="hungarian")}, "soviet": {"P6": army(4)}}
    game = barbarossa("soviet prepared_attacks", **forces)
    game.give(attack("P6", "Q5"), dice=[3])
    assert game.destinations("Q5") == {"Q4"}
    assert game.refusal(retreat("Q5", "R5")).rule == "6.7"
