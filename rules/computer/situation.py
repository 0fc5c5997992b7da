"""What stays the same while the player tries out moves: the enemy, the aims and the ground."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from functools import cached_property
from threading import Lock
from typing import Any, NamedTuple
from zlib import crc32

from cachetools import LRUCache, cached

from rules.computer.atlas import Atlas, atlas_for
from rules.computer.doctrine import Aim, Doctrine, Garrisons
from rules.computer.outlook import BY_THE_BOOK, Outlook
from rules.core.hexes import Hex
from rules.core.units import Unit
from rules.mechanics.paths import Paths
from rules.mechanics.policies import Ruled

_LEVELS = 4
"""The binary digits to which the importance of a hex is rounded."""
_FAINT = 0.1
_JITTER = 0.1
_MOST_HEXES_KEPT = 20_000


class Force(NamedTuple):
    """A stack, as the other side reckons with it."""

    hex: Hex
    attack: float
    worth: float
    pace: int


class Importance(NamedTuple):
    """How much each hex matters, from 1 up. `digits` has a mask for each of its binary digits."""

    of: dict[Hex, int]
    digits: list[int]

    def total(self, mask: int) -> int:
        return sum((mask & digit).bit_count() << place for place, digit in enumerate(self.digits))


@cached(LRUCache(_MOST_HEXES_KEPT, lambda x: len(x.of)), lock=Lock())
def _importance(atlas: Atlas, aims: tuple[Aim, ...]) -> Importance:
    """Ground matters more the nearer it lies to the aims."""
    nearness = dict.fromkeys(atlas.bit, 1.0)
    for aim in aims:
        within, distance = 0, 0
        while (share := aim.worth / (2 + distance) ** 2) > _FAINT:
            wider = atlas.grown(within) | atlas.bit[aim.hex]
            for hex in atlas.hexes(wider & ~within):
                nearness[hex] += share
            within, distance = wider, distance + 1
    importance = {hex: min(round(x), 2**_LEVELS - 1) for hex, x in nearness.items()}
    digits = [atlas.mask(x for x in importance if importance[x] >> n & 1) for n in range(_LEVELS)]
    return Importance(importance, digits)


class Situation:
    def __init__(self, doctrine: Doctrine[Any], seed: int, outlook: Outlook = BY_THE_BOOK) -> None:
        self.doctrine = doctrine
        self.position: Ruled = doctrine.position
        self.side = doctrine.side
        self.umpire = doctrine.umpire
        self.outlook = outlook
        aims, units = list(outlook.aims(doctrine)), self.position.state.units
        self.forsaken = Garrisons(doctrine, aims).forsaken
        self._ratings = {x: outlook.rating(doctrine, unit) for x, unit in units.items()}
        self.posture = outlook.posture(doctrine)
        self.atlas = atlas = atlas_for(doctrine)
        self.aims = {aim.hex: aim for aim in aims}
        self.importance = _importance(atlas, tuple(self.aims.values()))
        self.units = self.position.on_map(self.side)
        self.foes = self.position.on_map(self.side.enemy)
        self.enemy = atlas.mask(unit.hex for unit in self.foes)
        self.enemy_zone = atlas.grown(
            atlas.mask(x.hex for x in self.foes if self.umpire.has_zone(x))
        )
        self._seed = seed
        self._pressure: dict[Hex, tuple[float, float]] = {}
        self._outnumbered: dict[Hex, float] = {}

    def attack(self, unit: Unit) -> float:
        return self._ratings[unit.counter.id].attack

    def worth(self, unit: Unit) -> float:
        return self._ratings[unit.counter.id].worth

    def pace(self, unit: Unit) -> int:
        return self._ratings[unit.counter.id].pace

    def effort(self, unit: Unit) -> float:
        return self._ratings[unit.counter.id].effort

    def destination(self, unit: Unit) -> Set[Hex]:
        errand = self._errands.get(unit.counter.id)
        return {errand} if errand else self.outlook.destination(self.doctrine, unit)

    def attends_to(self, unit: Unit) -> bool:
        return self.outlook.attends_to(self.doctrine, unit)

    def paths(self, unit: Unit) -> Paths:
        return self.umpire.paths(unit) if self.pace(unit) else {}

    def jitter(self, hex: Hex) -> float:
        """A factor near 1 that the seed gives a hex, so that no two games are played alike."""
        draw = crc32(f"{hex.q} {self._seed} {hex.r}".encode()) % 1000 / 1000
        return 1 + _JITTER * (2 * draw - 1)

    def holds(self, hex: Hex) -> bool:
        return self.position.state.control.get(hex) is self.side

    def is_objective(self, hex: Hex) -> bool:
        """Whether it counts toward victory, as an aim need not."""
        return any(hex in goal.hexes for goal in self.position.objectives())

    @cached_property
    def home(self) -> int:
        return self.atlas.mask(self.umpire.sources(self.side))

    @cached_property
    def enemy_home(self) -> int:
        return self.atlas.mask(self.umpire.sources(self.side.enemy))

    @cached_property
    def lifeline(self) -> int:
        return self.atlas.mask(self.posture.lifeline)

    @cached_property
    def enemy_forces(self) -> dict[Hex, Force]:
        return self._forces(self.foes)

    @cached_property
    def own_forces(self) -> dict[Hex, Force]:
        return self._forces(self.units)

    @cached_property
    def enemy_movers(self) -> dict[int, int]:
        """The enemy's hexes, by the movement points of the fastest unit in each."""
        movers: dict[int, int] = defaultdict(int)
        for force in self.enemy_forces.values():
            movers[force.pace] |= self.atlas.bit[force.hex]
        return movers

    def pressure(self, hex: Hex) -> tuple[float, float]:
        """The strength that the enemy has in range of a hex, and can bring to one side of it."""
        if hex not in self._pressure:
            forces = self.enemy_forces
            total = _drawn_to(forces, hex) if hex in self.aims else _within_range(forces, hex)
            self._pressure[hex] = total, min(total, self._best_stack)
        return self._pressure[hex]

    def outnumbered(self, hex: Hex) -> float:
        """The enemy's share of all the strength in range of a hex."""
        if hex not in self._outnumbered:
            theirs = self.pressure(hex)[0]
            share = theirs and theirs / (theirs + _within_range(self.own_forces, hex))
            self._outnumbered[hex] = share
        return self._outnumbered[hex]

    @cached_property
    def _errands(self) -> Mapping[str, Hex]:
        return self.outlook.errands(self.doctrine)

    @cached_property
    def _best_stack(self) -> float:
        """A stack of the enemy's better units."""
        best = sorted(map(self.attack, self.foes), reverse=True)[: len(self.foes) // 2 + 1]
        return self.doctrine.usual_stack * sum(best) / max(len(best), 1)

    def _forces(self, units: Sequence[Unit]) -> dict[Hex, Force]:
        forces: dict[Hex, Force] = {}
        for unit in units:
            hex, attack, worth, pace = forces.get(unit.hex) or (unit.hex, 0.0, 0.0, 0)
            attack, worth = attack + self.attack(unit), worth + self.worth(unit)
            forces[hex] = Force(hex, attack, worth, max(pace, self.pace(unit)))
        return forces


def _drawn_to(forces: dict[Hex, Force], aim: Hex) -> float:
    """An aim draws all that can come alongside, and some that would need a little luck."""
    gaps = ((force, force.hex.distance(aim) - 1 - force.pace) for force in forces.values())
    return sum(
        force.attack * (1 if gap < 0 else 0.5 / (1 + gap)) for force, gap in gaps if gap <= 2
    )


def _within_range(forces: dict[Hex, Force], hex: Hex) -> float:
    """Stacks count for less the more of their move they need to come alongside."""
    total, (q, r) = 0.0, hex
    for (other_q, other_r), attack, _, pace in forces.values():
        if -pace - 2 < (down := r - other_r) < pace + 2:
            across = q - other_q
            gap = (abs(across) + abs(down) + abs(across + down)) // 2 - 1
            if gap <= pace:
                total += attack * (1 - gap / (pace + 1.5)) if gap > 0 else attack
    return total
