"""Rule 4.3. A main line runs from E1, an Axis source, to E15, and a poor one on to E19."""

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
    assert railway({"E2": RIFLES}, capacity=5).destinations("E2", "rail") == set(row("E", 9, 15))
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


def test_a_rail_move_takes_the_whole_turn():
    game = railway({"E2": [PANZER, RIFLES], "F2": RIFLES}, soviet={"D15": brigade(1)})
    assert game.refusal(rail("F2", "E9")).rule == "4.3"
    game.give(move("e2-2", "E3"))
    assert game.refusal(rail("e2-2", "E9")).rule == "4.3"
    game.give(rail("e2", "E15"))
    assert game.refusal(move("e2", "E16")).rule == "4.3"
    game.skip()
    assert game.refusal(attack("e2", "D15")).rule == "4.3"


def test_track_taken_in_this_phase_carries_no_train_until_the_next_turn():
    game = railway({"E2": RIFLES, "E4": PANZER}, owned=row("E", 1, 4))
    game.give(move("e4", "E14", via=" ".join(row("E", 5, 13))))
    check_saving(game.game)
    assert set(row("E", 5, 14)) <= game.controlled("axis")
    assert game.accepted(rail, "e2") == {"E1", "E3", "E4"}
    assert game.destinations("e2", "rail") == set()
    game.skip_to("axis", "movement", turn=2)
    assert "E14" in game.destinations("e2", "rail")
