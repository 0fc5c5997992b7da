"""A movement phase: garrisons first, then the attackers, and then the rest into line."""

from collections.abc import Iterator, Mapping, Sequence

from rules.computer.attacks import Staff
from rules.computer.pincers import Pincers
from rules.computer.rehearsal import Rehearsal
from rules.computer.sandtable import SandTable
from rules.core.doctrine import Path
from rules.core.hexes import Hex
from rules.core.units import Unit

_INERTIA = 0.03
"""What staying put is worth, so that no unit moves for a rounding error."""
_POSTING = 0.5
"""The share of its worth that a unit must add to an aim's safety, to be posted there."""


class Manoeuvre:
    def __init__(self, table: SandTable) -> None:
        self._table, self._doctrine = table, table.doctrine
        self._units = table.situation.units
        self._paths: dict[str, Mapping[Hex, Path]] = {
            unit.id: table.doctrine.paths(unit) for unit in self._units
        }
        self._posted = {unit.id for unit in self._garrisons()}
        able = (unit.id for unit in self._units if self._doctrine.may_attack(unit))
        self.staff = Staff(table, {x: {} if x in self._posted else self._paths[x] for x in able})

    def form_line(self) -> None:
        """Find the best hex for each unit that has no other task, the strongest first."""
        table, taken = self._table, self._posted | self.staff.busy
        free = [unit for unit in self._units if self._paths[unit.id] and unit.id not in taken]
        for unit in sorted(free, key=self._doctrine.worth, reverse=True):
            paths = self._paths[unit.id]
            hex = table.best_hex(unit, table.gleanings(paths) | {unit.hex: _INERTIA}) or unit.hex
            table.put(unit, hex)
            table.depots.difference_update(paths.get(hex, ()))
        Pincers(table, {unit.id: self._paths[unit.id] for unit in free}).close()

    def march(self, rehearsal: Rehearsal) -> None:
        """Order the moves on the table. One that finds no room is tried again after the others."""
        where = self._table.where
        units = rehearsal.game.state.units
        waiting = [unit for unit in self._units if where[unit.id] != units[unit.id].location]
        while waiting:
            orders = [(x, self._doctrine.march(x, self._paths[x.id][where[x.id]])) for x in waiting]
            waiting = [unit for unit, order in orders if not rehearsal.give(order)]
            if len(waiting) == len(orders):
                return

    def dig_in(self, rehearsal: Rehearsal) -> None:
        for unit in self._units:
            is_idle = self._table.where[unit.id] == unit.hex and unit.id not in self.staff.busy
            if is_idle and (order := self._doctrine.dig_in(unit)):
                rehearsal.give(order)

    def _garrisons(self) -> Iterator[Unit]:
        """Take the aims that lie open, and man those in danger, with the units best spared."""
        table, situation = self._table, self._table.situation
        posted: set[str] = set()
        for aim in sorted(situation.aims.values(), key=lambda aim: -aim.worth):
            near = [x for x in self._units if x.hex == aim.hex or aim.hex in self._paths[x.id]]
            garrison = [x for x in near if not self._paths[x.id]]
            while unit := self._recruit(
                aim.hex, garrison, [x for x in near if self._paths[x.id] and x.id not in posted]
            ):
                garrison.append(unit)
                posted.add(unit.id)
                table.put(unit, aim.hex)
                yield unit
            if garrison:
                table.make_room(aim.hex, posted, self._paths)

    def _recruit(self, hex: Hex, garrison: Sequence[Unit], units: Sequence[Unit]) -> Unit | None:
        table, doctrine = self._table, self._doctrine
        if not units:
            return None
        reach = table.front.reach | table.atlas.bit[hex] * bool(table.situation.pressure(hex)[0])
        present = table.keep(hex, garrison, reach)

        def gain(unit: Unit) -> float:
            cost = _POSTING * doctrine.worth(unit) * (1 if unit.hex == hex else 1.1)
            return table.keep(hex, [*garrison, unit], reach) - present - cost

        best = max((x for x in units if doctrine.fits([*garrison, x])), key=gain, default=None)
        return best if best and gain(best) > 0 else None
