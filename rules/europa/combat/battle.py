"""What the steps of one combat hand on to each other."""

from dataclasses import dataclass

from pydantic import NonNegativeInt

from rules.core.prose import battle_report
from rules.core.steps import UnitId
from rules.core.units import Side, force_name
from rules.europa.combat.table import MEANINGS, Code
from rules.europa.counters import Role
from rules.europa.position import EuropaPosition
from rules.mechanics import combat


@dataclass(frozen=True)
class Battle(combat.Battle):
    """A declared attack, with the air points that each side has added.

    `stacks` are those in it that have a headquarters, as they stood when it began. It has
    a `result` once the die has been rolled.
    """

    attack_air: NonNegativeInt = 0
    defense_air: NonNegativeInt = 0
    is_overrun: bool = False
    stacks: tuple[tuple[UnitId, ...], ...] = ()
    result: Code | None = None

    def role(self, side: Side) -> Role:
        return Role.ATTACK if side is self.attacker else Role.DEFENSE


@dataclass(frozen=True)
class BattleStep(combat.BattleStep[EuropaPosition]):
    battle: Battle

    def news(self, position: EuropaPosition) -> str:
        """What opens a question to the defender, who has not seen the roll."""
        if not self.is_defending:
            return ""
        attackers, result = force_name(position.units(self.battle.attackers)), self.battle.result
        if result is None:
            return f"{attackers} attacked {self.place(position)}. "
        return f"{battle_report(attackers, self.place(position), result, MEANINGS[result])} "
