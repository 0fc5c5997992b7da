"""Units that are taken from the line for a task of their own, which may last several turns.

Nothing is remembered. Whoever was sent last turn is now the nearest, and so is chosen again.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from rules.computer.doctrine import Aim, Doctrine
from rules.computer.expert.rear import Rear
from rules.core.hexes import Hex
from rules.core.units import Unit

_ALARM = 5
"""An aim is in danger with the enemy within so many hexes."""
_BETTER = 1.3
"""How many times as strong a unit must make a garrison, to be called to it."""
_CHEAP = 0.07
"""The most of the army's strength that one raider may be."""
_ARRIVAL = 2
"""The turns that a unit is reckoned to need, if it can choose where to arrive."""
_LONGEST_RAID = 3
"""In turns."""


def reinforcements(doctrine: Doctrine[Any], aims: Sequence[Aim]) -> Iterator[tuple[Unit, Hex]]:
    """For each aim in danger, the unit that would add most to its garrison, if that is much."""
    position, side = doctrine.position, doctrine.side
    posts, enemy = {aim.hex for aim in aims}, position.occupied(side.enemy)
    units = [x for x in _at_hand(doctrine) if x.location not in posts]
    units = [x for x in units if not x.location or x.counter.defense > _BETTER * x.counter.attack]
    for hex in (aim.hex for aim in sorted(aims, key=lambda aim: -aim.worth)):
        is_held = position.state.control.get(hex) is side
        if not is_held or all(hex.distance(x) > _ALARM for x in enemy):
            continue
        stack = position.stack(hex)
        needed = _BETTER * _best_defense(doctrine, stack)
        unit = max(units, key=lambda x: _best_defense(doctrine, [*stack, x]), default=None)
        if unit and _best_defense(doctrine, [*stack, unit]) >= needed:
            units.remove(unit)
            yield unit, hex


def is_far(doctrine: Doctrine[Any], unit: Unit, hex: Hex) -> bool:
    """A unit within a move of an aim needs no errand, since garrisons are chosen first."""
    return not unit.location or unit.hex.distance(hex) > doctrine.rating(unit).pace


def raiders(doctrine: Doctrine[Any], aims: Sequence[Aim], count: int) -> Iterator[tuple[Unit, Hex]]:
    """The cheap units that could soonest reach the weakest place in the enemy's supply line."""
    if not (target := Rear(doctrine, doctrine.side.enemy).weak_spot()):
        return

    def turns(unit: Unit) -> float:
        pace = doctrine.rating(unit).pace or 0.1
        return unit.hex.distance(target) / pace if unit.location else _ARRIVAL

    posts, units = {aim.hex for aim in aims}, _at_hand(doctrine)
    most = _CHEAP * sum(map(doctrine.strength, units))
    cheap = (x for x in units if doctrine.strength(x) <= most and x.location not in posts)
    soonest = sorted(cheap, key=lambda x: (turns(x), doctrine.strength(x)))[:count]
    yield from ((unit, target) for unit in soonest if turns(unit) <= _LONGEST_RAID)


def _at_hand(doctrine: Doctrine[Any]) -> list[Unit]:
    """The ground units that are on the map, or are due by now."""
    forces, turn = doctrine.position.forces(doctrine.side), doctrine.position.state.turn
    return [x for x in forces if not x.flies and (x.location or x.is_due(turn))]


def _best_defense(doctrine: Doctrine[Any], units: Sequence[Unit]) -> int:
    """Of them all, or of all but one if they could not stack together."""
    stacks = [units, *combinations(units, len(units) - 1)] if units else []
    fitting = filter(doctrine.umpire.fits, stacks)
    return max((sum([x.counter.defense for x in stack]) for stack in fitting), default=0)
