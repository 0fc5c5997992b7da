"""What the steps of one combat hand on to each other."""

from dataclasses import dataclass

from pydantic import NonNegativeInt

from rules.core.steps import UnitId
from rules.core.units import Side
from rules.europa.counters import Role
from rules.europa.position import EuropaPosition
from rules.mechanics import combat


@dataclass(frozen=True)
class Battle(combat.Battle):
    """A declared attack, with the air points that each side has added.

    `stacks` are those in it that have a headquarters, as they stood when it began.
    """

    attack_air: NonNegativeInt = 0
    defense_air: NonNegativeInt = 0
    is_overrun: bool = False
    stacks: tuple[tuple[UnitId, ...], ...] = ()

    def role(self, side: Side) -> Role:
        return Role.ATTACK if side is self.attacker else Role.DEFENSE


@dataclass(frozen=True)
class BattleStep(combat.BattleStep[EuropaPosition]):
    battle: Battle
