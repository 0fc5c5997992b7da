"""Rule 6.8: the attacker chooses which of his units are eliminated or Dispersed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from rules.core.prose import counted
from rules.core.refusal import Refusal
from rules.core.units import Unit, attack_total
from rules.dispersal.combat.battle import Battle, BattleStep
from rules.dispersal.effects import disperse, lose
from rules.dispersal.marks import is_dispersed
from rules.dispersal.orders import Disperse
from rules.dispersal.position import DispersalPlay, DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.mechanics.losses import ChoosingLosses


def payers(position: DispersalPosition, battle: Battle) -> list[Unit]:
    """Rule 6.6: the attackers that can pay for an exchange."""
    allowed = position.scenario.picked(position.scenario.combat.exchange_payers)
    return [unit for unit in position.surviving(battle.attackers) if unit.id in allowed]


@dataclass(frozen=True)
class Toll(BattleStep, ChoosingLosses[DispersalPosition]):
    """Attackers worth `owed` attack factors must suffer."""

    rule = Rule.ATTACKER_LOSSES
    fate: ClassVar[str]

    owed: int

    def candidates(self, position: DispersalPosition) -> list[Unit]:
        return [x for x in position.surviving(self.battle.attackers) if not is_dispersed(x)]

    def proceed(self, play: DispersalPlay) -> None:
        units = self.candidates(play.position)
        if self.owed <= 0 or not units:
            play.finish()
        elif attack_total(units) - min(unit.counter.attack for unit in units) < self.owed:
            self.suffer(play, units)
            play.finish()

    def prompt(self, position: DispersalPosition) -> str:
        return f"Choose attackers to be {self.fate}: {counted(self.owed, 'more attack factor')}."

    def caption(self, position: DispersalPosition, unit: Unit) -> str:
        return f"This unit is {self.fate}"

    def why_not(self, position: DispersalPosition, unit: Unit) -> Refusal | None:
        if unit in self.candidates(position):
            return (
                None
                if self.owed > 0
                else Refusal(self.rule, f"The loss is covered without {unit.name}")
            )
        if unit in Toll.candidates(self, position):
            return Refusal(Rule.EXCHANGE, f"{unit.name} cannot pay for an exchange")
        return Refusal(self.rule, f"{unit.name} is not among the attackers that are left")

    def less(self, position: DispersalPosition, unit: Unit) -> Self:
        return replace(self, owed=self.owed - unit.counter.attack)


@dataclass(frozen=True)
class AttackerLosses(Toll):
    id = "attacker_losses"
    title = "Attacker's losses"
    fate = "eliminated"

    in_exchange: bool = False

    def candidates(self, position: DispersalPosition) -> list[Unit]:
        return payers(position, self.battle) if self.in_exchange else super().candidates(position)

    def suffer(self, play: DispersalPlay, units: Sequence[Unit]) -> None:
        lose(play, units, self.rule)


class AttackerDispersal(Toll):
    id = "attacker_dispersal"
    title = "Attackers Dispersed"
    order_type = Disperse
    fate = "Dispersed"

    def suffer(self, play: DispersalPlay, units: Sequence[Unit]) -> None:
        disperse(play, units, self.rule, by_enemy=False)
