"""Rule 5.5: mutual support. A unit that attacks obliges its side to attack certain neighbours.

An attack is allowed only if some plan for the remaining units meets every obligation, including
those that the plan's own attacks would bring.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from rules.core.hexes import Hex
from rules.core.units import Unit, ids
from rules.dispersal.combat.strength import reaches_table
from rules.dispersal.position import DispersalPosition


class PlannedAttack(NamedTuple):
    target: Hex
    units: tuple[Unit, ...]


Plan = tuple[PlannedAttack, ...]


class Obligations:
    """The search for plans in one position.

    `able` are the units that can still attack. `protected` are the hexes of the enemy units
    that mutual support protects and that have not been attacked in this phase.
    """

    def __init__(
        self, position: DispersalPosition, able: Sequence[Unit], protected: frozenset[Hex]
    ) -> None:
        self._position = position
        self._able = able
        self._protected = protected
        self._dead_ends: set[tuple[frozenset[Hex], frozenset[Hex], tuple[str, ...]]] = set()

    def incurred(self, attackers: Iterable[Unit]) -> frozenset[Hex]:
        return self._protected & self._position.board.beside(unit.hex for unit in attackers)

    def plan(self, owed: frozenset[Hex]) -> Plan | None:
        """Attacks that would meet the obligations to `owed`, or None if there are none."""
        return self._search(owed, self._protected, self._able)

    def plan_after(self, attack: PlannedAttack, owed: frozenset[Hex]) -> Plan | None:
        """Likewise, for what would be owed once `attack` has been made."""
        return self._follow(attack, owed, self._protected, self._able)

    def _follow(
        self,
        attack: PlannedAttack,
        owed: frozenset[Hex],
        open: frozenset[Hex],
        able: Sequence[Unit],
    ) -> Plan | None:
        open -= {attack.target}
        used = ids(attack.units)
        free = [unit for unit in able if unit.id not in used]
        return self._search((owed | self.incurred(attack.units)) & open, open, free)

    def _search(
        self, owed: frozenset[Hex], open: frozenset[Hex], able: Sequence[Unit]
    ) -> Plan | None:
        if not owed:
            return ()
        # Along a continuous front, many choices lead to the same remaining problem.
        within_reach = self._position.board.beside(open)
        able = [unit for unit in able if unit.hex in within_reach]
        problem = (owed, open, ids(able))
        if problem in self._dead_ends:
            return None
        options = (list(self._leanest_attacks(target, able)) for target in sorted(owed))
        for attack in min(options, key=len):
            rest = self._follow(attack, owed, open, able)
            if rest is not None:
                return attack, *rest
        self._dead_ends.add(problem)
        return None

    def _leanest_attacks(self, target: Hex, able: Sequence[Unit]) -> Iterator[PlannedAttack]:
        """The legal attacks that have no unit to spare: a further unit only adds obligations."""
        beside = self._position.board.neighbours[target]
        candidates = [unit for unit in able if unit.hex in beside]
        found: list[set[str]] = []
        for size in range(1, len(candidates) + 1):
            for units in combinations(candidates, size):
                chosen = set(ids(units))
                if any(lean <= chosen for lean in found):
                    continue
                if reaches_table(self._position, units, target):
                    found.append(chosen)
                    yield PlannedAttack(target, units)
