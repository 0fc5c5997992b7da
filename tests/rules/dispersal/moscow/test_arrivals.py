"""Section 9."""

import pytest

from tests.rules.dispersal.positions import army, corps, disband, withhold
from tests.rules.dispersal.strategic.positions import GAMBLE, moscow, points
from tests.rules.positions import END_PHASE, hexes, move, place, rail

INFANTRY, TANKS = "Soviet infantry", "Soviet tank units"
AROUND_MOSCOW = dict.fromkeys(["D8", "D10", "C9", "E8"], army(8))


def phase(soviet=None, **rest):
    return moscow("soviet replacements", soviet=soviet or {"H11": army(2)}, **rest)


def test_four_infantry_points_a_turn_accumulate_but_the_tank_does_not():
    game = phase()
    assert points(game) == {INFANTRY: 4, TANKS: 1}
    game.skip_to("soviet", "replacements", turn=2)
    assert points(game) == {INFANTRY: 8, TANKS: 1}


def test_the_prompt_gives_the_points_that_are_left():
    game = phase(eliminated="su-16-army")
    game.give(place("su-16-army", "H9"))
    assert game.view["prompt"].startswith(f"Points to spend: 2 for {INFANTRY} and 1 for {TANKS}.")


def test_armies_and_fronts_cost_their_attack_factor_and_arrive_dispersed():
    game = phase(eliminated="su-16-army su-western-front su-bryansk-front", points={INFANTRY: 3})
    game.give(place("su-western-front", "D9"))
    assert (points(game)[INFANTRY], game.marks("D9")) == (2, {"dispersed"})
    assert game.refusal(place("su-bryansk-front", "H9")).rule == "9.4"
    game.give(place("su-16-army", "H9"))
    assert INFANTRY not in points(game)


def test_one_tank_unit_a_turn_arrives_ready_to_move():
    game = phase(eliminated="su-4-tank su-108-tank")
    game.give(place("su-4-tank", "H9"))
    assert game.refusal(place("su-108-tank", "D9")).rule == "9.4"
    assert points(game) == {INFANTRY: 4}
    game.skip_to("soviet", "movement")
    game.give(move("H9", "H8"))
    assert game.where("su-4-tank") == "H8"


def test_neither_the_parachute_corps_nor_any_german_is_replaced():
    game = phase(eliminated="su-4-para ge-9-army su-3-army")
    assert game.refusal(place("su-4-para", "D9")).rule == "9.4"
    rows = game.view["tallies"]["What they can buy"]["rows"]
    assert rows == [["Soviet: 3rd Army", "1", "Yes"]]


def test_each_soviet_town_takes_one_replacement():
    game = phase(eliminated="su-3-army su-13-army", soviet_held="D9 G11 K10")
    assert (
        game.destinations("su-3-army") == game.accepted(place, "su-3-army") == hexes("D9 G11 K10")
    )
    game.give(place("su-3-army", "G11"))
    assert game.refusal(place("su-13-army", "G11")).rule == "9.5"


def test_supply_from_the_south_edge_does_not_admit_a_replacement():
    wall = {f"{row}9": corps(3) for row in "ABCDEFGHIJKL"}
    game = phase({"K7": army(2)}, axis=wall, eliminated="su-3-army")
    assert game.unit("K7")["supply"] == "supplied"
    assert game.refusal(place("su-3-army", "K7")).rule == "9.5"


def test_surrounded_moscow_takes_one_replacement():
    game = phase(axis=AROUND_MOSCOW, eliminated="su-3-army su-4-tank")
    game.give(place("su-3-army", "D9"))
    assert game.refusal(place("su-4-tank", "D9")).rule == "9.5"


def test_a_disbanded_army_comes_back_at_its_full_price():
    game = phase({"B2": "su-16-army"}, axis={"H1": corps(3)})
    assert game.refusal(disband("H1")).rule == "1.2"
    game.give(disband("B2"))
    game.give(place("su-16-army", "D9"))
    assert points(game)[INFANTRY] == 2


def test_siberians_appear_by_a_supplied_unit_or_in_a_supplied_town_ready_to_act():
    game = phase(turn=4, waiting="su-1-shock", soviet_held="D9", axis_held="C11")
    assert game.destinations("su-1-shock") == game.within("H11", 1) | hexes("H11 D9")
    assert game.refusal(place("su-1-shock", "C11")).rule == "9.1"
    game.give(place("su-1-shock", "D9"))
    assert game.marks("D9") == set()


def test_no_siberian_joins_a_unit_that_is_cut_off():
    ring = dict.fromkeys(["H8", "H10", "G8", "I9"], army(8))
    game = phase({"H9": army(2)}, axis=ring, turn=4, waiting="su-1-shock")
    assert game.refusal(place("su-1-shock", "H9")).rule == "9.1"


def test_a_siberian_may_appear_beside_one_that_has_just_arrived():
    game = phase(turn=4, waiting="su-1-shock su-10-army", soviet_held="D9")
    assert game.refusal(place("su-10-army", "D8")).rule == "9.1"
    game.give(place("su-1-shock", "D9"))
    game.give(place("su-10-army", "D8"))
    assert (game.where("su-10-army"), game.marks("D8")) == ("D8", set())


@pytest.mark.parametrize("soviet", [{"D9": army(2)}, {"H11": army(2)}], ids=["held", "empty"])
def test_supply_from_moscow_itself_admits_a_siberian(soviet):
    game = phase(soviet, axis=AROUND_MOSCOW, turn=4, waiting="su-1-shock")
    game.give(place("su-1-shock", "D9"))
    assert game.where("su-1-shock") == "D9"


def test_a_siberian_that_entered_and_found_no_room_keeps_the_die_rolling():
    game = phase(turn=2, waiting="su-1-shock", axis_orders={"siberian_number": "6"})
    game.give(GAMBLE)
    game.give(place("su-1-shock", "H11"))
    game.give(END_PHASE, dice=[1])
    game.skip_to("soviet", "overstacking")
    game.give(withhold("su-1-shock"))
    game.skip_to("soviet", "replacements", turn=3)
    game.give(END_PHASE, dice=[6])
    assert game.state.result.winner == "axis"


def test_the_gamble_brings_them_early_and_is_rolled_for_through_turn_3():
    game = phase(turn=2, waiting="su-1-shock", axis_orders={"siberian_number": "6"})
    assert game.refusal(place("su-1-shock", "D9")).rule == "2.5"
    assert "2 rolls: a 31% chance" in game.preview(GAMBLE).warnings[0]
    game.give(GAMBLE)
    game.give(place("su-1-shock", "D9"))
    for turn, dice in (2, [1]), (3, [2]), (4, []):
        game.skip_to("soviet", "replacements", turn=turn)
        game.give(END_PHASE, dice=dice)
    assert len(game.events("siberian_roll")) == 2


def test_there_is_nothing_to_gamble_on_turn_4():
    assert phase(turn=4).refusal(GAMBLE).rule == "9.3"


@pytest.mark.parametrize(
    ("german", "marks", "blocks"),
    [(army(8), {}, True), (army(8), {"dispersed": "F5"}, False), (corps(3), {}, False)],
)
def test_trains_go_anywhere_but_beside_an_undispersed_german_army(german, marks, blocks):
    game = phase(axis={"F5": german}, **marks)
    closed = hexes("F5 H11") | (game.within("F5", 1) if blocks else set())
    assert game.destinations("H11") == set(game.board.labels(game.board.hexes)) - closed


def test_a_train_passes_a_friend_beside_the_enemy_and_disperses_its_passenger():
    game = phase({"H11": army(2), "F6": corps(1)}, axis={"F5": army(8)})
    assert game.refusal(rail("H11", "E5")).rule == "9.7"
    game.give(rail("H11", "F6"))
    assert game.marks("h11") == {"dispersed"}
    assert game.refusal(rail("h11", "F8")).rule == "2.4"


def test_a_spent_unit_may_take_a_train_and_a_dispersed_one_may_not():
    game = phase({"H11": army(2), "H12": army(2)}, spent="H11", dispersed="H12")
    assert game.refusal(rail("H12", "F8")).rule == "2.4"
    assert "F8" in game.destinations("H11", "rail")
    game.give(rail("H11", "F8"))
    assert "dispersed" in game.marks("F8")


def test_germans_take_no_trains():
    game = moscow("axis movement", axis={"F5": army(8)})
    assert game.refusal(rail("F5", "F9")).rule == "2.1"
