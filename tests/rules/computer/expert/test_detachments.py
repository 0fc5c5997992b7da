"""Units that are sent on errands, and the fight for the approaches to an aim."""

from functools import partial

import pytest

from rules.computer.doctrine import doctrine_of
from rules.computer.expert import search
from rules.computer.expert.stance import Stance
from rules.computer.layout import Layout
from rules.computer.situation import Situation
from rules.core.supply import Supply
from rules.core.units import Side
from tests.rules.computer.expert.turns import HABIT, REGULAR, play_turn
from tests.rules.dispersal.positions import JULY, NOVEMBER, army, corps, division, position, tanks

RAILWAY = "J1 J2 I2 I3 H4 H5 I5 I6"
BESIEGERS = {"G7": army(8), "H7": corps(6), "I7": corps(6), "F7": corps(6)}
CITY = {"G9": army(12), "H9": army(12), "G10": army(12)}


def july(at, soviet, axis=BESIEGERS, **rest):
    return position(JULY, at, turn=5, axis=axis, soviet=soviet, axis_held=RAILWAY, **rest)


@pytest.mark.parametrize(("player", "is_fed"), [(REGULAR, True), (HABIT, False)])
def test_a_cheap_unit_rides_for_the_railhead(player, is_fed):
    game = july("soviet movement", CITY | {"M1": tanks(2)})
    play_turn(player, game)
    at = game.game.position
    assert {at.supply(x) is Supply.SUPPLIED for x in at.on_map(Side.AXIS)} == {is_fed}


def test_a_unit_that_cannot_be_spared_does_not():
    game = july("soviet movement", CITY | {"M1": tanks(9)})
    assert not Stance().errands(doctrine_of(game.game, Side.SOVIET))


def test_a_good_defender_arrives_where_it_can_take_over_a_weak_garrison():
    weak = {"G9": [division(1), division(1)], "H9": [division(1), division(1)], "M9": army(3)}
    game = july("soviet replacements", weak, waiting="su-chuikov")
    play_turn(HABIT, game)
    assert game.where("su-chuikov") in ("G9", "H9")


def test_a_siege_makes_aims_of_the_near_approaches_only():
    game = july("axis movement", CITY, axis={"H7": army(8)})
    doctrine = doctrine_of(game.game, Side.AXIS)
    plain, siege = ({x.hex for x in Stance({"glacis": y}).aims(doctrine)} for y in (0, 1))
    added = {game.board.label(hex) for hex in siege - plain}
    assert {"G8", "H8"} <= added
    assert added.isdisjoint({"G10", "F10"})


@pytest.mark.parametrize(("notches", "target"), [(-1, "J9"), (3, "H8")])
def test_a_spoiling_attack_is_on_the_stack_that_could_storm_the_city(notches, target):
    soviet = {"I8": army(9), "G9": division(1), "H9": division(1)}
    axis = {"H8": division(3), "J9": division(2)}
    game = july("soviet operational_attacks", soviet, axis=axis)
    player = partial(search.rehearse, effort=0, stance=Stance({"spoiling": notches}))
    assert next(x.hex for x in play_turn(player, game) if x.type == "attack") == target


def errands(game, side):
    sent = Stance().errands(doctrine_of(game.game, side))
    return {game.where(unit_id): game.board.label(hex) for unit_id, hex in sent.items()}


@pytest.mark.parametrize(("player", "can_return"), [(REGULAR, True), (HABIT, False)])
def test_a_sentry_keeps_returning_armies_from_the_railhead(player, can_return):
    """By rule 9.4, none returns on the south edge to the west of an Axis unit."""
    axis = BESIEGERS | {"G8": army(12), "N3": corps(1)}
    game = july("axis movement", CITY, axis=axis, returning="su-62-army")
    play_turn(player, game)
    offers = game.game.offers(Side.SOVIET, "su-62-army")
    entries = {getattr(order, "to", None) for order, _ in offers}
    assert "O9" in entries
    assert bool(entries & {"O1", "O2", "O3"}) == can_return


def test_an_outpost_is_left_to_the_infantry_while_the_tanks_go_on():
    axis = BESIEGERS | {"M3": corps(4), "M4": corps(5), "N3": tanks(6)}
    game = july("axis movement", CITY | {"O1": corps(2)}, axis=axis)
    assert errands(game, Side.AXIS) == {"M3": "O1", "M4": "O1"}
    play_turn(HABIT, game, roll=6)
    assert game.board.find("O1") not in game.game.position.occupied(Side.SOVIET)


def test_no_hunter_is_sent_who_could_not_hurt_the_outpost():
    game = july("axis movement", CITY | {"O1": corps(2)}, axis=BESIEGERS | {"M3": corps(3)})
    assert not errands(game, Side.AXIS)


def test_in_winter_the_best_attackers_gather_beside_the_city():
    """Only H10 is open, and it holds two units."""
    axis = {"H9": army(9), "G8": army(9), "H8": army(9), "I8": army(9), "I9": army(9)}
    soviet = {"G9": army(9), "G10": corps(1), "F10": corps(5), "G11": corps(4), "H11": corps(3)}
    game = position(NOVEMBER, "soviet movement", turn=14, axis=axis, soviet=soviet)
    mustered = {start for start, hex in errands(game, Side.SOVIET).items() if hex == "H10"}
    assert mustered == {"F10", "G11"}


def test_a_vigilant_side_fears_more_for_the_same_garrison():
    game = july("soviet movement", CITY)
    doctrine, hex = doctrine_of(game.game, Side.SOVIET), game.board.find("H9")

    def danger(notches):
        layout = Layout(Situation(doctrine, 0, Stance({"vigilance": notches})))
        return layout.danger(hex, layout.stacks[hex], layout.front.reach)

    assert 0 < danger(0) < danger(2)
