"""Rules 5.4 to 5.6: one side's fire at one stack, as it stands before the die is rolled."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.core.assessment import DIE, Factor
from rules.core.events import Event
from rules.core.hexes import Hex
from rules.core.units import Unit
from rules.fire.position import FirePosition
from rules.fire.rulebook import Rule
from rules.fire.units import is_armor, is_heavy, strength, total_strength
from rules.mechanics.odds import Shift

Stack = tuple[Unit, ...]


class Fired(Event):
    """`side` and `units` fired at `hex`. `column` is the final one, and `result` its cell."""

    type: Literal["fire"] = "fire"
    defensive: bool
    strength: int
    shift: int
    column: str
    roll: int
    result: str
    factors: tuple[Factor, ...]


@dataclass(frozen=True)
class Fire:
    """`defensive` fire is the defenders', at a stack that attacks them."""

    position: FirePosition
    firers: Stack
    target: Stack
    defensive: bool

    @property
    def hex(self) -> Hex:
        return self.target[0].hex

    @cached_property
    def halved(self) -> Stack:
        """Rule 5.4: one armored unit makes the whole target armored."""
        if not any(map(is_armor, self.target)):
            return ()
        return tuple(unit for unit in self.firers if not is_armor(unit))

    @cached_property
    def strength(self) -> int:
        weak = total_strength(self.halved)
        return total_strength(self.firers) - weak + weak // 2

    @cached_property
    def shifts(self) -> list[Shift]:
        """Rule 5.5."""
        scenario, firer = self.position.scenario, self.firers[0]
        shifts = [] if self.defensive else list(self._cover())
        if any(map(is_heavy, self.target)):
            shifts.append(
                Shift(-scenario.heavy_armor_shift, "Heavy armor in the target", Rule.SHIFTS)
            )
        superiority = f"{firer.counter.nation.capitalize()} fire superiority"
        shifts.append(Shift(scenario.armies[firer.side].fire_shift, superiority, Rule.SHIFTS))
        return [shift for shift in shifts if shift.columns]

    @property
    def shift(self) -> int:
        return sum(shift.columns for shift in self.shifts)

    @cached_property
    def column(self) -> str:
        return self.position.scenario.fire_table.column(self.strength, self.shift)

    def result(self, roll: int) -> str:
        return self.position.scenario.fire_table.cell(self.column, roll)

    @property
    def results(self) -> tuple[str, ...]:
        """For each face of the die; none if it is too weak."""
        return tuple(map(self.result, DIE)) if self.strength else ()

    def factors(self) -> Iterator[Factor]:
        """The arithmetic, line by line."""
        full = tuple(unit for unit in self.firers if unit not in self.halved)
        parts = [_sum(full)] if full else []
        if self.halved:
            parts.append(f"half of ({_sum(self.halved)}) against armor")
        yield Factor(text=f"Strength {self.strength}: {' + '.join(parts)}", rule=Rule.STRENGTH)
        yield from (shift.factor("right", "left") for shift in self.shifts)

    def _cover(self) -> Iterator[Shift]:
        position, board = self.position, self.position.board
        terrain = board.terrain[self.hex]
        yield Shift(
            -position.scenario.terrain[terrain].shift, f"{terrain.capitalize()} hex", Rule.SHIFTS
        )
        if all((unit.hex, self.hex) in board.rivers for unit in self.firers):
            reason = f"All fire crosses a river, in {position.weather_name.lower()}"
            yield Shift(-position.weather.river_shift, reason, Rule.SHIFTS)


def _sum(units: Stack) -> str:
    return " + ".join(f"{unit.name} {strength(unit)}" for unit in units)
