"""Sections 5 and 6, where they are this game's own."""

import pytest

from rules.core.standing import StandingOrders
from rules.dispersal.orders import StandFast
from tests.rules.dispersal.positions import EXCHANGE, NO_RETREAT, army, corps
from tests.rules.dispersal.strategic.positions import (
    HISTORICAL,
    barbarossa,
    cleared,
    odds,
    panzers,
    results,
)
from tests.rules.positions import PASS, attack, hexes, lose, retreat

IN_MUD = {"weather": "mud", "axis_held": "K4 I7"}
"""No exchange interrupts the result, and the road keeps J9 in supply."""


def assault(attackers, defenders=None, document=None, *, axis=None, soviet=None, **rest):
    """The Axis in J9 against the Soviets in J10."""
    axis = {"J9": attackers, **(axis or {})}
    soviet = {"J10": defenders or army(4), **(soviet or {})}
    return barbarossa("axis prepared_attacks", document, axis=axis, soviet=soviet, **rest)


def counterattack(defenders, **rest):
    forces = {"soviet": {"J10": army(8)}, "axis": {"J9": defenders}}
    return barbarossa("soviet prepared_attacks", **forces, **rest)


@pytest.mark.parametrize(
    ("strength", "column"),
    [
        (3, "AE AE AE AE AE D/AE"),
        (4, "AE AE AE D/AE - D"),
        (6, "AE AE - - D DR"),
        (12, "AE X - D dw DR"),
        (18, "X - D dw DW DR"),
        (24, "X D dw DW DR DR"),
        (36, "D dw DW DR DR DE"),
        (48, "dw DW DR DR DE BR"),
        (60, "DR DR DE DE BR BR"),
        (84, "DR DE DE BR BR BR"),
    ],
)
def test_the_table_against_a_defence_of_twelve(strength, column):
    assert results(assault(army(strength), army(12)), "J9", "J10") == column


def test_the_ends_of_the_table():
    assert results(assault(army(40)), "J9", "J10") == "DE DE BR BR BR BR"
    assert assault(army(2), army(9)).refusal(attack("J9", "J10")).rule == "5.2"


@pytest.mark.parametrize(("roll", "marks"), [(3, set()), (4, {"dispersed"})], ids=["dw", "DW"])
def test_a_withdrawal_of_one_hex_is_compulsory_and_the_attacker_steers_it(roll, marks):
    game = assault(army(8), **IN_MUD)
    game.give(attack("J9", "J10"), dice=[roll])
    assert (game.waiting_for[0], game.refusal(PASS).rule) == ("axis", "6.7")
    assert game.destinations("J10") == hexes("I10 J11 K10")
    game.give(retreat("J10", "J11"))
    assert game.marks("J11") - {"unsupplied"} == marks


def test_dr_pushes_up_to_two_hexes_and_through_a_zone_only_where_a_friend_stands():
    game = assault(army(8), soviet={"I9": corps(1)}, **IN_MUD)
    game.give(attack("J9", "J10"), dice=[5])
    assert PASS in game.offers()
    assert {"I9", "J12"} <= game.destinations("J10")
    assert game.refusal(retreat("J10", "K9")).rule == "6.7"


def test_surrounded_defenders():
    game = assault(army(12), axis={"J11": corps(1)})
    assert odds(game, "J9", "J10").column == "4:1"
    assert results(game, "J9", "J10") == "- D DE DE BR BR"


@pytest.mark.parametrize(
    ("armor", "defender", "terrain", "weather", "overrun"),
    [
        (9, army(4), {}, "good", True),
        (9, army(4), {}, "frost", True),
        (8, army(4), {}, "good", False),
        (9, panzers(1), {}, "good", False),
        (20, army(4), {"forest": "J10"}, "good", False),
        (9, army(4), {}, "mud", False),
        (9, army(4), {}, "snow", False),
    ],
)
def test_overrun(armor, defender, terrain, weather, overrun):
    ground = cleared(HISTORICAL, terrain=terrain)
    game = assault(panzers(armor), defender, ground, weather=weather)
    assert ("DR" not in results(game, "J9", "J10")) == overrun


def test_soviet_armor_overruns_in_snow():
    forces = {"soviet": {"J10": panzers(9)}, "axis": {"J9": corps(4)}}
    game = barbarossa("soviet prepared_attacks", weather="snow", air_supplied="J9", **forces)
    assert results(game, "J10", "J9") == "X D dw DW DE DE"


def test_x_eliminates_the_defenders_at_their_modified_strength():
    woods = cleared(HISTORICAL, terrain={"forest": "J10"})
    game = assault([army(4), corps(4)], army(4), woods, axis={"K9": corps(1)})
    game.give(attack("J9 K9", "J10"), dice=[1])
    game.give(EXCHANGE)
    game.give(lose("j9 j9-2"))
    assert [game.where(x) for x in ("j9", "j9-2", "k9", "j10")] == [
        "eliminated",
        "eliminated",
        "K9",
        "eliminated",
    ]


def test_x_that_is_not_paid_is_ae():
    game = assault(army(8))
    game.give(attack("J9", "J10"), dice=[1])
    game.give(PASS)
    assert (game.where("j9"), game.where("j10")) == ("eliminated", "J10")


def test_allies_cannot_pay_for_an_x():
    game = assault(army(8, nation="romanian"))
    game.give(attack("J9", "J10"), dice=[1])
    assert (game.where("j9"), game.where("j10")) == ("eliminated", "J10")


@pytest.mark.parametrize(("roll", "price"), [(6, 4), (5, 8), (4, 16)], ids=["DR", "DW", "dw"])
def test_the_german_exchange_costs_a_multiple_of_the_defenders(roll, price):
    game = assault([army(15), corps(1)], army(8), axis={"K9": corps(2)})
    game.give(attack("J9", "J10"), dice=[roll - 1])
    assert f"loses {price} factors" in game.view["prompt"]
    game.give(EXCHANGE)
    assert game.where("j10") == "eliminated"


@pytest.mark.parametrize(("strength", "offered"), [(12, True), (11, False)])
def test_a_blank_is_exchanged_at_three_times(strength, offered):
    works = cleared(HISTORICAL, terrain={"city": "J10"})
    game = assault(army(strength), army(4), works)
    game.give(attack("J9", "J10"), dice=[2 if offered else 3])
    assert (EXCHANGE in game.offers()) == offered


def test_only_germans_pay_for_the_german_exchange():
    game = assault([corps(3), corps(3)], axis={"K9": corps(2, nation="italian")})
    game.give(attack("J9 K9", "J10"), dice=[5])
    game.give(EXCHANGE)
    assert game.actors() == {"j9", "j9-2"}
    assert game.refusal(lose("K9")).rule == "6.6"


def test_no_exchange_is_bought_in_mud_or_by_the_soviets():
    for game, order in (
        (assault(army(8), **IN_MUD), attack("J9", "J10")),
        (counterattack(army(4)), attack("J10", "J9")),
    ):
        game.give(order, dice=[5])
        assert game.waiting_for[1] == "push"


def test_the_soviet_order_to_stand_covers_every_unit():
    assert results(assault(army(12), soviet_no_retreat=True), "J9", "J10") == "D - D DE DE BR"


def test_germans_stand_unit_by_unit():
    orders = StandingOrders(units={"j9": {"no_retreat": "always"}})
    game = counterattack([corps(2), corps(2)], axis_orders=orders)
    game.give(attack("J10", "J9"), dice=[5])
    assert (game.where("j9"), game.actors()) == ("eliminated", {"j9-2"})


def test_a_player_who_is_asked_may_name_the_unit_that_stands():
    game = counterattack([corps(2), corps(2)], axis_orders={"no_retreat": "ask"})
    game.give(attack("J10", "J9"))
    game.give(StandFast(units=["j9-2"]), dice=[3])
    assert game.actors() == {"j9"}


@pytest.mark.parametrize(
    ("neighbour", "answer", "retreating"),
    [
        ("always", PASS, {"j9"}),
        ("always", NO_RETREAT, set()),
        ("always", StandFast(units=["j9"]), set()),
        ("never", PASS, {"j9", "j9-2"}),
        ("never", NO_RETREAT, {"j9-2"}),
    ],
)
def test_the_answer_for_one_unit_leaves_its_neighbour_its_own_order(neighbour, answer, retreating):
    orders = StandingOrders(units={"j9": {"no_retreat": "ask"}, "j9-2": {"no_retreat": neighbour}})
    game = counterattack([corps(2), corps(2)], axis_orders=orders)
    game.give(attack("J10", "J9"))
    assert 'Will you order "No Retreat!" for Unit J9?' in game.view["prompt"]
    assert "By standing order, Unit J9-2" in game.view["prompt"]
    game.give(answer, dice=[5])
    # At 2:1 a 5 is DR, which eliminates the units that stand.
    assert {x for x in ("j9", "j9-2") if game.where(x) != "eliminated"} == retreating


def test_the_log_gives_the_result_of_a_unit_that_stood_alone():
    orders = StandingOrders(units={"j9": {"no_retreat": "always"}})
    game = counterattack([corps(2), corps(2)], axis_orders=orders)
    game.give(attack("J10", "J9"), dice=[5])
    assert game.events("combat")[0].text.endswith("For Unit J9, which stood, it is DE.")


def test_allies_never_stand():
    game = counterattack([corps(2), corps(2, nation="romanian")], axis_orders={"no_retreat": "ask"})
    game.give(attack("J10", "J9"))
    assert game.refusal(StandFast(units=["j9-2"])).rule == "6.5"
    game.give(NO_RETREAT, dice=[3])
    assert game.actors() == {"j9-2"}


@pytest.mark.parametrize(("nation", "supported"), [("german", True), ("romanian", False)])
def test_every_german_unit_and_no_ally_gives_mutual_support(nation, supported):
    axis = {"J9": corps(2, nation="italian"), "K9": corps(2, nation=nation)}
    game = barbarossa("soviet prepared_attacks", soviet={"J10": army(4)}, axis=axis)
    assert ("J9" not in game.destinations("J10")) == supported


def test_a_fortress_adds_to_its_city_even_for_dispersed_defenders():
    game = barbarossa(
        "axis prepared_attacks", axis={"B9": army(8)}, soviet={"A9": army(4)}, dispersed="A9"
    )
    assert odds(game, "B9", "A9").defense == 4 * (100 + 100 + 150) / 100
