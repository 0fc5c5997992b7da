"""Section 11: the set-ups."""

from itertools import combinations

import pytest

from rules.core.units import Side, Size
from rules.dispersal.ground import ground_for
from rules.dispersal.movement import allowance
from tests.rules.dispersal.positions import NOVEMBER, entrench, position
from tests.rules.positions import END_PHASE, Table, attack, move
from tests.shipped import shipped

PUBLISHED = {
    "D1": {"17th Corps"},
    "D2": {"8th Motorised Corps"},
    "E2": {"14th Panzer Corps", "24th Panzer Division"},
    "F2": {"3rd Panzergrenadier Division", "16th Panzer Division"},
    "G2": {"6th Army", "94th Infantry Division"},
    "H2": {"305th Infantry Division"},
    "J2": {"71st Infantry Division"},
    "B2": {"63rd Army"},
    "C4": {"21st Army"},
    "E6": {"65th Army"},
    "F4": {"33rd Guards Rifle Division"},
    "F5": {"1st Tank Corps"},
    "G9": {"16th Tank Corps", "112th Rifle Division"},
    "H4": {"62nd Army"},
    "H5": {"13th Tank Corps"},
    "H9": {"10th NKVD Division"},
    "I5": {"23rd Tank Corps"},
    "K4": {"64th Army"},
    "N2": {"3rd Guards Cavalry Corps"},
    "N3": {"51st Army"},
    None: {"4th Air Corps", "8th Air Corps", "8th Air Army"},
}


def started(scenario):
    return Table(shipped(f"stalingrad-{scenario}")).start()


@pytest.mark.parametrize("scenario", ["july", "campaign"])
def test_july_opens_as_published_with_nobody_entrenched(scenario):
    game, stacks = started(scenario), {}
    for unit in game.view["units"]:
        if unit["status"] == "active":
            stacks.setdefault(unit["hex"], set()).add(unit["name"])
            assert "entrenched" not in unit["marks"]
    assert stacks == PUBLISHED
    assert (game.state.turn, game.waiting_for) == (1, ("axis", "air"))
    assert game.refusal(entrench("G2")).rule == "2.1"


def test_in_november_each_side_entrenches_the_units_it_wishes_at_no_cost():
    game = started("november")
    assert game.waiting_for == ("axis", "opening_entrenchment")
    assert game.refusal(entrench("G9")).rule == "1.2"
    game.give(entrench("ge-6-army"))
    assert game.refusal(entrench("ge-6-army")).rule == "4.5"
    game.give(END_PHASE)
    game.give(entrench("G9"))
    game.give(END_PHASE)
    dug_in = {unit["id"] for unit in game.view["units"] if "entrenched" in unit["marks"]}
    assert dug_in == {"ge-6-army", "su-62-army", "su-13-gds"}
    game.skip_to("soviet", "movement")
    assert game.preview(move("su-13-gds", "G10")).undoable


def test_november_opens_with_the_soviet_half_of_turn_13_and_the_city_divided():
    game = started("november")
    game.give(END_PHASE)
    game.give(END_PHASE)
    assert (game.state.turn, game.waiting_for) == (13, ("soviet", "replacements"))
    assert (game.unit("G9")["side"], game.unit("H9")["side"]) == ("soviet", "axis")
    assert {unit["supply"] for unit in game.view["units"] if unit["hex"] in ("G9", "H9")} == {
        "supplied"
    }


def approaches(opening, side, target):
    """The hexes beside `target` in which the side stands, or to which it can move in one turn."""
    units = opening.on_map(side)
    ground = ground_for(opening, units)
    reach = {hex for unit in units for hex in ground.routes(unit.hex, allowance(opening, unit))}
    return opening.board.labels(opening.board.neighbours[target] & (reach | opening.occupied(side)))


def strongest_stacks(counters, count):
    """The best `count` legal stacks, as if every unit could get to where it is needed."""
    ranked = sorted(counters, key=lambda counter: -counter.attack)
    armies = [counter for counter in ranked if counter.size is Size.ARMY][:count]
    others = [counter for counter in ranked if counter.size is not Size.ARMY][: 2 * count]
    best = max(combinations(armies + others, 2 * count), key=lambda x: sum(c.attack for c in x))
    return [[best[index].id, best[index + count].id] for index in range(count)]


@pytest.mark.parametrize(
    ("side", "turn", "target"),
    [(Side.SOVIET, 13, "H9"), (Side.AXIS, 14, "G9")],
)
def test_no_opening_attack_on_the_city_is_better_than_one_to_three(side, turn, target):
    """Bombing has Dispersed the garrison, and other units see to mutual support."""
    opening = shipped("stalingrad-november").position
    hexes = approaches(opening, side, opening.board.find(target))
    ready = [x.counter for x in opening.forces(side) if x.location or x.is_due(turn)]
    enemy = {
        label: list(stack)
        for label, stack in NOVEMBER["setup"]["hexes"].items()
        if opening.unit(stack[0]).side is side.enemy
    }
    attackers = dict(zip(hexes, strongest_stacks(ready, len(hexes)), strict=True))
    forces = {side.value: attackers, side.enemy.value: enemy}
    rules = {**NOVEMBER, "mutual_support": []}
    game = position(rules, f"{side} operational_attacks", turn=turn, dispersed=target, **forces)
    assessment = game.preview(attack(" ".join(hexes), target)).assessment
    assert assessment.column in ("1:5", "1:4", "1:3"), (hexes, assessment.summary)
