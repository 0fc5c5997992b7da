"""Shares the army out: each unit is sent toward an aim, or to face an enemy stack."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.computer.situation import Situation
from rules.core.hexes import Hex
from rules.core.units import Unit

_GUARD_RANGE = 2
"""An aim is guarded once the enemy is within so many turns of it."""


@dataclass
class Mission:
    """Its appeal falls as the strength `sent` grows beside its `demand`."""

    distance: Callable[[Hex], int]
    near_enough: int
    urgency: float
    demand: float
    offensive: bool = False
    sent: float = 0

    def gap(self, hex: Hex) -> int:
        return max(self.distance(hex) - self.near_enough, 0)


class Missions:
    """`cut_off` is a mask of the side's stacks that have no line home."""

    def __init__(self, situation: Situation, cut_off: int) -> None:
        self._situation = situation
        self._cut_off = cut_off
        self._missions = [*self._to_aims(), *self._to_the_enemy()]
        self._given: dict[str, Mission | None] = {}
        gaps = {x: [y.gap(x) for y in self._missions] for x in situation.own_forces}
        # The units nearest to some mission choose first, and the reserves fill what is left.
        for unit in sorted(situation.units, key=lambda unit: min(gaps[unit.hex], default=0)):
            self._given[unit.id] = self._breakout(unit) or self._choose(unit, gaps[unit.hex])

    def of(self, unit: Unit) -> Mission | None:
        """A unit that is yet to arrive goes where the need is greatest."""
        if unit.id not in self._given:
            self._given[unit.id] = self._choose(unit, [0] * len(self._missions))
        return self._given[unit.id]

    def _choose(self, unit: Unit, gaps: list[int]) -> Mission | None:
        doctrine = self._situation.doctrine
        pace, worth = max(doctrine.pace(unit), 1), doctrine.worth(unit)
        best, most = None, 0.0
        for mission, gap in zip(self._missions, gaps, strict=True):
            need = mission.demand / (mission.demand + mission.sent)
            if mission.offensive:
                appeal = mission.urgency * need / (2 + gap / pace)
            else:
                appeal = mission.urgency * need * need / (1 + gap / pace)
            if appeal > most:
                best, most = mission, appeal
        if best:
            best.sent += worth
        return best

    def _breakout(self, unit: Unit) -> Mission | None:
        """A unit that is cut off makes for its friends, unless it has an aim to hold."""
        situation, atlas = self._situation, self._situation.atlas
        if not atlas.bit[unit.hex] & self._cut_off:
            return None
        if any(aim.distance(unit.hex) <= 1 and situation.holds(aim) for aim in situation.aims):
            return None
        friends = atlas.mask(situation.own_forces) & ~self._cut_off | situation.home
        nearest = min(atlas.hexes(friends), key=unit.hex.distance, default=None)
        return nearest and Mission(nearest.distance, 0, 1, 1)

    def _to_aims(self) -> Iterator[Mission]:
        situation = self._situation
        army = sum(force.worth for force in situation.own_forces.values()) + 1
        wanted = [aim for aim in situation.aims.values() if not situation.holds(aim.hex)]
        greatest = max((aim.worth for aim in situation.aims.values()), default=1)
        for aim in situation.aims.values():
            distance = situation.atlas.distances(aim.hex).__getitem__
            urgency = 3 * (aim.worth / greatest) ** 0.5 * situation.whim(aim.hex)
            if aim in wanted:
                share = aim.worth / sum(other.worth for other in wanted)
                yield Mission(distance, 0, urgency * situation.temper.ambition, army * share, True)
            elif threat := sum(
                force.attack
                for force in situation.enemy_forces.values()
                if distance(force.hex) <= _GUARD_RANGE * force.pace
            ):
                yield Mission(distance, 1, urgency, min(threat, aim.worth) / 2)

    def _to_the_enemy(self) -> Iterator[Mission]:
        """Stacks that stand near the aims, or around friends who are cut off, come first."""
        situation, atlas = self._situation, self._situation.atlas
        ring = atlas.grown(atlas.grown(self._cut_off))
        for hex, force in situation.enemy_forces.items():
            urgency = situation.ground.importance[hex] ** 0.5 + bool(atlas.bit[hex] & ring) / 2
            yield Mission(hex.distance, 2, urgency, force.worth + 1)
