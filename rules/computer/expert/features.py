"""What can be said of a position in any game, as figures of about 0 to 1 that favour a side."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from rules.computer.doctrine import doctrine_of, rising
from rules.computer.expert.hunger import HARDSHIP
from rules.computer.layout import Layout
from rules.computer.situation import Situation
from rules.core.game import Game, SealedError, sealed
from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.units import Side, Status, Unit
from rules.mechanics import victory
from rules.mechanics.policies import Ruled
from rules.mechanics.scenario import StatedScenario

_USUAL_POINTS = 10
"""The scale of a score, in a game that names no places and no most."""
_SUSTAINED = 3
"""The most hexes a turn that an advance keeps up against an enemy."""
_NEAR = 3
"""The hexes within which a unit is counted on for an attack next turn."""
_TO_CARRY = 3
"""The odds at which a place is as likely to fall as not."""
_CLOSING = ("lead", "points", "goals", "want", "siege", "garrison")
"""The features that may count for more as the end comes near."""

Features = dict[str, tuple[float, float]]
"""By name, the figure for the first side and for the second."""


class _Army(NamedTuple):
    """One side, with the strength of each of its stacks, and that which is yet to come."""

    layout: Layout
    stacks: Mapping[Hex, float]
    coming: float
    whole: float

    @classmethod
    def of(cls, game: Game, side: Side) -> "_Army":
        doctrine, position = doctrine_of(game, side), game.position
        turn, last = position.state.turn, position.last_turn
        stacks: dict[Hex, float] = {}
        coming = whole = 0.0
        for unit in position.forces(side):
            if not unit.flies:
                whole += doctrine.strength(unit.off_map(Status.WAITING))
                if unit.location:
                    stacks[unit.hex] = stacks.get(unit.hex, 0) + doctrine.strength(unit)
                elif unit.is_due(last):
                    stay = (last + 1 - max(unit.due or 0, turn + 0.5)) / (last + 1 - turn)
                    coming += stay * doctrine.strength(unit)
        return cls(Layout(Situation(doctrine, 0)), stacks, coming, whole)

    def within(self, mask: int) -> float:
        bit = self.layout.atlas.bit
        return sum([strength for hex, strength in self.stacks.items() if bit[hex] & mask])


def features(game: Game) -> Features:
    """Of a game that is not over. They are meant for the start of either side's turn."""
    armies = {side: _Army.of(game, side) for side in Side}
    ending = _if_it_ended(game.position)
    first, second = (_of_side(game, armies[x], armies[x.enemy], ending) for x in Side)
    return {name: (figure, second[name]) for name, figure in first.items()}


def _of_side(game: Game, own: _Army, foe: _Army, ending: Ruled) -> dict[str, float]:
    position: Ruled = game.position
    situation, front = own.layout.situation, foe.layout.front
    side, scale = situation.side, (own.whole + foe.whole) / 2 or 1
    turns_left = position.turns_left + 1
    ours, theirs = sum(own.stacks.values()) + own.coming, sum(foe.stacks.values()) + foe.coming
    strength, foes = situation.doctrine.strength, position.on_map(side.enemy)
    result, scores = ending.state.result, [victory.points(x, side) or 0 for x in (position, ending)]
    printed_pace = sum(unit.counter.movement for unit in situation.units)
    found = {
        "seat": 1.0,
        "time": turns_left / (position.last_turn - position.scenario.first_turn + 1),
        "going": sum(map(situation.pace, situation.units)) / (printed_pace or 1),
        "move": float(game.state.active is side),
        "troops": ours / scale,
        "odds": ours / (ours + theirs or 1),
        "want": sum([strength(x) * HARDSHIP[position.supply(x)] for x in foes]) / scale,
        "shock": sum([strength(x) for x in foes if not situation.pace(x)]) / scale,
        "outflanking": foe.within(~front.secure) / scale,
        "ground": own.layout.front.secure.bit_count() / len(situation.atlas.bit),
        "lead": float(bool(result and result.winner is side)),
        "brink": float(victory.why_won(position, side) is not None),
        "points": fmean(scores) / _most_points(position),
        "progress": situation.doctrine.progress(),
        **_at_the_goals(own, foe, turns_left),
    }
    return found | {f"late {name}": found[name] / turns_left for name in _CLOSING}


def _at_the_goals(own: _Army, foe: _Army, turns_left: int) -> dict[str, float]:
    """What the side holds, and its prospects of taking the rest, now and in the time left."""
    situation, position = own.layout.situation, own.layout.situation.position
    goals = list(position.objectives())
    total = sum(goal.points or 1 for goal in goals)
    found = dict.fromkeys(("goals", "footholds", "garrison", "siege", "storm", "approach"), 0.0)
    for goal in goals:
        found["goals"] += (goal.points or 1) / total * (goal.side is situation.side)
        share = (goal.points or 1) / total / len(goal.hexes)
        for hex in sorted(goal.hexes):
            stack = position.stack(hex)
            defense = sum([situation.doctrine.defense(unit, hex) for unit in stack]) + 1
            if situation.holds(hex):
                threat = sum(_bearing_on(hex, foe, 1))
                found["footholds"] += share
                found["garrison"] += share * (1 - rising(threat / defense, _TO_CARRY))
            else:
                found["siege"] += share * rising(sum(_bearing_on(hex, own, 1)) / defense, _TO_CARRY)
                found["storm"] += share * (1 - (1 - _chance_to_take(hex, own)) ** turns_left**0.5)
            ours, theirs = (sum(_bearing_on(hex, x, turns_left**0.5 + 1)) for x in (own, foe))
            found["approach"] += share * ours / (ours + theirs + defense)
    return found


def _chance_to_take(hex: Hex, army: _Army) -> float:
    """By one attack on the game's own table, with the strongest that are near on its open sides."""
    situation = army.layout.situation
    near = [x for x in situation.units if x.hex.distance(hex) <= min(situation.pace(x), _NEAR)]
    if hex not in situation.enemy_forces:
        return float(bool(near))
    sides: dict[Hex, list[Unit]] = {
        x: [] for x in situation.atlas.neighbours[hex] if x not in situation.enemy_forces
    }
    for unit in sorted(filter(situation.attack, near), key=situation.attack, reverse=True):
        within = (x for x in sides if unit.hex.distance(x) <= max(unit.hex.distance(hex) - 1, 1))
        room = (x for x in within if situation.umpire.fits([*sides[x], unit]))
        if origin := min(room, key=unit.hex.distance, default=None):
            sides[origin].append(unit)
    sorties = [(unit, origin) for origin, units in sides.items() for unit in units]
    if not (results := sorties and situation.doctrine.results(sorties, hex, trapped=False)):
        return 0
    attackers = [unit for unit, _ in sorties]
    return min(situation.doctrine.forecast(results, attackers, hex, trapped=False).cleared, 1)


def _bearing_on(hex: Hex, army: _Army, turns: float) -> Iterator[float]:
    """The attack of each stack, which counts for a fifth if it needs so many turns to come up."""
    for force in army.layout.situation.own_forces.values():
        march = max(force.hex.distance(hex) - 1, 0) / min(max(force.pace, 1), _SUSTAINED)
        yield force.attack / (1 + (2 * march / turns) ** 2)


def _if_it_ended(position: Ruled) -> Ruled:
    """With its result, and with whatever the last reckoning takes off the map."""
    play = Play(position, sealed, sealed)
    with suppress(SealedError):
        position.rules.victory.judge(play)
    return play.position


def _most_points(position: Ruled) -> int:
    scenario = position.scenario
    stated = max(map(scenario.points_on_offer, Side)) if isinstance(scenario, StatedScenario) else 0
    return stated or sum(goal.points or 0 for goal in position.objectives()) or _USUAL_POINTS
