"""The side's units, pushed about before any order is given, and what a layout of them is worth.

A line has no rule of its own here. It comes of counting the ground that the enemy could not reach
next turn, and the units that he could not get behind.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cached_property
from typing import NamedTuple

from rules.computer.missions import Missions
from rules.computer.situation import Situation
from rules.core.hexes import Hex
from rules.core.units import Unit
from rules.mechanics.paths import Path

_FINALISTS = 4
"""The hexes for one unit that are judged by the whole front, after a quick ranking of them all."""
_FINALISTS_IN_ALARM = 12
"""Likewise while the lifeline is in danger, since that ranking cannot tell what would cover it."""
DEPOT = 0.3
"""The worth of taking a hex of road or railway in passing."""
_SURROUNDED = 1.4
"""How much an attack gains from having the defenders on four sides or more."""


Moves = Mapping[str, Mapping[Hex, Path]]
"""Where each unit can go, by its id."""


class Front(NamedTuple):
    """Masks: the enemy's `reach`, and the hexes that have a line home, or keep it come what may."""

    reach: int
    linked: int
    secure: int
    worth: float


class Layout:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.doctrine = situation.doctrine
        self.atlas = situation.atlas
        self.posture = situation.posture
        self.stacks: dict[Hex, list[Unit]] = {}
        self.where: dict[str, Hex] = {}
        self.occupied = self._zoners = 0
        self._worths: dict[Hex, float] = {}
        self._fronts: dict[tuple[int, int], Front] = {}
        self._dangers: dict[tuple[object, ...], float] = {}
        self._errands: dict[str, Callable[[Hex], float]] = {}
        for unit in situation.units:
            self.put(unit, unit.hex)
        self._opening = self.occupied, self._zoners

    @cached_property
    def missions(self) -> Missions:
        occupied, zoners = self._opening
        return Missions(self.situation, occupied & ~self._front(occupied, zoners).linked)

    @cached_property
    def depots(self) -> set[Hex]:
        return self.situation.umpire.depots()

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

    def restore(self, layout: Mapping[str, Hex]) -> None:
        for unit in self.situation.units:
            if self.where[unit.id] != layout[unit.id]:
                self.put(unit, layout[unit.id])

    def make_room(self, hex: Hex, staying: Set[str], paths: Moves) -> bool:
        """Move the weakest other units out of an overstacked hex, and say if that was enough."""
        fits, stack = self.situation.umpire.fits, self.situation.position.stack
        for unit in sorted(self.stacks[hex], key=self.situation.worth):
            if unit.id not in staying and not fits(self.stacks[hex]):
                # Two full hexes cannot swap units, so it needs a hex that has room already.
                ways_out = {x: 0 for x in paths.get(unit.id, ()) if fits([*stack(x), unit])}
                self.put(unit, self.best_hex(unit, ways_out) or hex)
        return fits(self.stacks[hex])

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
        return front.worth - self.posture.pocket * (self.posture.caution * exposed + cut_off)

    def total(self) -> float:
        """All that the layout is judged by: its worth, its aims, its dangers and its missions."""
        errands = sum([self.errand(x)(self.where[x.id]) for x in self.situation.units])
        return self.worth() + self.aims_worth() - self.risks() + errands

    def risks(self) -> float:
        """What the stacks that hold no aim stand to lose."""
        posts = (hex for hex in self.stacks if hex not in self.situation.aims)
        return self._at_risk(posts, self.front.reach)

    def total_with(self, unit: Unit, hex: Hex) -> float:
        """The total if a unit stood in `hex`. It is put back afterwards."""
        post = self.where[unit.id]
        self.put(unit, hex)
        total = self.total()
        self.put(unit, post)
        return total

    def barriers(self, taken: int = 0, left: int = 0) -> int:
        """Where the enemy could not trace supply, with some hexes `left` and others `taken`."""
        zone = self.atlas.grown(self._zoners & ~left | taken)
        return self._barriers(self.occupied & ~left | taken, zone)

    def trapped(self, taken: int = 0, left: int = 0) -> int:
        """The enemy's hexes that would then have no line home."""
        return self._trapped(self.barriers(taken, left))

    def _barriers(self, occupied: int, zone: int) -> int:
        return occupied | zone & ~(
            self.situation.enemy if self.situation.umpire.friends_open_zones else 0
        )

    def _trapped(self, barriers: int) -> int:
        atlas, home = self.atlas, self.situation.enemy_home
        return self.situation.enemy & ~(atlas.grown(atlas.flood(home, barriers)) | home)

    def danger(self, hex: Hex, stack: Sequence[Unit], reach: int) -> float:
        """What a stack stands to lose next turn, with the aim that it may be holding."""
        flanks = self.atlas.around[hex] & reach
        if not stack or not (flanks or hex in self.situation.aims):
            return 0
        key = hex, flanks, *map(id, stack)
        if key not in self._dangers:
            self._dangers[key] = self._danger(hex, stack, flanks)
        return self._dangers[key]

    def _danger(self, hex: Hex, stack: Sequence[Unit], flanks: int) -> float:
        doctrine, aim = self.doctrine, self.situation.aims.get(hex)
        total, per_side = self.situation.pressure(hex)
        sides: float = (count := flanks.bit_count())
        for bit, ford in self.atlas.fords[hex]:
            sides -= 1 - ford if bit & flanks else 0
        # An aim must also reckon with a breakthrough.
        attack = min(total * (sides / count if count else 1), per_side * (sides + bool(aim)))
        attack *= aim.alarm if aim else 1
        defense = worth = 0.0
        for unit in stack:
            defense += doctrine.defense(unit, hex)
            worth += self.situation.worth(unit)
        lost, ousted = doctrine.peril(attack * (_SURROUNDED if count > 3 else 1), defense or 0.5)
        return self.posture.caution * lost * worth + (ousted * aim.worth if aim else 0)

    def keep(self, hex: Hex, stack: Sequence[Unit], reach: int) -> float:
        """What an aim is worth with this garrison."""
        aim = self.situation.aims[hex]
        if stack:
            return aim.worth - self.danger(hex, stack, reach)
        if aim.manned or not self.situation.holds(hex) or self.atlas.bit[hex] & reach:
            return 0
        return aim.worth * (0.5 if self.situation.pressure(hex)[0] else 1)

    def errand(self, unit: Unit) -> Callable[[Hex], float]:
        """What each hex is worth to a unit by itself: nearness to its mission, and supply."""
        if unit.id not in self._errands:
            mission, worth, is_fed = (
                self.missions.of(unit),
                self.situation.worth(unit),
                self.situation.umpire.is_fed,
            )
            stride = self.posture.drive * worth / max(self.situation.pace(unit), 2)
            hunger, privation = self.posture.hunger, self.situation.outlook.privation

            def value(hex: Hex) -> float:
                want = 0 if is_fed(hex) else (hunger + privation(self.doctrine, hex)) * worth
                return (-stride * mission.gap(hex) if mission else 0) - want

            self._errands[unit.id] = value
        return self._errands[unit.id]

    def best_hex(self, unit: Unit, options: Mapping[Hex, float]) -> Hex | None:
        """The best of the hexes with room, each with a bonus of its own. Nothing is moved."""
        start = self.where.get(unit.id)
        self.lift(unit)
        errand, front = self.errand(unit), self.front
        own = {hex: bonus + errand(hex) for hex, bonus in options.items()}
        finalists = [unit.hex] if unit.location in own and self.has_room(unit, unit.hex) else []
        is_alarmed = self.situation.lifeline & self.atlas.grown(front.reach)
        for hex in self._ranked(unit, own, front):
            if len(finalists) > (_FINALISTS_IN_ALARM if is_alarmed else _FINALISTS):
                break
            if hex not in finalists and self.has_room(unit, hex):
                finalists.append(hex)
        best = max(finalists, key=lambda x: own[x] + self._judge(unit, x, front), default=None)
        if start:
            self.put(unit, start)
        return best

    def depot_bonuses(self, paths: Mapping[Hex, Path]) -> dict[Hex, float]:
        """What each path gains by the depots that it passes through."""
        depots = self.depots
        return {hex: DEPOT * len(depots.intersection(path)) for hex, path in paths.items()}

    def has_room(self, unit: Unit, hex: Hex) -> bool:
        if hex not in self.stacks or self.where.get(unit.id) == hex:
            return True
        return self.situation.umpire.fits([*self.stacks[hex], unit])

    def _ranked(self, unit: Unit, own: Mapping[Hex, float], front: Front) -> list[Hex]:
        """The hexes in order of promise, by a reckoning that floods nothing."""
        situation, posture, atlas = self.situation, self.posture, self.atlas
        stake = posture.pocket * self.situation.worth(unit)
        gaps = (
            front.reach & ~self.zone & ~situation.enemy
            if self.situation.umpire.has_zone(unit)
            else 0
        )
        sheltered, linked = atlas.grown(front.secure), atlas.grown(front.linked)
        contested = atlas.grown(front.reach)

        def promise(hex: Hex) -> tuple[float, Hex]:
            bit, value = atlas.bit[hex], own[hex]
            if bit & contested or hex in situation.aims:
                value += self._change(unit, hex, front.reach)
                cover = (atlas.around[hex] & gaps).bit_count() + (not bit & self.occupied)
                cover *= situation.importance.of[hex]
                if bit & sheltered:
                    value += posture.ground * cover
                else:
                    value += posture.ground * cover / 2
                    value -= stake * posture.caution * situation.outnumbered(hex)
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
        earlier = self._at_risk(near, before.reach)
        self.put(unit, hex)
        reach = self.front.reach
        value = self.worth() + self.aims_worth() + earlier - self._at_risk(near, reach)
        self.lift(unit)
        return value

    def aims_worth(self) -> float:
        reach, stacks = self.front.reach, self.stacks
        return sum([self.keep(hex, stacks.get(hex, ()), reach) for hex in self.situation.aims])

    def _at_risk(self, hexes: Iterable[Hex], reach: int) -> float:
        return sum([self.danger(x, self.stacks[x], reach) for x in hexes if x in self.stacks])

    def _restack(self, hex: Hex, stack: list[Unit]) -> None:
        bit = self.atlas.bit[hex]
        self.occupied &= ~bit
        self._zoners &= ~bit
        if not stack:
            del self.stacks[hex]
            return
        self.stacks[hex], self._worths[hex] = stack, sum(map(self.situation.worth, stack))
        self.occupied |= bit
        if any(map(self.situation.umpire.has_zone, stack)):
            self._zoners |= bit

    def _front(self, occupied: int, zoners: int) -> Front:
        if (occupied, zoners) not in self._fronts:
            self._fronts[occupied, zoners] = self._survey(occupied, self.atlas.grown(zoners))
        return self._fronts[occupied, zoners]

    def _survey(self, occupied: int, zone: int) -> Front:
        situation, atlas, posture = self.situation, self.atlas, self.posture
        enemy, opens = situation.enemy, self.situation.umpire.friends_open_zones
        barred = enemy | situation.enemy_zone & ~(occupied if opens else 0)
        reach = enemy | atlas.reach(
            situation.enemy_movers, occupied, zone, self.situation.umpire.zone_toll
        )
        safe = atlas.flood(situation.home, barred | (reach if opens else atlas.grown(reach)))
        linked = atlas.grown(atlas.flood(safe | situation.home, barred)) | situation.home
        pockets = self._trapped(self._barriers(occupied, zone))
        trapped = sum(situation.enemy_forces[hex].worth for hex in atlas.hexes(pockets))
        secure, lost = atlas.grown(safe), 0.0
        for hex, aim in situation.aims.items():
            if not atlas.bit[hex] & linked:
                lost += aim.worth
            elif not atlas.bit[hex] & secure and situation.holds(hex):
                lost += aim.worth * situation.outnumbered(hex)
        worth = posture.ground * situation.importance.total(safe)
        worth += posture.pocket * (trapped - lost / 2)
        if line := situation.lifeline & ~occupied:
            breaks = (line & atlas.grown(reach)).bit_count() + (line & barred).bit_count()
            worth -= posture.lifeline_cost * breaks**0.7
        return Front(reach, linked, secure, worth)
