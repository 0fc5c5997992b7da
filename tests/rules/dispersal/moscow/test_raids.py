"""Rule 8.7: a raid by rail hurts the Axis's supply, but only an encirclement isolates it."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from app.features.computer.simulation import Player, sittings
from rules.core.game import Game
from rules.core.supply import Supply
from rules.core.units import Side
from rules.dispersal.marks import dispersed
from rules.eastern_front import Weather
from tests.rules.dispersal.positions import army, corps
from tests.rules.dispersal.strategic.positions import MOSCOW, cleared, front, moscow
from tests.rules.positions import END_PHASE, rail
from tests.shipped import shipped

MUD, SNOW = 2, 4
ROADS_IN = ["G2", "C2", "K3", "I1"]
"""A hex on each of the four roads from the west edge."""
WITHOUT_DETOURS = {key: value for key, value in MOSCOW.items() if key != "supply_detours"}


def supply(game, labels):
    return [game.unit(label)["supply"] for label in labels.split()]


def raided(document):
    """The Axis holds the highway as far as Vyazma, in E5, and the Warsaw road as far as G5."""
    soviet = dict.fromkeys(["A12", "B12", "C12", "D12"], army(1))
    axis = dict.fromkeys(["E5", "E6", "G5"], corps(3))
    held = "F4 F5 G4"
    game = moscow(
        "soviet replacements", document, turn=MUD, axis=axis, soviet=soviet, axis_held=held
    )
    assert supply(game, "E5 E6 G5") == ["supplied"] * 3
    for start, target in zip(soviet, ROADS_IN, strict=True):
        game.give(rail(start, target))
    return game


def test_a_raid_on_the_four_roads_leaves_supplied_only_the_units_at_a_town():
    assert supply(raided(MOSCOW), "E5 E6 G5") == ["supplied", "supplied", "unsupplied"]


def test_a_scenario_without_detours_lets_that_raid_isolate():
    assert supply(raided(WITHOUT_DETOURS), "E5 E6 G5") == ["isolated"] * 3


def test_the_line_that_is_shown_goes_round_the_raiders():
    at = raided(MOSCOW).game.position
    for unit in at.on_map(Side.AXIS):
        line = at.supply_line(unit)
        assert (line[0], line[-1] in at.scenario.homes[Side.AXIS]) == (unit.hex, True)
        assert all(one.distance(other) == 1 for one, other in pairwise(line))
        assert at.occupied(Side.SOVIET).isdisjoint(line)


def test_the_raid_does_not_deny_the_axis_its_victory():
    raiders = dict.fromkeys(ROADS_IN, army(1))
    game = moscow("soviet combat", MOSCOW, turn=SNOW, axis={"D9": army(8)}, soviet=raiders)
    game.give(END_PHASE)
    assert game.state.result.winner == "axis"


@pytest.mark.parametrize(
    ("soviet", "status"),
    [
        (dict.fromkeys(["E5", "E6", "F5", "F7", "G5", "G6"], army(1)), "isolated"),
        (dict.fromkeys(["E5", "E6", "F5", "F7", "G5"], army(1)), "unsupplied"),
        (dict.fromkeys(["E5", "G5", "F7"], front(4)), "isolated"),
        ({f"{row}3": army(1) for row in "ABCDEFGHIJKL"}, "isolated"),
        ({f"{row}2": front(4) for row in "BEHK"}, "unsupplied"),
    ],
    ids=["a ring", "a ring with a gap", "a ring of zones", "an unbroken line", "distant zones"],
)
def test_only_an_encirclement_isolates(soviet, status):
    game = moscow("axis movement", MOSCOW, turn=MUD, axis={"F6": army(8)}, soviet=soviet)
    assert supply(game, "F6") == [status]


def test_raiders_that_have_walked_along_the_west_edge_do_not_close_it():
    edge = " ".join(f"{row}1" for row in "ABCDEFGHIJKL")
    game = moscow("axis movement", MOSCOW, turn=MUD, axis={"F6": army(8)}, soviet_held=edge)
    assert supply(game, "F6") == ["unsupplied"]


def test_the_soviet_side_has_no_detours():
    roadless = cleared(MOSCOW, roads=[])
    game = moscow("axis movement", roadless, turn=MUD, soviet={"A2": army(2)}, soviet_held="")
    assert supply(game, "A2") == ["isolated"]


def mid_game(seed):
    """The Soviet rail phases of the first three turns, in Mud, when lines are shortest."""
    found = {}
    for game in sittings(shipped("moscow"), dict.fromkeys(Side, Player.COMPUTER), seed):
        if game.state.result or len(found) == 3:
            break
        if game.step.id == "replacements":
            state = replace(game.state, weather=Weather.MUD)
            found.setdefault(state.turn, Game.at(game.ruleset, game.scenario, state))
    return found.values()


def isolated_by(game, hexes):
    """How many Axis units are isolated once Soviet units have got off their trains in `hexes`."""
    state, pairs = game.state, zip(game.position.on_map(Side.SOVIET), hexes, strict=False)
    raiders = {x.id: dispersed(x, by_enemy=False).standing_in(hex) for x, hex in pairs}
    control = {**state.control, **dict.fromkeys(hexes, Side.SOVIET)}
    state = replace(state, units={**state.units, **raiders}, control=control)
    after = Game.at(game.ruleset, game.scenario, state).position
    return [after.supply(x) for x in after.on_map(Side.AXIS)].count(Supply.ISOLATED)


@pytest.mark.parametrize("seed", ["1", "2"])
def test_no_five_raiders_on_the_roads_isolate_a_quarter_of_the_army_group(seed):
    chance, worst = Random(seed), []
    for game in mid_game(seed):
        position = game.position
        free = position.board.hexes - position.occupied(Side.AXIS)
        roads = free & position.scenario.contested & position.controlled(Side.AXIS)
        raids = [chance.sample(sorted(roads), 5) for _ in range(50)]
        raids += [[*free.intersection(map(position.board.find, ROADS_IN)), x] for x in sorted(free)]
        worst.append(max(isolated_by(game, raid) for raid in raids))
    assert worst
    assert max(worst) < 16 / 4
