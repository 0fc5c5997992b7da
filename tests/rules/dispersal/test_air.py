"""Section 7: bombing, interception and airdrops."""

import pytest

from rules.core.standing import StandingOrders
from tests.rules.dispersal.positions import (
    BARE,
    airdrop,
    bare,
    bomb,
    corps,
    division,
    intercept,
    position,
)
from tests.rules.positions import END_PHASE, PASS, hexes

PUBLISHED = {
    # Fortified ground, other ground, Soviet air, German air.
    6: ("hit", "hit", "knocked out", "knocked out"),
    5: ("hit", "hit", "knocked out", "intercepted"),
    4: ("-", "hit", "intercepted", "intercepted"),
    3: ("-", "-", "intercepted", "-"),
    2: ("-", "-", "-", "flier knocked out"),
    1: ("flier knocked out",) * 4,
}
ALWAYS = {"intercept": "always"}


def front(at="axis air", air="ge-4-air", **rest):
    soviet = {"E5": division(2), "G9": division(2), "K8": [corps(2), division(1)]}
    return position(BARE, at, axis={"E2": division(2)}, soviet=soviet, air=air, **rest)


@pytest.mark.parametrize("roll", PUBLISHED)
@pytest.mark.parametrize(
    ("target", "entrenched", "column"),
    [("E5", "E5", 0), ("G9", "", 0), ("E5", "", 1)],
    ids=["entrenched", "city", "open"],
)
def test_every_cell_for_bombing(target, entrenched, column, roll):
    game, cell = front(entrenched=entrenched), PUBLISHED[roll][column]
    before = game.marks(target)
    game.give(bomb("ge-4-air", target), dice=[roll])
    assert game.events("bombing")[0].result == cell
    assert game.marks(target) == ({"dispersed"} if cell == "hit" else before)
    assert game.where("ge-4-air") == ("waiting" if cell == "flier knocked out" else "active")


@pytest.mark.parametrize("roll", PUBLISHED)
@pytest.mark.parametrize(
    ("at", "flier", "interceptor", "target", "column"),
    [
        ("soviet air", "su-8-air", "ge-4-air", "E2", 2),
        ("axis air", "ge-4-air", "su-8-air", "E5", 3),
    ],
)
def test_every_cell_for_interception(at, flier, interceptor, target, column, roll):
    game = front(at, "ge-4-air su-8-air", axis_orders=ALWAYS, soviet_orders=ALWAYS)
    cell = PUBLISHED[roll][column]
    gets_through = cell in ("-", "flier knocked out")
    game.give(bomb(flier, target), dice=[roll, 6] if gets_through else [roll])
    assert game.events("interception")[0].result == cell
    assert game.marks(target) == ({"dispersed"} if gets_through else set())
    assert game.where(flier) == ("waiting" if cell == "knocked out" else "active")
    assert game.where(interceptor) == ("waiting" if cell == "flier knocked out" else "active")


def test_any_enemy_hex_can_be_bombed_and_no_other():
    game = front()
    assert game.destinations("ge-4-air") == game.accepted(bomb, "ge-4-air") == hexes("E5 G9 K8")
    assert game.refusal(bomb("ge-4-air", "E2")).rule == "7.2"
    assert game.refusal(bomb("e2", "E5")).rule == "7.1"


def test_a_raid_rolls_for_each_unit_even_after_the_flier_is_knocked_out():
    game = front()
    game.give(bomb("ge-4-air", "K8"), dice=[1, 4])
    assert (game.marks("k8"), game.marks("k8-2")) == (set(), {"dispersed"})
    assert game.where("ge-4-air") == "waiting"


def test_an_air_unit_flies_once_in_a_game_turn():
    game = front()
    game.give(bomb("ge-4-air", "E5"), dice=[3])
    assert game.refusal(bomb("ge-4-air", "E5")).rule == "7.1"
    game.skip_to("axis", "air", turn=3)
    assert game.actors() == {"ge-4-air"}


def test_a_knocked_out_unit_misses_the_next_turn():
    game = front(air="ge-4-air ge-8-air")
    game.give(bomb("ge-4-air", "E5"), dice=[1])
    game.skip_to("axis", "air", turn=3)
    assert game.actors() == {"ge-8-air"}
    assert game.refusal(bomb("ge-4-air", "E5")).rule == "7.1"
    game.skip_to("axis", "air", turn=4)
    assert game.actors() == {"ge-4-air", "ge-8-air"}


def test_an_interceptor_has_flown_its_mission():
    game = front(air="ge-4-air ge-8-air su-8-air su-16-air", soviet_orders=ALWAYS)
    game.give(bomb("ge-4-air", "E5"), dice=[4])
    game.skip_to("soviet", "air")
    assert game.actors() == {"su-16-air"}


@pytest.mark.parametrize(
    ("answers", "target", "intercepted"),
    [
        ({}, "G9", True),
        ({}, "E5", False),
        ({"intercept": "never"}, "G9", False),
        (ALWAYS, "E5", True),
    ],
)
def test_standing_orders_say_which_raids_are_intercepted(answers, target, intercepted):
    game = front(air="ge-4-air su-8-air", soviet_orders=answers)
    game.give(bomb("ge-4-air", target), dice=[5])
    assert bool(game.events("interception")) == intercepted
    assert bool(game.events("bombing")) != intercepted


def test_the_chances_of_an_interception_say_whose_unit_is_at_risk():
    game = front(air="ge-4-air su-8-air", soviet_orders={"intercept": "ask"})
    game.give(bomb("ge-4-air", "E5"))
    words = {x.rolls: x.text for x in game.preview(intercept("su-8-air")).assessment.chances}
    assert words[6,] == "The enemy air unit is knocked out"
    assert words[1, 2] == "Your interceptor is knocked out"


def test_an_air_unit_can_have_an_order_of_its_own():
    orders = StandingOrders(defaults=ALWAYS, units={"su-8-air": {"intercept": "never"}})
    game = front(air="ge-4-air su-8-air su-16-air", soviet_orders=orders)
    game.give(bomb("ge-4-air", "E5"), dice=[5])
    assert game.events("interception")[0].units == ("su-16-air", "ge-4-air")


@pytest.mark.parametrize(
    ("answer", "rolled"), [(intercept("su-16-air"), "interception"), (PASS, "bombing")]
)
def test_ask_me_lets_the_player_choose_an_interceptor_or_none(answer, rolled):
    game = front(air="ge-4-air su-8-air su-16-air", soviet_orders={"intercept": "ask"})
    game.give(bomb("ge-4-air", "E5"))
    assert game.actors() == {"su-8-air", "su-16-air"}
    assert game.refusal(intercept("su-8-air su-16-air")).rule == "1.2"
    outcome = game.give(answer, dice=[5])
    assert outcome.events[0].type == rolled
    assert game.waiting_for == ("axis", "air")


def pocket(soviet=None, air="ge-4-air", at="axis air"):
    """With no railway, C10, C11 and G11 are isolated and C9 is merely unsupplied."""
    axis = dict.fromkeys(["C9", "C10", "C11", "G11"], division(2))
    soviet = soviet or {"O5": division(1)}
    return position(bare(edge_line=4, columns=12), at, axis=axis, soviet=soviet, air=air)


def test_an_airdrop_supplies_the_isolated_units_within_two_hexes():
    game = pocket()
    reach = game.within("C10", 2) | game.within("C11", 2) | game.within("G11", 2) | {"G11"}
    assert game.destinations("ge-4-air", "airdrop") == game.accepted(airdrop, "ge-4-air") == reach
    assert game.refusal(airdrop("ge-4-air", "C7")).rule == "7.4"
    game.give(airdrop("ge-4-air", "C9"))
    assert [game.unit(hex)["supply"] for hex in ("C9", "C10", "C11", "G11")] == [
        "unsupplied",
        "supplied",
        "supplied",
        "isolated",
    ]


def test_air_supply_spares_a_unit_and_lasts_to_the_end_of_the_game_turn():
    game = pocket()
    game.give(airdrop("ge-4-air", "E11"))
    game.skip_to("soviet", "movement")
    assert game.events("loss") == []
    assert game.marks("G11") == {"air_supplied"}
    game.give(END_PHASE)
    assert game.marks("G11") == {"isolated"}


def test_the_radius_of_a_drop_is_a_supply_line_that_the_enemy_can_cut():
    game = pocket(soviet={"E11": division(1)})
    assert {"F11", "E11", "E10"}.isdisjoint(game.destinations("ge-4-air", "airdrop"))
    assert game.refusal(airdrop("ge-4-air", "E10")).rule == "7.4"


@pytest.mark.parametrize(("roll", "supply"), [(4, "isolated"), (3, "supplied")])
def test_an_intercepted_drop_supplies_nobody(roll, supply):
    game = pocket(air="ge-4-air su-8-air")
    game.give(airdrop("ge-4-air", "G11"), dice=[roll])
    assert game.unit("G11")["supply"] == supply


def test_only_german_air_units_drop_supplies():
    game = position(
        BARE,
        "soviet air",
        axis={"E4": division(2), "E6": division(2)},
        soviet={"E5": division(1)},
        air="su-8-air",
    )
    assert game.marks("E5") == {"isolated"}
    assert game.destinations("su-8-air", "airdrop") == set()
    assert game.refusal(airdrop("su-8-air", "E5")).rule == "7.4"


@pytest.mark.parametrize(("at", "advised"), [("axis air", True), ("soviet air", False)])
def test_only_the_side_that_flies_first_is_advised_to_keep_an_interceptor(at, advised):
    prompt = front(at, "ge-4-air su-8-air").view["prompt"]
    assert ("can still intercept" in prompt) == advised
