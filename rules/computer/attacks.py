"""Massing for attacks: which hexes to strike, with whom, and from where."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cache, partial
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from rules.computer.doctrine import Sortie
from rules.computer.layout import Layout, Moves
from rules.core.hexes import Hex
from rules.core.units import Unit

_WORTHWHILE = 0.1
_SPARING = 0.01
"""The share of its worth that using a unit costs, so that none is used for nothing."""
_DETOUR = 0.6
"""The share of the progress that a unit could have made instead, which an attack must repay."""
_GOOD_ODDS = 5
"""Beyond these, more units add little."""
_RETRIES = 2
"""The units that an attack on an aim tries leaving out, to meet its obligations with."""
_FOOTHOLD = 3
"""The hexes of ground that emptying one hex is reckoned to win."""


class Assault(NamedTuple):
    target: Hex
    sorties: tuple[Sortie, ...]
    worth: float


Operation = tuple[Assault, ...]
"""An assault, and then those that it obliges the side to make."""


class Staff:
    """Plans attacks on a layout. `paths` say where each unit that can attack may go first."""

    def __init__(self, layout: Layout, paths: Moves) -> None:
        self._layout, self._doctrine, self._situation = layout, layout.doctrine, layout.situation
        self._guards = set(self._situation.umpire.guarded)
        self._owed = self._situation.umpire.owed
        self._prizes: dict[Hex, float] = {}
        self._costs: dict[tuple[str, Hex], float] = {}
        self._appetite = cache(partial(self._situation.outlook.appetite, self._doctrine))
        self._paths = paths
        self._best_errands: dict[str, float] = {}
        self._moving = any(paths.values())
        self._able: dict[Hex, dict[str, tuple[Unit, list[Hex]]]] = defaultdict(dict)
        self.busy: set[str] = set()
        self.planned: list[Operation] = []
        self.throws = self._doctrine.throws
        for unit in self._situation.units:
            if unit.id in paths:
                for origin, target in self._strikes(unit):
                    self._able[target].setdefault(unit.id, (unit, []))[1].append(origin)

    def _strikes(self, unit: Unit) -> Iterator[tuple[Hex, Hex]]:
        """Each hex from which a unit could attack, with each of its targets there."""
        atlas, umpire, enemy = self._layout.atlas, self._situation.umpire, self._situation.enemy
        reach, targets = umpire.range(unit), enemy & ~atlas.mask(umpire.closed)
        contact = atlas.within(targets, reach, 0) & ~enemy
        for origin in sorted(atlas.hexes(contact & atlas.mask((unit.hex, *self._paths[unit.id])))):
            for target in atlas.hexes(atlas.within(atlas.bit[origin], reach, 0) & targets):
                if umpire.may_strike(unit, origin, target):
                    yield origin, target

    def operations(self) -> Iterator[Operation]:
        """The operations worth making, best first. Each is set out as it is given."""
        queue = [(-_rank(x), target) for target in sorted(self._able) if (x := self._plan(target))]
        heapify(queue)
        struck: set[Hex] = set()
        while queue:
            _, target = heappop(queue)
            operation = None if target in struck else self._plan(target)
            if operation and queue and -_rank(operation) > queue[0][0] + 1e-9:
                heappush(queue, (-_rank(operation), target))
            elif operation and self._commit(operation):
                struck.update(assault.target for assault in operation)
                self._guards -= struck
                self.planned.append(operation)
                yield operation

    def reinforced(self, assault: Assault) -> Assault:
        """The assault, joined by the idle units beside it that make it better."""
        target, neighbours = assault.target, self._layout.atlas.neighbours
        for unit, origins in self._able[target].values():
            obliges = self._guards.intersection(neighbours[unit.hex])
            if unit.id not in self.busy and unit.hex in origins and not obliges:
                joined = self._weigh(target, (*assault.sorties, (unit, unit.hex)))
                assault = joined if joined and joined.worth > assault.worth else assault
        return assault

    def forced(self, target: Hex) -> Assault | None:
        """The least bad attack on a hex."""
        return self._assemble(target, self.busy, self._guards - {target} - self._owed)

    def gain(self, results: tuple[str, ...], sorties: Sequence[Sortie], target: Hex) -> float:
        """What an attack with these results is worth, before the cost of the units' time."""
        return self._gain(results, sorties, target, self.is_trapped(target, sorties))

    def _gain(
        self, results: tuple[str, ...], sorties: Sequence[Sortie], target: Hex, trapped: bool
    ) -> float:
        units = self._doctrine.exposed(sorties, target)
        forecast = self._doctrine.forecast(results, units, target, trapped)
        inflicted, suffered, cleared = self._situation.outlook.expectation(forecast)
        inflicted *= self._appetite(target)
        gain = inflicted - suffered * self._layout.posture.thrift + cleared * self._prize(target)
        if suffered and (forsaken := self._situation.forsaken(units)):
            gain -= forsaken * suffered / sum(map(self._situation.attack, units))
        return gain

    def _prize(self, target: Hex) -> float:
        """What it is worth to empty a hex: as ground, as an aim, and as a way through."""
        if target not in self._prizes:
            situation, posture = self._situation, self._layout.posture
            aim = situation.aims.get(target)
            ground = _FOOTHOLD * posture.ground * situation.importance.of[target]
            gap = posture.breach and posture.breach * self._layout.missions.traffic(target)
            prize = (ground + gap + (aim.worth if aim else 0)) * situation.outlook.covets(target)
            self._prizes[target] = prize * situation.jitter(target)
        return self._prizes[target]

    def _plan(self, target: Hex) -> Operation | None:
        """The better of an assault that brings no obligations, and one that meets them."""
        others, neighbours = self._guards - {target}, self._layout.atlas.neighbours
        plans: list[Operation] = []
        if assault := self._assemble(target, self.busy, others):
            plans.append((assault,))
        is_guarded = any(not others.isdisjoint(neighbours[x]) for x in neighbours[target])
        tries, spared = 1 + _RETRIES * (target in self._situation.aims), set(self.busy)
        for _ in range(tries if is_guarded else 0):
            if not (assault := self._assemble(target, spared, frozenset())):
                break
            plans.append(self._with_obligations(assault, others))
            spared.add(min((unit for unit, _ in assault.sorties), key=self._situation.attack).id)
        best = max(plans, key=_worth, default=())
        return best if _worth(best) > _WORTHWHILE else None

    def _with_obligations(self, assault: Assault, guards: Set[Hex]) -> Operation:
        """The assault and its holding attacks, which may bring obligations of their own."""
        neighbours, operation = self._layout.atlas.neighbours, [assault]
        while True:
            earlier = [sortie for made in operation for sortie in made.sorties]
            near = {x for _, origin in earlier for x in neighbours[origin] if x in guards}
            if not (owed := near.difference(made.target for made in operation)):
                return tuple(operation)
            busy, target = self.busy.union(unit.id for unit, _ in earlier), min(owed)
            holding = self._assemble(target, busy, guards - near, earlier)
            if not holding and assault.target in self._situation.aims:
                holding = self._assemble(target, busy, frozenset(), earlier)
            if not holding:
                return ()
            operation.append(holding)

    def _assemble(
        self, target: Hex, busy: Set[str], shunned: Set[Hex], earlier: Sequence[Sortie] = ()
    ) -> Assault | None:
        """Add the likeliest units one by one, keep the best group, and drop whom it can spare."""
        doctrine, neighbours = self._doctrine, self._layout.atlas.neighbours
        sides = {x for _, origins in self._able[target].values() for x in origins}
        open_sides = [x for x in sides if shunned.isdisjoint(neighbours[x])]
        fords = {x: doctrine.ford(x, target) for x in open_sides}
        defenders = self._situation.position.stack(target)
        defense = sum(doctrine.defense(unit, target) for unit in defenders) or 1
        stake = self._situation.enemy_forces[target].worth * self._appetite(target)
        stake += self._prize(target)
        per_point = stake / (_GOOD_ODDS * defense)
        is_aim, thinks_of = target in self._situation.aims, self._situation.outlook.thinks_of
        obliged = earlier or target in self._owed or is_aim
        choices = []
        for unit, origins in self._able[target].values():
            if unit.id not in busy:
                punch = per_point * self._situation.attack(unit)
                merits = [
                    (punch * fords[x] - self._cost(unit, x), x) for x in origins if x in fords
                ]
                if merits:
                    choices.append((max(merits)[0], unit, merits))
        best, sorties, lacking = (
            None,
            list[Sortie](),
            0 if obliged else defense * self._situation.outlook.poor_odds(doctrine),
        )
        for _, unit, merits in sorted(choices, key=lambda choice: -choice[0]):
            ways = [x for x in merits if thinks_of(sorties, x[1], at_an_aim=is_aim)]
            if origin := self._origin(unit, ways, [*earlier, *sorties], stake):
                sorties.append((unit, origin))
                lacking -= self._situation.attack(unit)
                assault = None if lacking > 0 else self._weigh(target, sorties)
                if assault and (not best or assault.worth > best.worth):
                    best = assault
                elif best and len(sorties) > len(best.sorties) + 2 and best.worth > 0:
                    break
        return self._trimmed(best) if best and best.worth > -stake / 5 else best

    def _origin(
        self, unit: Unit, merits: list[tuple[float, Hex]], sorties: Sequence[Sortie], stake: float
    ) -> Hex | None:
        """The best side with room. One that faces the other attackers closes the way out."""

        def appeal(merit: tuple[float, Hex]) -> float:
            apart = min([merit[1].distance(hex) for _, hex in sorties], default=0)
            return merit[0] + stake * apart / 10

        for _, origin in sorted(merits, key=appeal, reverse=True) if merits[1:] else merits:
            together = [other for other, hex in sorties if hex == origin]
            if not self._moving or self._has_room(origin, [*together, unit]):
                return origin
        return None

    def _has_room(self, origin: Hex, attackers: Sequence[Unit]) -> bool:
        """Units that have no task and can move will make way."""
        there = self._layout.stacks.get(origin, ())
        fixed = [x for x in there if x.id in self.busy or not self._paths.get(x.id)]
        return self._situation.umpire.fits(
            [*(x for x in fixed if all(x is not y for y in attackers)), *attackers]
        )

    def _trimmed(self, assault: Assault) -> Assault:
        for spare in assault.sorties[:-1]:
            leaner = self._weigh(assault.target, [x for x in assault.sorties if x is not spare])
            if leaner and leaner.worth > assault.worth:
                assault = leaner
        return assault

    def _weigh(self, target: Hex, sorties: Sequence[Sortie]) -> Assault | None:
        trapped = self.is_trapped(target, sorties)
        if not (results := self._doctrine.results(sorties, target, trapped)):
            return None
        cost = sum([self._cost(unit, origin) for unit, origin in sorties])
        return Assault(target, tuple(sorties), self._gain(results, sorties, target, trapped) - cost)

    def is_trapped(self, target: Hex, sorties: Sequence[Sortie]) -> bool:
        layout, atlas = self._layout, self._layout.atlas
        has_zone = self._situation.umpire.has_zone
        origins = atlas.mask(
            [x for unit, x in sorties if x.distance(target) == 1 or has_zone(unit)]
        )
        zone = atlas.grown(origins) | (0 if self._moving else layout.zone)
        return not atlas.around[target] & ~(layout.occupied | zone & ~self._situation.enemy)

    def _cost(self, unit: Unit, origin: Hex) -> float:
        """What a unit gives up by attacking from a hex: its mission, its post and its safety."""
        key = unit.id, origin
        if key not in self._costs:
            layout, worth = self._layout, self._situation.worth(unit)
            cost = worth * (_SPARING + self._situation.effort(unit))
            if self._moving:
                errand = layout.errand(unit)
                if unit.id not in self._best_errands:
                    self._best_errands[unit.id] = max(
                        map(errand, (unit.hex, *self._paths[unit.id]))
                    )
                cost += _DETOUR * (self._best_errands[unit.id] - errand(origin))
                cost += worth * layout.posture.caution * self._exposure(origin)
            self._costs[key] = cost * self._doctrine.reluctance
        return self._costs[key]

    def _exposure(self, origin: Hex) -> float:
        """The share of a stack that the enemy's reply might take, if he is strong thereabouts."""
        situation = self._situation
        reply = situation.pressure(origin)[1]
        lost, _ = self._doctrine.peril(3 * reply, reply or 1)
        return lost * situation.outnumbered(origin) / 2

    def _commit(self, operation: Operation) -> bool:
        """Set an operation out, unless the hole that it leaves in the line costs more."""
        layout = self._layout
        sorties = [sortie for assault in operation for sortie in assault.sorties]
        busy = self.busy.union(unit.id for unit, _ in sorties)
        if any(origin != layout.where[unit.id] for unit, origin in sorties):
            saved, before = dict(layout.where), self._standing()
            for unit, origin in sorties:
                layout.put(unit, origin)
            fits = all(layout.make_room(origin, busy, self._paths) for _, origin in sorties)
            if not fits or self._standing() + _worth(operation) < before:
                layout.restore(saved)
                return False
        self.busy = busy
        return True

    def _standing(self) -> float:
        layout, wariness = self._layout, self._layout.posture.wariness
        return layout.worth() / 2 + layout.aims_worth() - (wariness and wariness * layout.risks())


def _worth(operation: Operation) -> float:
    return sum(assault.worth for assault in operation)


def _rank(operation: Operation) -> float:
    """Between the greatest gain, and the greatest gain for each unit used."""
    return float(_worth(operation) / sum(len(assault.sorties) for assault in operation) ** 0.3)
