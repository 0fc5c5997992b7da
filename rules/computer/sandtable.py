"""The side's units, pushed about before any order is given, and what a layout of them is worth.

A line has no rule of its own here. It comes of counting the ground that the enemy could not reach
next turn, and the units that he could not get behind.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from rules.computer.missions import Missions
from rules.computer.situation import Situation
from rules.core.doctrine import Path
from rules.core.hexes import Hex
from rules.core.units import Unit

_FINALISTS = 5
"""The hexes for one unit that are judged by the whole front, after a glance at them all."""
_DEPOT = 0.3
_SURROUNDED = 1.4
"""How much an attack gains from having the defenders on four sides or more."""


class Front(NamedTuple):
    """Masks: the enemy's `reach`, and the hexes that have a line home, or keep it come what may."""

    reach: int
    linked: int
    secure: int
    worth: float


class SandTable:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.doctrine, self.atlas, self.temper = (
            situation.doctrine,
            situation.atlas,
            situation.temper,
        )
        self.stacks: dict[Hex, list[Unit]] = {}
        self.where: dict[str, Hex] = {}
        self.occupied = self._zoners = 0
        self._worths: dict[Hex, float] = {}
        self._fronts: dict[tuple[int, int], Front] = {}
        self._fed: dict[Hex, bool] = {}
        for unit in situation.units:
            self.put(unit, unit.hex)
        self._opening = self.occupied, self._zoners

    @cached_property
    def missions(self) -> Missions:
        occupied, zoners = self._opening
        return Missions(self.situation, occupied & ~self._front(occupied, zoners).linked)

    @cached_property
    def depots(self) -> set[Hex]:
        return set(self.doctrine.depots())

    @property
    def zone(self) -> int:
        return self.atlas.grown(self._zoners)

    @property
    def front(self) -> Front:
        return self._front(self.occupied, self._zoners)

    def lift(self, unit: Unit) -> None:
        if hex := self.where.pop(unit.id, None):
            self._restack(hex, [x for x in self.stacks[hex] if x.counter is not unit.counter])

    def put(self, unit: Unit, hex: Hex) -> None:
        self.lift(unit)
        self.where[unit.id] = hex
        self._restack(hex, [*self.stacks.get(hex, ()), unit])

    def has_room(self, hex: Hex, units: Sequence[Unit]) -> bool:
        staying = [x for x in self.stacks.get(hex, ()) if all(x is not y for y in units)]
        return self.doctrine.fits([*staying, *units])

    def worth(self) -> float:
        """The ground and pockets of this layout, less the units that are or may be cut off."""
        front, situation = self.front, self.situation
        exposed = sum(
            self._worths[hex] * situation.outnumbered(hex)
            for hex in self.atlas.hexes(self.occupied & ~front.secure)
        )
        cut_off = sum(
            map(self._worths.__getitem__, self.atlas.hexes(self.occupied & ~front.linked))
        )
        return front.worth - self.temper.pocket * (self.temper.caution * exposed + cut_off)

    def danger(self, hex: Hex, stack: Sequence[Unit], reach: int) -> float:
        """What a stack stands to lose next turn, with the aim that it may be holding."""
        situation, doctrine = self.situation, self.doctrine
        aim, flanks = situation.aims.get(hex), self.atlas.around[hex] & reach
        if not stack or not (flanks or aim):
            return 0
        total, per_side = situation.pressure(hex)
        if not total:
            return 0
        count = flanks.bit_count()
        sides = count - sum(1 - ford for bit, ford in self.atlas.fords[hex] if bit & flanks)
        # An aim must also reckon with a breakthrough.
        attack = min(total * (sides / count if count else 1), per_side * (sides + bool(aim) / 2))
        defense = sum([doctrine.defense(unit, hex) for unit in stack]) or 0.5
        lost, ousted = doctrine.peril(attack * (_SURROUNDED if count > 3 else 1), defense)
        losses = self.temper.caution * lost * sum(map(doctrine.worth, stack))
        return losses + ousted * aim.worth if aim else losses

    def keep(self, hex: Hex, stack: Sequence[Unit], reach: int) -> float:
        """What an aim is worth with this garrison."""
        aim = self.situation.aims[hex]
        if stack:
            return aim.worth - self.danger(hex, stack, reach)
        if aim.manned or not self.situation.holds(hex) or self.atlas.bit[hex] & reach:
            return 0
        return aim.worth * (0.7 if self.situation.pressure(hex)[0] else 1)

    def errand(self, unit: Unit) -> Callable[[Hex], float]:
        """What each hex is worth to a unit by itself: nearness to its mission, and supply."""
        mission, worth = self.missions.of(unit), self.doctrine.worth(unit)
        stride = self.temper.drive * worth / max(self.doctrine.pace(unit), 2)
        hunger, fed = self.temper.hunger * worth, self._fed

        def value(hex: Hex) -> float:
            if hex not in fed:
                fed[hex] = self.doctrine.is_fed(hex)
            return (-stride * mission.gap(hex) if mission else 0) - (0 if fed[hex] else hunger)

        return value

    def best_hex(self, unit: Unit, options: Mapping[Hex, float]) -> Hex | None:
        """The best of the hexes with room, each with a bonus of its own. Nothing is moved."""
        start = self.where.get(unit.id)
        self.lift(unit)
        errand, front = self.errand(unit), self.front
        own = {hex: bonus + errand(hex) for hex, bonus in options.items()}
        finalists = [unit.hex] if unit.location in own and self._suits(unit, unit.hex) else []
        for hex in self._ranked(unit, own, front):
            if len(finalists) > _FINALISTS:
                break
            if hex not in finalists and self._suits(unit, hex):
                finalists.append(hex)
        best = max(finalists, key=lambda x: own[x] + self._judge(unit, x, front), default=None)
        if start:
            self.put(unit, start)
        return best

    def gleanings(self, paths: Mapping[Hex, Path]) -> dict[Hex, float]:
        """What each path gains by the depots that it passes through."""
        depots = self.depots
        return {hex: _DEPOT * len(depots.intersection(path)) for hex, path in paths.items()}

    def _suits(self, unit: Unit, hex: Hex) -> bool:
        return hex not in self.stacks or self.doctrine.fits([*self.stacks[hex], unit])

    def _ranked(self, unit: Unit, own: Mapping[Hex, float], front: Front) -> list[Hex]:
        """The hexes in order of promise, by a glance that floods nothing."""
        situation, temper, atlas = self.situation, self.temper, self.atlas
        stake = temper.pocket * self.doctrine.worth(unit)
        gaps = front.reach & ~self.zone & ~situation.enemy if self.doctrine.has_zone(unit) else 0
        sheltered, linked = atlas.grown(front.secure), atlas.grown(front.linked)
        contested = atlas.grown(front.reach)

        def promise(hex: Hex) -> tuple[float, Hex]:
            bit, value = atlas.bit[hex], own[hex]
            if bit & contested or hex in situation.aims:
                value += self._change(unit, hex, front.reach)
                cover = (atlas.around[hex] & gaps).bit_count() + (not bit & self.occupied)
                cover *= situation.ground.importance[hex]
                if bit & sheltered:
                    value += temper.ground * cover
                else:
                    value += temper.ground * cover / 2
                    value -= stake * temper.caution * situation.outnumbered(hex)
            return value if bit & linked else value - stake, hex

        return sorted(own, key=promise, reverse=True)

    def _change(self, unit: Unit, hex: Hex, reach: int) -> float:
        stack = self.stacks.get(hex, ())
        if hex in self.situation.aims:
            return self.keep(hex, [*stack, unit], reach) - self.keep(hex, stack, reach)
        return self.danger(hex, stack, reach) - self.danger(hex, [*stack, unit], reach)

    def _judge(self, unit: Unit, hex: Hex, before: Front) -> float:
        """The worth of the layout with a lifted unit in `hex`, and the flanks that it covers."""
        near = [x for x in (hex, *self.atlas.neighbours[hex]) if x not in self.situation.aims]
        earlier = self._dangers(near, before.reach)
        self.put(unit, hex)
        reach = self.front.reach
        value = self.worth() + self.aims_worth() + earlier - self._dangers(near, reach)
        self.lift(unit)
        return value

    def aims_worth(self) -> float:
        reach, stacks = self.front.reach, self.stacks
        return sum([self.keep(hex, stacks.get(hex, ()), reach) for hex in self.situation.aims])

    def _dangers(self, hexes: Iterable[Hex], reach: int) -> float:
        return sum([self.danger(x, self.stacks[x], reach) for x in hexes if x in self.stacks])

    def _restack(self, hex: Hex, stack: list[Unit]) -> None:
        bit = self.atlas.bit[hex]
        self.occupied &= ~bit
        self._zoners &= ~bit
        if not stack:
            del self.stacks[hex]
            return
        self.stacks[hex], self._worths[hex] = stack, sum(map(self.doctrine.worth, stack))
        self.occupied |= bit
        if any(map(self.doctrine.has_zone, stack)):
            self._zoners |= bit

    def _front(self, occupied: int, zoners: int) -> Front:
        if (occupied, zoners) not in self._fronts:
            self._fronts[occupied, zoners] = self._survey(occupied, self.atlas.grown(zoners))
        return self._fronts[occupied, zoners]

    def _survey(self, occupied: int, zone: int) -> Front:
        situation, atlas, temper = self.situation, self.atlas, self.temper
        enemy, opens = situation.enemy, self.doctrine.friends_open_zones
        barred = enemy | situation.enemy_zone & ~(occupied if opens else 0)
        enemy_barred = occupied | zone & ~(enemy if opens else 0)
        reach = enemy | atlas.reach(situation.enemy_movers, occupied, zone, self.doctrine.zone_toll)
        safe = atlas.flood(situation.home, barred | reach)
        linked = atlas.grown(atlas.flood(safe | situation.home, barred)) | situation.home
        theirs = atlas.grown(atlas.flood(situation.enemy_home, enemy_barred)) | situation.enemy_home
        trapped = sum(situation.enemy_forces[hex].worth for hex in atlas.hexes(enemy & ~theirs))
        lost = sum(aim.worth for hex, aim in situation.aims.items() if not atlas.bit[hex] & linked)
        worth = temper.ground * situation.ground.total(safe) + temper.pocket * (trapped - lost / 2)
        return Front(reach, linked, atlas.grown(safe), worth)
