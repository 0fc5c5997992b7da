"""One reading of an attack, which both the preview and the roll use."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.core.assessment import Factor, chances
from rules.core.supply import Supply
from rules.core.units import Side, Unit, attack_total, defense_total
from rules.dispersal.combat.battle import Battle
from rules.dispersal.combat.meanings import MEANINGS, spoken
from rules.dispersal.combat.overrun import is_overrun
from rules.dispersal.combat.retreat import can_all_retreat
from rules.dispersal.combat.strength import covers, defense_strength
from rules.dispersal.marks import is_dispersed
from rules.dispersal.position import DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.dispersal.scenario import Code
from rules.mechanics.odds import CombatAssessment, Shift

_ONE_HEX_BACK = (Code.R1, Code.DW, Code.DW_IN_ORDER)


class Reading(NamedTuple):
    """A table cell, the result that it becomes, and why if they differ."""

    rolled: Code
    result: Code
    reason: str | None = None


def mildest_first(conversions: Mapping[Code, Code]) -> list[tuple[str, str]]:
    return [(spoken(x), spoken(conversions[x])) for x in reversed(Code) if x in conversions]


def _room_needed(code: Code) -> int:
    return 1 if code in _ONE_HEX_BACK else 2


def _lack_supply(position: DispersalPosition, units: Iterable[Unit]) -> bool:
    return any(position.supply(unit) is not Supply.SUPPLIED for unit in units)


def die_modifier(position: DispersalPosition, attackers: Iterable[Unit]) -> int:
    """Rule 8.5."""
    return -1 if _lack_supply(position, attackers) else 0


def able_to_stand(position: DispersalPosition, battle: Battle) -> list[Unit]:
    may_stand = position.scenario.picked(position.scenario.combat.may_stand)
    return [unit for unit in position.units(battle.defenders) if unit.id in may_stand]


def ordered_to_stand(position: DispersalPosition, battle: Battle) -> bool | None:
    """Rule 6.5: whether "No Retreat!" is in force, or None where it is chosen for each attack."""
    if not able_to_stand(position, battle):
        return False
    if battle.attacker is Side.SOVIET or battle.hex in position.rules.own.strongholds:
        return None
    return position.ledger.soviet_no_retreat


@dataclass(frozen=True)
class Odds:
    """An attack as it stands at this moment."""

    position: DispersalPosition
    battle: Battle

    @cached_property
    def attackers(self) -> list[Unit]:
        return self.position.units(self.battle.attackers)

    @cached_property
    def defenders(self) -> list[Unit]:
        return self.position.units(self.battle.defenders)

    @property
    def attack(self) -> int:
        return attack_total(self.attackers)

    @cached_property
    def defense(self) -> int:
        return defense_strength(self.position, self.battle.hex, self.attackers)

    @cached_property
    def shifts(self) -> list[Shift]:
        shifts = []
        scattered = [unit for unit in self.defenders if is_dispersed(unit)]
        if scattered and 2 * defense_total(scattered) >= defense_total(self.defenders):
            shifts.append(Shift(1, "Half the defence is Dispersed", Rule.DISPERSED_DEFENDERS))
        if _lack_supply(self.position, self.defenders):
            shifts.append(Shift(1, "The defenders are out of supply", Rule.SUPPLY_IN_COMBAT))
        return [*shifts, *self.position.rules.own.shifts(self.position, self.battle.hex)]

    @property
    def shift(self) -> int:
        return sum(shift.columns for shift in self.shifts)

    @cached_property
    def column(self) -> str:
        return self.position.scenario.combat_table.column(self.attack, self.defense, self.shift)

    @cached_property
    def modifier(self) -> int:
        return die_modifier(self.position, self.attackers)

    @cached_property
    def is_overrun(self) -> bool:
        return is_overrun(self.position, self.attackers, self.defenders)

    def read(self, roll: int, *, no_retreat: bool) -> Reading:
        """Rules 6.2 to 6.5."""
        scenario = self.position.scenario
        rolled, terms = (
            scenario.combat_table.cell(self.column, roll + self.modifier),
            scenario.combat,
        )
        overrun = rolled in terms.overrun and self.is_overrun
        stuck = rolled in terms.no_way_back and (
            no_retreat or not self._can_retreat(_room_needed(rolled))
        )
        result = terms.converted(rolled, overrun=overrun, stuck=stuck)
        reason = '"No Retreat!"' if no_retreat else "no way to retreat"
        if overrun:
            reason = "Armor Overrun"
        if result is Code.BR and not self.battle.prepared:
            result, reason = Code.DE, self.position.rules.own.second_combat_phase
        return Reading(rolled, result, None if result is rolled else reason)

    def factors(self) -> Iterator[Factor]:
        """The arithmetic, line by line."""
        parts = " + ".join(f"{unit.name} {unit.counter.attack}" for unit in self.attackers)
        yield Factor(text=f"Attack {self.attack}: {parts}", rule=Rule.ODDS)
        parts = " + ".join(map(self._defender_line, self.defenders))
        yield Factor(text=f"Defence {self.defense}: {parts}", rule=Rule.COVER)
        yield from (shift.factor("up", "down") for shift in self.shifts)
        if self.modifier:
            text = f"An attacker is out of supply: {self.modifier} on the die"
            yield Factor(text=text, rule=Rule.SUPPLY_IN_COMBAT)

    def assessment(self) -> CombatAssessment:
        standing = ordered_to_stand(self.position, self.battle)

        def outcome(face: int) -> tuple[str, str]:
            result = self.read(face, no_retreat=bool(standing)).result
            return result, MEANINGS[result]

        return CombatAssessment(
            summary=f"{self.attack} against {self.defense}, on the {self.column} column",
            factors=(*self.factors(), *self._conversions(standing)),
            chances=chances(outcome),
            attack=self.attack,
            defense=self.defense,
            shift=self.shift,
            column=self.column,
            modifier=self.modifier,
        )

    def _conversions(self, standing: bool | None) -> Iterator[Factor]:
        terms = self.position.scenario.combat
        changes = self.in_words(terms.no_way_back)
        if self.is_overrun:
            yield Factor(text=f"Armor Overrun: {self.in_words(terms.overrun)}", rule=Rule.OVERRUN)
        if standing:
            yield Factor(text=f'"No Retreat!" is in force: {changes}', rule=Rule.NO_RETREAT)
        elif not self._can_retreat(2):
            yield Factor(text=f"The defenders cannot retreat: {changes}", rule=Rule.SURROUNDED)
        elif not self._can_retreat(1):
            short = {old: new for old, new in terms.no_way_back.items() if _room_needed(old) == 1}
            text = f"There is no room one hex back: {self.in_words(short)}"
            yield Factor(text=text, rule=Rule.SURROUNDED)
        if standing is None and self._can_retreat(2):
            text = f'If the defender orders "No Retreat!", {changes}'
            yield Factor(text=text, rule=Rule.NO_RETREAT)

    def in_words(self, conversions: Mapping[Code, Code]) -> str:
        return ", ".join(
            f"{old} becomes {new}"
            for old, new in mildest_first(conversions)
            if self.battle.prepared or new != Code.BR
        )

    def _defender_line(self, unit: Unit) -> str:
        cover = covers(self.position, unit, self.attackers)
        added = ", ".join(f"{source} +{percent}%" for percent, source in cover)
        return f"{unit.name} {unit.counter.defense}" + (f" ({added})" if added else "")

    def _can_retreat(self, length: int) -> bool:
        return can_all_retreat(self.position, self.battle, length)
