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
    game = arriving()
    assert game.destinations("t1") == hexes("C9 E9 G9") == game.accepted(place, "t1")
    assert "enters in the east: C9, E9 or G9 (rule 7.1)" in str(game.refusal(place("t1", "A9")))
    game.give(place("t1", "E9"))
    assert game.refusal(place("t1", "C9")).rule == "7.1"
    game.give(END_PHASE)
    game.give(move("t1", "E1"))
    assert game.where("t1") == "E1"


def test_nothing_enters_before_its_turn():
    early = arriving(turn=2, soviet={"A1": tanks()})
    assert early.waiting_for == ("soviet", "operations")
    assert early.refusal(move("t1", "E9")).rule == "4.1"
    game = arriving(2)
    late = game.state.units["t2"]
    game.put(late.off_map(late.status, due=4))
    assert game.actors() == {"t1"}
    assert "until turn 4" in str(game.refusal(place("t2", "E9")))


def test_a_reinforcement_may_wait_for_a_later_turn():
    game = arriving()
    assert "Brigade 1 will stay off the map" in game.preview(END_PHASE).warnings[0]
    game.give(END_PHASE)
    game.give(END_PHASE, [1])
    assert (game.state.turn, game.actors()) == (4, {"t1"})


def test_an_enemy_bars_its_hex_and_its_zone_ends_the_move():
    game = arriving(2, axis={"C9": regiment(), "E8": regiment()})
    assert game.refusal(place("t1", "C9")).rule == "7.1"
    game.give(place("t1", "E9"))
    game.give(place("t2", "G9"))
    game.give(END_PHASE)
    assert [order.type for order in game.offers("t1")] == ["attack"]
    assert "G8" in game.destinations("t2", "move")


def test_a_formation_is_offered_together_as_far_as_it_may_stack():
    game = arriving(4)
    assert place("t1 t2 t3", "E9") in game.offers("t1")
    assert game.refusal(place("t1 t2 t3 t4", "E9")).rule == "3.1"
    game.give(place("t1 t2 t3", "E9"))
    assert game.destinations("t4") == hexes("C9 G9")
