"""Rule 6.8: the attacker chooses which of his units are eliminated or Dispersed."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from rules.core.orders import Lose, Order
from rules.core.prose import counted
from rules.core.refusal import Refusal
from rules.core.steps import Offer
from rules.core.units import Unit, attack_total
from rules.dispersal.combat.battle import Battle, BattleStep
from rules.dispersal.effects import DispersalPlay, disperse, eliminate
from rules.dispersal.marks import is_dispersed
from rules.dispersal.orders import Disperse
from rules.dispersal.position import Cause, DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.dispersal.scenario import picks


def payers(position: DispersalPosition, battle: Battle) -> list[Unit]:
    """Rule 6.6: the attackers that can pay for an exchange."""
    allowed = position.scenario.combat.exchange_payers
    return [unit for unit in position.surviving(battle.attackers) if picks(allowed, unit.counter)]


@dataclass(frozen=True)
class Toll(BattleStep):
    """Attackers worth `owed` attack factors must suffer."""

    rule = Rule.ATTACKER_LOSSES
    order_type: ClassVar[type[Lose | Disperse]]
    fate: ClassVar[str]

    owed: int

    @abstractmethod
    def suffer(self, play: DispersalPlay, units: list[Unit]) -> None: ...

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

    def offers_for(self, position: DispersalPosition, unit: Unit) -> Iterable[Offer]:
        if unit in self.candidates(position):
            yield Offer(self.order_type(units=(unit.id,)), f"This unit is {self.fate}")

    def apply(self, play: DispersalPlay, order: Order) -> None:
        if not isinstance(order, self.order_type):
            return super().apply(play, order)
        units, owed = play.position.own_units(self.side, order.units), self.owed
        for unit in units:
            if unit not in self.candidates(play.position):
                if unit in Toll.candidates(self, play.position):
                    raise Refusal(Rule.EXCHANGE, f"{unit.name} cannot pay for an exchange")
                raise Refusal(self.rule, f"{unit.name} is not among the attackers that are left")
            if owed <= 0:
                raise Refusal(self.rule, f"The loss is covered without {unit.name}")
            owed -= unit.counter.attack
        self.suffer(play, units)
        return play.finish(replace(self, owed=owed))


@dataclass(frozen=True)
class AttackerLosses(Toll):
    id = "attacker_losses"
    title = "Attacker's losses"
    order_type = Lose
    fate = "eliminated"

    in_exchange: bool = False

    def candidates(self, position: DispersalPosition) -> list[Unit]:
        return payers(position, self.battle) if self.in_exchange else super().candidates(position)

    def suffer(self, play: DispersalPlay, units: list[Unit]) -> None:
        eliminate(play, units, Cause.BATTLE, self.rule)


@dataclass(frozen=True)
class AttackerDispersal(Toll):
    id = "attacker_dispersal"
    title = "Attackers Dispersed"
    order_type = Disperse
    fate = "Dispersed"

    def suffer(self, play: DispersalPlay, units: list[Unit]) -> None:
        disperse(play, units, self.rule, by_enemy=False)
