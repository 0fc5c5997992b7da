"""Rule 7.1."""

from tests.rules.fire.positions import position, regiment, tanks
from tests.rules.positions import END_PHASE, hexes, move, place


def arriving(count=1, turn=3, axis=None, **forces):
    """Brigades of one corps, "t1" and so on, that are due in the east on turn 3."""
    shared = {"side": "soviet", "nation": "soviet", "formation": "Corps", "area": "east"}
    due = [
        tanks(id=f"t{n}", name=f"Brigade {n}", label=str(n), arrives=3, **shared)
        for n in range(1, count + 1)
    ]
    axis = {"I1": regiment(), **(axis or {})}
    return position(turn=turn, due=due, regions={"east": ["C9", "E9", "G9"]}, axis=axis, **forces)


def test_a_reinforcement_enters_in_its_area_and_then_moves():
    table = arriving()
    assert table.destinations("t1") == hexes("C9 E9 G9") == table.accepted(place, "t1")
    assert "enters in the east: C9, E9 or G9 (rule 7.1)" in str(table.refusal(place("t1", "A9")))
    table.give(place("t1", "E9"))
    assert table.refusal(place("t1", "C9")).rule == "7.1"
    table.give(END_PHASE)
    table.give(move("t1", "E1"))
    assert table.where("t1") == "E1"


def test_nothing_enters_before_its_turn():
    early = arriving(turn=2, soviet={"A1": tanks()})
    assert early.waiting_for == ("soviet", "operations")
    assert early.refusal(move("t1", "E9")).rule == "4.1"
    table = arriving(2)
    late = table.state.units["t2"]
    table.put(late.off_map(late.status, due=4))
    assert table.actors() == {"t1"}
    assert "until turn 4" in str(table.refusal(place("t2", "E9")))


def test_a_reinforcement_may_wait_for_a_later_turn():
    table = arriving()
    assert "Brigade 1 will stay off the map" in table.preview(END_PHASE).warnings[0]
    table.give(END_PHASE)
    table.give(END_PHASE, [1])
    assert (table.state.turn, table.actors()) == (4, {"t1"})


def test_an_enemy_bars_its_hex_and_its_zone_ends_the_move():
    table = arriving(2, axis={"C9": regiment(), "E8": regiment()})
    assert table.refusal(place("t1", "C9")).rule == "7.1"
    table.give(place("t1", "E9"))
    table.give(place("t2", "G9"))
    table.give(END_PHASE)
    assert [order.type for order in table.offers("t1")] == ["attack"]
    assert "G8" in table.destinations("t2", "move")


def test_a_formation_is_offered_together_as_far_as_it_may_stack():
    table = arriving(4)
    assert place("t1 t2 t3", "E9") in table.offers("t1")
    assert table.refusal(place("t1 t2 t3 t4", "E9")).rule == "3.1"
    table.give(place("t1 t2 t3", "E9"))
    assert table.destinations("t4") == hexes("C9 G9")
