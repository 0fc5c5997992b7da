"""What a player is told before a move that cuts supply, or the end of a phase left unused."""

from rules.mechanics.cautions import cautions
from tests.rules.dispersal.positions import BARE, NOVEMBER, army, bomb, division, position
from tests.rules.europa import positions as europa
from tests.rules.fire import positions as fire
from tests.rules.mechanics.skirmish import skirmish
from tests.rules.positions import END_PHASE, ScriptedGame, attack, move, rail
from tests.shipped import shipped


def told(game, order):
    game.preview(order)
    return cautions(game.game, order)


def test_a_move_beyond_the_supply_line_says_so_once():
    game = skirmish("D3", "A7")
    assert told(game, move("d3", "D4")) == []
    assert told(game, move("d3", "D5")) == ["This would leave D3 out of supply (rule 8.1)."]
    assert told(skirmish("D5", "A7"), move("d5", "D6")) == []


def test_a_move_that_opens_a_gap_names_the_units_that_it_cuts_off():
    game = skirmish("A2 A3", "B3 B4")
    assert told(game, move("a2", "B1")) == ["This would leave A3 isolated (rule 8.1)."]


def test_cutting_off_the_enemy_needs_no_caution():
    game = skirmish("A4", "A1")
    assert told(game, move("a4", "A2")) == []


def test_ending_a_phase_with_no_unit_moved():
    game = skirmish("D1 E1", "A7")
    assert told(game, END_PHASE) == ["No unit has moved in this phase, though 2 could (rule 4.1)."]
    game.give(move("d1", "D2"))
    assert told(game, END_PHASE) == []


def test_an_overrun_or_a_train_counts_as_a_move():
    game = europa.position(axis={"E4": europa.PANZER}, soviet={"E5": europa.brigade(1)})
    assert "No unit has moved" in told(game, END_PHASE)[0]
    game.give(europa.overrun("E4", "E5"))
    assert told(game, END_PHASE) == []

    track = europa.row("E", 1, 6)
    game = europa.position(
        axis={"E2": europa.RIFLES},
        ground={"railways": [europa.line(track)]},
        owned={"axis": track},
        pools={"axis": {"rail": 10}},
    )
    game.give(rail("E2", "E5"))
    assert told(game, END_PHASE) == []


def test_ending_the_missions_with_an_air_unit_unflown():
    game = position(BARE, "axis air", air="ge-4-air", soviet={"E5": army(2)})
    name = game.unit("ge-4-air")["name"]
    assert told(game, END_PHASE) == [f"{name} has not flown (rule 7.1)."]
    game.give(bomb("ge-4-air", "E5"), dice=[3])
    assert told(game, END_PHASE) == []


def test_ending_the_last_chance_to_attack_with_no_attack_made():
    forces = {
        "axis": {"E4": division(2), "J4": division(2)},
        "soviet": {"E5": division(2), "J5": division(2)},
    }
    assert told(position(BARE, "axis prepared_attacks", **forces), END_PHASE) == []
    game = position(BARE, "axis operational_attacks", **forces)
    assert told(game, END_PHASE) == [
        "No attack has been made, though you could attack E5 or J5 (rule 5.1)."
    ]
    game.give(attack("E4", "E5"), dice=[4])
    game.skip_to("axis", "operational_attacks")
    assert told(game, END_PHASE) == []


def test_a_phase_of_both_moves_and_attacks_tells_of_each():
    soviet = {"E4": fire.division(), "B4": fire.division()}
    game = fire.position(soviet=soviet, axis={"E5": fire.regiment(), "B5": fire.regiment()})
    assert [x.split()[1] for x in told(game, END_PHASE)] == ["attack", "unit"]
    game.give(attack("E4", "E5"), dice=[fire.MISS, fire.MISS])
    assert [x.split()[1] for x in told(game, END_PHASE)] == ["unit"]


def test_passing_up_the_free_entrenchment():
    game = ScriptedGame(shipped(NOVEMBER["id"])).start()
    assert "No unit begins entrenched" in told(game, END_PHASE)[0]
    game.give(game.offers()[0])
    assert told(game, END_PHASE) == []
