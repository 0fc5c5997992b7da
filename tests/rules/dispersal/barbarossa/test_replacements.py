"""Rules 9.1 to 9.6, 9.8 and 9.10."""

from dataclasses import replace

import pytest

from rules.core.units import Side, Status
from rules.dispersal.barbarossa.orders import Muster
from rules.mechanics.supply import is_supplied_from_home
from tests.rules.dispersal.positions import NO_RETREAT, army, corps, disband, withhold
from tests.rules.dispersal.strategic.positions import (
    GAMBLE,
    HISTORICAL,
    barbarossa,
    cleared,
    points,
)
from tests.rules.positions import END_PHASE, ScriptedGame, hexes, place, rail
from tests.shipped import shipped

AROUND_MOSCOW = dict.fromkeys(["G13", "G15", "F14", "H15"], corps(3))


def soviet_phase(document=None, soviet=None, **rest):
    return barbarossa("soviet replacements", document, soviet=soviet or {"J18": army(4)}, **rest)


def axis_phase(**rest):
    return barbarossa("axis reinforcements", **rest)


def muster(unit, to):
    return Muster(units=[unit], to=to)


def total(game, arm):
    return sum(held for pool, held in points(game).items() if pool.endswith(arm))


def test_no_points_come_before_turn_2():
    assert points(soviet_phase(turn=1)) == points(axis_phase(turn=1)) == {}


def test_the_axis_gains_one_armor_and_two_infantry_points_and_saves_them():
    game = axis_phase(turn=2, points={"Axis infantry": 3})
    assert points(game) == {"Axis infantry": 5, "Axis armor": 1}


def test_armor_points_pay_for_infantry_but_not_the_reverse():
    game = axis_phase(eliminated="ge-1-corps ge-40-pz-corps", points={"Axis armor": 2})
    assert game.refusal(place("ge-40-pz-corps", "K2")).rule == "9.10"
    game.give(place("ge-1-corps", "K2"))
    assert (points(game), game.marks("K2")) == ({"Axis armor": 2}, {"dispersed"})


def test_romanians_enter_in_iasi_and_all_others_in_warsaw():
    game = axis_phase(eliminated="ro-3-army it-csir ge-40-pz-corps", points={"Axis armor": 4})
    assert game.accepted(place, "ro-3-army") == {"S6"}
    assert game.accepted(place, "it-csir") == game.accepted(place, "ge-40-pz-corps") == {"K2"}


def test_in_april_the_allies_return_free_and_the_germans_do_not():
    game = axis_phase(turn=11, eliminated="ro-4-army it-csir ge-4-army")
    game.give(place("ro-4-army", "S6"))
    game.give(place("it-csir", "K2"))
    assert points(game) == {"Axis infantry": 2, "Axis armor": 1}
    assert game.refusal(place("ge-4-army", "K2")).rule == "9.10"
    assert (
        axis_phase(turn=12, eliminated="ro-4-army").refusal(place("ro-4-army", "S6")).rule == "9.10"
    )


@pytest.mark.parametrize(
    ("unit", "turn"), [("hu-2-army", 11), ("it-8-army", 11), ("ge-ss-pz-corps", 21)]
)
def test_axis_reinforcements_arrive_on_their_turn_ready_to_act(unit, turn):
    assert axis_phase(turn=turn - 1, waiting=unit).refusal(place(unit, "K2")).rule == "2.5"
    game = axis_phase(turn=turn, waiting=unit)
    game.give(place(unit, "K2"))
    assert game.marks("K2") == set()


def test_a_replacement_without_room_waits_and_is_not_paid_for_twice():
    game = axis_phase(axis={"K2": [corps(3), corps(3)]}, eliminated="ge-1-corps")
    game.give(place("ge-1-corps", "K2"))
    game.skip_to("axis", "overstacking")
    game.give(withhold("ge-1-corps"))
    game.skip_to("axis", "reinforcements", turn=4)
    game.give(place("ge-1-corps", "K2"))
    assert (points(game)["Axis infantry"], game.marks("ge-1-corps")) == (2, {"dispersed"})


@pytest.mark.parametrize(
    ("turn", "lost", "infantry", "armor"),
    [
        (2, "", 20, 4),
        (2, "I7", 19, 4),
        (2, "G14", 18, 4),
        (2, "A9 O13 P20", 16, 1),
        (10, "", 20, 5),
    ],
)
def test_soviet_points_come_from_thirteen_cities_three_factories_and_siberia(
    turn, lost, infantry, armor
):
    game = soviet_phase(turn=turn, axis_held=lost)
    assert (total(game, "infantry"), total(game, "armor")) == (infantry, armor)


def test_each_connected_major_city_takes_one_dispersed_replacement():
    game = soviet_phase(eliminated="su-29-army su-30-army", soviet_held="F19 P20 K17")
    assert game.destinations("su-29-army") == game.accepted(place, "su-29-army") == hexes("F19 P20")
    game.give(place("su-29-army", "F19"))
    assert (points(game)["Soviet infantry"], game.marks("F19")) == (3, {"dispersed"})
    game = soviet_phase(eliminated="su-29-army su-30-army")
    game.give(place("su-29-army", "F19"))
    assert game.refusal(place("su-30-army", "F19")).rule == "9.5"


def test_a_supplied_city_without_a_rail_connection_takes_none():
    game = soviet_phase(
        eliminated="su-29-army", soviet_held="I10", axis_held="H12 K12 F10 L10 I14 F13"
    )
    assert "Smolensk 1" in game.view["tallies"]["Victory points"]["rows"][1][2]
    assert game.refusal(place("su-29-army", "I10")).rule == "9.5"


def test_a_city_on_the_rails_may_have_its_supply_from_moscow():
    roadless = cleared(HISTORICAL, roads=[])
    game = soviet_phase(roadless, weather="mud", eliminated="su-29-army", soviet_held="G14")
    assert not is_supplied_from_home(game.game.position, Side.SOVIET, game.board.find("G14"))
    game.give(place("su-29-army", "G14"))
    assert points(game)["Soviet infantry"] == 5 - 4


def test_an_unformed_unit_is_bought_like_a_lost_one():
    assert ScriptedGame(shipped("barbarossa-free")).where("su-29-army") == "unformed"
    game = soviet_phase()
    for unit in ("su-29-army", "su-30-army"):
        game.put(game.state.units[unit].off_map(Status.UNFORMED))
    game.give(place("su-29-army", "F19"))
    assert (total(game, "infantry"), game.marks("F19")) == (20 - 4, {"dispersed"})
    assert game.log[-1].text == "29th Army arrived, Dispersed, in Gorky (F19)."
    game.give(disband("F19"))
    assert (game.where("su-29-army"), game.where("su-30-army")) == ("eliminated", "unformed")


def test_the_axis_neither_disbands_nor_takes_trains():
    game = axis_phase(axis={"K2": corps(3)})
    assert game.refusal(disband("K2")).rule == game.refusal(rail("K2", "K1")).rule == "2.1"


def test_no_replacement_enters_in_a_warsaw_that_has_fallen():
    game = axis_phase(soviet={"K2": army(4)}, eliminated="ge-1-corps")
    assert game.refusal(place("ge-1-corps", "K2")).rule == "9.10"


def test_no_retreat_is_explained_before_it_is_ordered():
    (warning,) = soviet_phase().preview(NO_RETREAT).warnings
    assert "dw becomes a blank, DW becomes D, DR becomes DE and DE becomes BR" in warning
    assert "exchange" not in warning


def test_infantry_points_buy_no_armor():
    game = soviet_phase(turn=1, eliminated="su-58-tank", points={"Soviet infantry": 9})
    assert game.refusal(place("su-58-tank", "F19")).rule == "9.4"


@pytest.mark.parametrize(("saved", "builds"), [(1, False), (2, True)])
def test_surrounded_moscow_builds_only_from_its_own_points(saved, builds):
    game = soviet_phase(
        axis=AROUND_MOSCOW, eliminated="su-29-army", points={"Moscow infantry": saved}
    )
    assert ("G14" in game.destinations("su-29-army")) == builds
    if builds:
        game.give(place("su-29-army", "G14"))
        assert "Moscow infantry" not in points(game)
    else:
        assert game.refusal(place("su-29-army", "G14")).rule == "9.6"


def test_surrounded_leningrad_builds_tanks_and_its_points_stay_inside():
    ring = dict.fromkeys(["B9", "A10"], corps(3))
    game = soviet_phase(turn=1, axis=ring, eliminated="su-58-tank", points={"Leningrad armor": 2})
    assert game.accepted(place, "su-58-tank") == {"A9"}


SIEGES = pytest.mark.parametrize(
    ("city", "hex", "ring"),
    [
        ("Leningrad", "A9", dict.fromkeys(["B9", "A10"], corps(3))),
        ("Moscow", "G14", AROUND_MOSCOW),
    ],
)


def besieged(city, hex, ring):
    """An army holds the city, which has 8 infantry points with this turn's."""
    return soviet_phase(
        soviet={hex: "su-23-army"},
        axis=ring,
        eliminated="su-29-army su-30-army",
        points={f"{city} infantry": 6},
    )


@SIEGES
def test_one_replacement_enters_a_surrounded_city_even_if_it_is_full(city, hex, ring):
    game = besieged(city, hex, ring)
    assert hex in game.destinations("su-29-army")
    game.give(place("su-29-army", hex))
    assert (points(game)[f"{city} infantry"], game.marks("su-29-army")) == (8 - 4, {"dispersed"})
    assert game.refusal(place("su-30-army", hex)).rule == "9.6"


@SIEGES
def test_a_surrounded_city_gets_back_the_points_of_a_unit_that_found_no_room(city, hex, ring):
    game = besieged(city, hex, ring)
    game.give(place("su-29-army", hex))
    game.skip_to("soviet", "overstacking")
    game.give(withhold("su-29-army"))
    game.skip_to("soviet", "replacements", turn=4)
    assert (points(game)[f"{city} infantry"], game.where("su-29-army")) == (8 + 2, "eliminated")


@SIEGES
def test_a_surrounded_city_pays_for_a_unit_that_stays(city, hex, ring):
    game = besieged(city, hex, ring)
    game.give(place("su-29-army", hex))
    game.give(disband("su-23-army"))
    game.skip_to("soviet", "replacements", turn=4)
    assert (points(game)[f"{city} infantry"], game.where("su-29-army")) == (8 - 4 + 2, hex)


def test_a_connected_citys_points_are_spent_anywhere_and_a_lost_citys_are_gone():
    saved = {"Moscow infantry": 4, "Leningrad infantry": 4}
    game = soviet_phase(turn=1, eliminated="su-29-army", points=saved, axis_held="A9")
    game.give(place("su-29-army", "P20"))
    assert points(game) == {}


def test_a_disbanded_army_costs_its_factor_again():
    game = soviet_phase(soviet={"J9": "su-29-army"})
    game.give(disband("J9"))
    game.give(place("su-29-army", "G14"))
    assert total(game, "infantry") == 16


def siberian(game):
    return [points(game).get(f"Siberian {arm}", 0) for arm in ("infantry", "armor", "cavalry")]


@pytest.mark.parametrize(
    ("turn", "wave"),
    [(6, [0, 0, 0]), (7, [8, 4, 2]), (8, [6, 2, 1]), (9, [4, 1, 1]), (10, [0, 0, 0])],
)
def test_the_siberians_come_safely_from_december_for_three_turns(turn, wave):
    game = soviet_phase(turn=turn)
    assert siberian(game) == wave
    game.give(END_PHASE)
    assert game.events("siberian_roll") == []


def test_siberians_enter_anywhere_on_the_network_together_and_undispersed():
    game = soviet_phase(turn=7, eliminated="su-29-army su-30-army su-32-army su-3-cav")
    assert game.refusal(muster("su-29-army", "L2")).rule == "9.1"
    for unit in ("su-29-army", "su-3-cav"):
        game.give(muster(unit, "J15"))
        assert game.marks(unit) == set()
    game.give(muster("su-30-army", "J16"))
    assert game.refusal(muster("su-32-army", "J17")).rule == "9.2"


def test_spare_siberian_points_become_ordinary_ones():
    game = soviet_phase(turn=7)
    before = points(game)
    game.give(END_PHASE)
    assert siberian(game) == [0, 0, 0]
    assert points(game)["Soviet infantry"] == before["Soviet infantry"] + 8 + 2
    assert points(game)["Soviet armor"] == before["Soviet armor"] + 4


def test_the_gamble_starts_the_three_turns_early_and_states_its_risk():
    game = soviet_phase(eliminated="su-3-cav", axis_orders={"siberian_number": "6"})
    assert "4 rolls: a 52% chance" in game.preview(GAMBLE).warnings[0]
    game.give(GAMBLE)
    assert siberian(game) == [8, 4, 2]
    game.give(muster("su-3-cav", "J15"))
    game.give(END_PHASE, dice=[1])
    game.skip_to("soviet", "replacements", turn=4)
    assert siberian(game) == [6, 2, 1]


@pytest.mark.parametrize("turn", [3, 6])
def test_an_untouched_early_wave_yields_no_points_and_comes_again(turn):
    game = soviet_phase(turn=turn)
    before = points(game)
    game.give(GAMBLE)
    game.give(END_PHASE, dice=[])
    assert points(game) == before
    game.skip_to("soviet", "movement")
    game.give(END_PHASE, dice=[1] if turn == 6 else [])
    game.skip_to("soviet", "replacements", turn=turn + 1)
    assert siberian(game) == [8, 4, 2]


def test_siberian_points_spent_as_ordinary_ones_are_in_the_game_too():
    game = soviet_phase(turn=1, eliminated="su-29-army", axis_orders={"siberian_number": "6"})
    game.give(GAMBLE)
    game.give(place("su-29-army", "F19"))
    game.give(END_PHASE, dice=[6])
    assert game.state.result.winner == "axis"


@pytest.mark.parametrize(("turn", "dice"), [(6, [1]), (7, [])])
def test_the_die_is_rolled_until_december_even_after_the_last_wave(turn, dice):
    game = soviet_phase(turn=turn, axis_orders={"siberian_number": "6"})
    game.alter(ledger=replace(game.state.ledger, siberians_called_on=2))
    game.give(END_PHASE, dice=dice)
    assert len(game.events("siberian_roll")) == len(dice)


def test_the_gamble_is_an_option():
    game = soviet_phase({**cleared(HISTORICAL), "chosen": {"siberian_gamble": False}})
    assert GAMBLE not in game.offers()
    assert game.refusal(GAMBLE).rule == "9.3"
