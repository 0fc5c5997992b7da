"""A stance: one way of reading the doctrine, and so one plan for a turn."""

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from rules.computer.doctrine import Aim, Doctrine, Posture, Rating
from rules.computer.expert import detachments, sieges
from rules.computer.expert.rear import Rear
from rules.computer.habits import Habits
from rules.computer.outlook import Outlook
from rules.core.hexes import Hex
from rules.core.supply import Supply
from rules.core.units import Unit
from rules.mechanics import supply

_FACTORS = dict.fromkeys(("drive", "ambition", "screen", "caution", "ground"), 1.7)
_FACTORS |= {"pocket": 1.7, "hunger": 1.7, "thrift": 1.4}
"""What a notch multiplies each figure of the posture by."""
_STEPS = {"wariness": 0.3, "breach": 0.04}
"""What a notch adds, to those that are often 0."""
_STAKES, _GUARD, _RESERVE, _ESTIMATES, _OPPORTUNISM = 1.5, 2, 2, 1.4, 0.7
_ENDGAME = 3
"""The last turns, in which the aims grow in worth."""
_FOCUS = 3
_OUTPOST = 3.6
"""What it is worth to clear one: enough for its hunters to attack, and too little to draw more."""


@dataclass(frozen=True)
class Stance(Outlook):
    """`notches` move the doctrine's habits. `focus` is an aim to prefer to the others.

    A hex that is `shunned` is attacked only if the losses on both sides are reason enough.
    """

    notches: Mapping[str, float] = field(default_factory=dict)
    focus: Hex | None = None
    shunned: frozenset[Hex] = frozenset()

    def habits(self, doctrine: Doctrine[Any]) -> Habits:
        return doctrine.habits().shifted(**self.notches)

    def has_second_thoughts(self, doctrine: Doctrine[Any]) -> bool:
        return self.habits(doctrine).polish > 0

    def posture(self, doctrine: Doctrine[Any]) -> Posture:
        posture, habits = doctrine.posture(), self.habits(doctrine)._asdict()
        figures = {x: getattr(posture, x) * factor ** habits[x] for x, factor in _FACTORS.items()}
        figures |= {x: max(getattr(posture, x) + step * habits[x], 0) for x, step in _STEPS.items()}
        return posture._replace(**figures)

    def aims(self, doctrine: Doctrine[Any]) -> Iterator[Aim]:
        habits = self.habits(doctrine)
        lateness = max(1 - doctrine.position.turns_left / _ENDGAME, 0)
        stakes = _STAKES ** (habits.stakes + 2 * habits.urgency * lateness)
        alarm = _ESTIMATES**habits.vigilance
        aims = {x.hex: x._replace(worth=x.worth * stakes, alarm=alarm) for x in doctrine.aims()}
        if habits.opportunism:
            aims = {x.hex: x for x in _by_weakness(doctrine, [*aims.values()], habits.opportunism)}
        if self.focus and (aim := aims.get(self.focus)):
            aims[aim.hex] = aim._replace(worth=aim.worth * _FOCUS, lure=aim.lure * _FOCUS)
        approaches = sieges.glacis(doctrine, [*aims.values()], habits.glacis)
        for aim in (*_in_its_rear(doctrine, habits), *(approaches if habits.glacis > 0 else ())):
            aims.setdefault(aim.hex, aim)
        return iter(aims.values())

    def errands(self, doctrine: Doctrine[Any]) -> Mapping[str, Hex]:
        habits, aims = self.habits(doctrine), list(doctrine.aims())
        sent = list[tuple[Unit, Hex]]()
        if (count := round(habits.menace)) > 0:
            sent += detachments.raiders(doctrine, aims, count)
        if habits.muster > 0:
            sent += detachments.stormers(doctrine, aims)
        if habits.watch > 0:
            sent += (*detachments.sentries(doctrine), *detachments.hunters(doctrine, aims))
        if habits.garrison > 0:
            called = detachments.reinforcements(doctrine, aims)
            sent += (x for x in called if detachments.is_far(doctrine, *x))
        return {unit.id: hex for unit, hex in sent}

    def held_back(self, doctrine: Doctrine[Any]) -> Set[str]:
        """A garrison that gave up its move to attack could not make room for a better one."""
        if self.habits(doctrine).garrison <= 0:
            return frozenset()
        called = detachments.reinforcements(doctrine, list(doctrine.aims()))
        units = (x for unit, hex in called for x in (unit, *doctrine.position.stack(hex)))
        return {unit.id for unit in units if doctrine.rating(unit).effort}

    def rating(self, doctrine: Doctrine[Any], unit: Unit) -> Rating:
        rating = doctrine.rating(unit)
        if unit.side is not doctrine.side:
            dread = self._notches(doctrine, "dread")
            return Rating(rating.attack * _ESTIMATES**dread, *rating[1:]) if dread else rating
        reserve = rating.effort and self._notches(doctrine, "reserve")
        return Rating(*rating[:3], rating.effort * _RESERVE**reserve) if reserve else rating

    def poor_odds(self, doctrine: Doctrine[Any]) -> float:
        return doctrine.poor_odds * math.pow(_ESTIMATES, self._notches(doctrine, "choosiness"))

    def appetite(self, doctrine: Doctrine[Any], hex: Hex) -> float:
        habits = self.habits(doctrine)
        spoiling = habits.spoiling > 0 and sieges.menace_of(doctrine, [*doctrine.aims()], hex)
        return math.pow(_ESTIMATES, habits.appetite) * (1 + habits.spoiling * spoiling)

    def privation(self, doctrine: Doctrine[Any], hex: Hex) -> float:
        is_isolated = supply.status(doctrine.position, doctrine.side, hex) is Supply.ISOLATED
        return doctrine.starvation * is_isolated

    def covets(self, hex: Hex) -> bool:
        return hex not in self.shunned

    def _notches(self, doctrine: Doctrine[Any], habit: str) -> float:
        """One of the `habits`, for the methods that are asked too often to work them all out."""
        return float(getattr(doctrine.habits(), habit) + self.notches.get(habit, 0))


def _by_weakness(doctrine: Doctrine[Any], aims: Sequence[Aim], notches: float) -> Iterator[Aim]:
    """Each aim draws more as its garrison is weaker than the mean of them all."""
    stacks = {aim.hex: doctrine.position.stack(aim.hex) for aim in aims}
    guards = {
        hex: 1 + sum([doctrine.defense(x, hex) for x in stack if x.side is not doctrine.side])
        for hex, stack in stacks.items()
    }
    mean = sum(guards.values()) / (len(guards) or 1)
    for aim in aims:
        ease = 2 * mean / (mean + guards[aim.hex])
        yield aim._replace(lure=aim.lure * ease ** (_OPPORTUNISM * notches))


def _in_its_rear(doctrine: Doctrine[Any], habits: Habits) -> Iterator[Aim]:
    own = Rear(doctrine, doctrine.side)
    if habits.watch > 0:
        # An outpost that has no hunters of its own is left to the army's hunts.
        hunted = {hex for _, hex in detachments.hunters(doctrine, [*doctrine.aims()])}
        yield from (Aim(hex, _OUTPOST, lure=0) for hex in sorted(hunted))
    for aim in (*own.relief(), *own.hunts()):
        yield aim._replace(worth=aim.worth * _GUARD**habits.guard)
