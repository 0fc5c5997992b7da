"""Rule 4.3. A main line runs from E1, an Axis source, to E15, and a poor one on to E19."""

import pytest

from tests.random_play import check_saving
from tests.rules.europa.positions import PANZER, RIFLES, brigade, line, position, row
from tests.rules.positions import attack, move, rail

RAILWAYS = {"railways": [line(row("E", 1, 15)), line(row("E", 15, 19), low_capacity=True)]}


def railway(axis, soviet=None, capacity=6, owned=None):
    return position(
        axis=axis,
        soviet=soviet,
        ground=RAILWAYS,
        owned={"axis": owned or row("E", 1, 19)},
        pools={"axis": {"rail": capacity}},
    )


def test_capacity_is_counted_in_res():
    game = railway({"E2": [RIFLES, RIFLES, brigade(1)]}, capacity=4)
    assert game.refusal(rail("e2 e2-2", "E15")).rule == "4.3"
    game.give(rail("e2 e2-3", "E15"))
    assert game.refusal(rail("e2-2", "E14")).rule == "4.3"


def test_low_capacity_track_counts_double():
    main_line = {"E1", *row("E", 3, 15)}
    assert railway({"E2": RIFLES}, capacity=5).destinations("E2", "rail") == main_line
    game = railway({"E2": [RIFLES, brigade(1)]}, capacity=6)
    game.give(rail("e2", "E19"))
    assert game.refusal(rail("e2-2", "E3")).rule == "4.3"


def test_trains_stop_short_of_enemy_zones_and_of_track_that_is_not_owned():
    watched = railway({"E2": RIFLES, "E10": RIFLES}, soviet={"D11": RIFLES})
    assert watched.accepted(rail, "E2") == {"E1", *row("E", 3, 9)}
    assert watched.accepted(rail, "E10") == set()
    assert railway({"E2": RIFLES}, owned=row("E", 1, 4)).accepted(rail, "E2") == {"E1", "E3", "E4"}


def test_no_train_runs_on_a_line_that_is_cut_off():
    assert railway({"E9": RIFLES}, soviet={"E4": brigade(1)}).accepted(rail, "E9") == set()


def test_a_division_rails_marches_and_rails_again_for_three_res():
    game = railway({"E2": [RIFLES, brigade(1)]}, capacity=3)
    game.give(rail("e2", "E5"))
    game.give(move("e2", "E7", via="F6 F7"))
    check_saving(game.game)
    game.give(rail("e2", "E15"))
    assert game.game.position.ledger.left("axis").rail == 0
    assert game.refusal(rail("e2-2", "E3")).rule == "4.3"
    # Three of its six points are left.
    assert game.destinations("e2", "move") == game.within("E15", 3)


def test_a_unit_marches_to_the_railway_and_only_there_boards():
    game = railway({"F2": RIFLES})
    assert game.refusal(rail("f2", "E9")).rule == "4.3"
    game.give(move("f2", "E2"))
    game.give(rail("f2", "E9"))
    assert game.where("f2") == "E9"


@pytest.mark.parametrize(("capacity", "is_allowed"), [(6, True), (5, False)])
def test_a_second_journey_on_poor_track_pays_only_the_difference(capacity, is_allowed):
    game = railway({"E2": RIFLES}, capacity=capacity)
    game.give(rail("e2", "E9"))
    assert ("E19" in game.accepted(rail, "e2")) == is_allowed


def test_a_unit_that_has_railed_may_attack_and_exploit_and_pays_again_next_turn():
    game = railway({"E2": PANZER}, soviet={"D15": brigade(9)})
    game.give(rail("e2", "E15"))
    game.skip()
    assert attack("e2", "D15") in game.offers("e2")
    game.skip()
    game.give(move("e2", "E14"))
    assert game.refusal(rail("e2", "E9")).rule == "2.1"
    game.skip_to("axis", "movement", turn=2)
    game.give(rail("e2", "E9"))
    assert game.game.position.ledger.left("axis").rail == 12 - 3


def test_track_taken_in_this_phase_carries_no_train_until_the_next_turn():
    game = railway({"E2": RIFLES, "E4": PANZER}, owned=row("E", 1, 4))
    game.give(move("e4", "E14", via=" ".join(row("E", 5, 13))))
    check_saving(game.game)
    assert set(row("E", 5, 14)) <= game.controlled("axis")
    assert game.accepted(rail, "e2") == {"E1", "E3", "E4"}
    assert game.destinations("e2", "rail") == {"E1", "E3", "E4"}
    game.skip_to("axis", "movement", turn=2)
    assert "E14" in game.destinations("e2", "rail")
