"""What the steps of one combat hand on to each other."""

from dataclasses import dataclass

from pydantic import NonNegativeInt

from rules.core.hexes import Hex
from rules.core.steps import MapHex, Step, UnitId
from rules.core.units import Side
from rules.europa.counters import Role
from rules.europa.position import EuropaPosition


@dataclass(frozen=True)
class Battle:
    """A declared attack, with the air points that each side has added.

    `stacks` are those in it that have a headquarters, as they stood when it began.
    """

    attacker: Side
    hex: MapHex
    attackers: tuple[UnitId, ...]
    defenders: tuple[UnitId, ...]
    attack_air: NonNegativeInt = 0
    defense_air: NonNegativeInt = 0
    is_overrun: bool = False
    stacks: tuple[tuple[UnitId, ...], ...] = ()

    def role(self, side: Side) -> Role:
        return Role.ATTACK if side is self.attacker else Role.DEFENSE

    def force(self, side: Side) -> tuple[str, ...]:
        return self.attackers if side is self.attacker else self.defenders


@dataclass(frozen=True)
class BattleStep(Step[EuropaPosition]):
    battle: Battle

    @property
    def is_defending(self) -> bool:
        return self.side is not self.battle.attacker

    def focus(self, position: EuropaPosition) -> Hex:
        return self.battle.hex

    def place(self, position: EuropaPosition) -> str:
        return position.board.place_name(self.battle.hex)
