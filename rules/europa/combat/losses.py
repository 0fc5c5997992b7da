"""Rule 6.2: choosing the units that pay a toll."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Self

from rules.core.events import Decided
from rules.core.orders import Lose, Order
from rules.core.prose import counted
from rules.core.refusal import Refusal
from rules.core.standing import ASK
from rules.core.steps import Offer, UnitId
from rules.core.units import Unit, names
from rules.europa.combat.battle import BattleStep
from rules.europa.combat.toll import Toll
from rules.europa.counters import leaves_cadre, printed, remnant
from rules.europa.effects import take_loss
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.headquarters import fall_with_their_stacks
from rules.europa.standing import LOSSES, Sacrifice
from rules.mechanics.losses import ChoosingLosses, ways_to_pay


@dataclass(frozen=True)
class Losses(BattleStep, ChoosingLosses[EuropaPosition]):
    """`liable` are the units that have not yet paid toward the toll.

    Attacker attrition `is_capped` once, by the units that are left when its turn comes.
    """

    id = "losses"
    title = "Losses"
    rule = Rule.LOSSES

    toll: Toll
    liable: tuple[UnitId, ...]
    is_capped: bool = False

    @property
    def cause(self) -> Rule:
        if self.toll.res is None:
            return Rule.LOSSES
        return Rule.DEFENDER_ATTRITION if self.is_defending else Rule.ATTACKER_ATTRITION

    def proceed(self, play: EuropaPlay) -> None:
        position = play.position
        units = position.surviving(self.liable)
        if self.toll.is_paid or not units:
            play.finish()
        elif self.cause is Rule.ATTACKER_ATTRITION and not self.is_capped:
            self._cap(play, units)
        elif not any(self._pays(position, x) for x in combinations(units, len(units) - 1)):
            self.take(play, units)
        elif self.is_defending and (answer := play.consult(self.side, LOSSES, units)) != ASK:
            self.take(play, self._preferred(position, units, answer))

    def prompt(self, position: EuropaPosition) -> str:
        what = "The battle for" if self.toll.res is None else "Attrition at"
        first = ", armor and antitank units first" if self.toll.required > 0 else ""
        cost = f"{what} {self.place(position)} still costs you {self.toll}"
        return f"{self.news(position)}{cost}. Choose a loss{first}."

    def offers(self, position: EuropaPosition) -> Iterable[Offer]:
        units = position.surviving(self.liable)
        return [offer for unit in units for offer in self.offers_for(position, unit)]

    def caption(self, position: EuropaPosition, unit: Unit) -> str:
        caption = f"Reduce {unit.name} to cadre" if leaves_cadre(unit) else f"Lose {unit.name}"
        return f"{caption} ({counted(printed(unit, self.battle.role(self.side)), 'point')})"

    def warnings(self, position: EuropaPosition, order: Order) -> Iterable[str]:
        if isinstance(order, Lose) and self.is_generous(position, position.units(order.units)):
            yield (
                "This choice costs more strength than the defenders had, and another would not "
                f"(rule {self.cause})."
            )

    def is_generous(self, position: EuropaPosition, lost: Sequence[Unit]) -> bool:
        """Rule 6.4: whether an attacker who chooses these gives up more than can be required."""
        if self.cause is not Rule.ATTACKER_ATTRITION:
            return False
        units = position.surviving(self.liable)
        rest = [unit for unit in units if unit not in lost]
        left = self.toll.after(position, lost, self.battle.role(self.side))
        could_keep_within = self.toll.can_be_paid_within(position, units)
        return could_keep_within and not left.can_be_paid_within(position, rest)

    def in_turn(self, units: Sequence[Unit]) -> Sequence[Unit]:
        role = self.battle.role(self.side)
        return sorted(units, key=lambda x: (x.id not in self.toll.providers, printed(x, role)))

    def why_not(self, position: EuropaPosition, unit: Unit) -> Refusal | None:
        toll = self.toll
        if unit.id not in self.liable or unit.location is None:
            return Refusal(
                self.cause, f"{unit.name} is not one of the units that can take the loss"
            )
        if toll.is_paid:
            return Refusal(self.cause, f"The loss is met without {unit.name}; leave it out")
        if toll.required > 0 and unit.id not in toll.providers:
            armor = names(position.surviving(x for x in toll.providers if x in self.liable))
            reason = (
                f"Half the loss falls on the units that gave armor or antitank effects: {armor}"
            )
            return Refusal(Rule.REQUIRED_LOSSES, reason)
        return None

    def _cap(self, play: EuropaPlay, units: Sequence[Unit]) -> None:
        toll = self.toll.capped(play.position, units)
        if toll.is_paid:
            text = "Attrition costs nothing: each attacker is stronger than all the defenders were."
            play.report(Decided, text, self.cause, self.side)
        play.finish(replace(self, toll=toll, is_capped=True))

    def _pays(self, position: EuropaPosition, units: Iterable[Unit]) -> bool:
        return self.toll.after(position, units, self.battle.role(self.side)).is_paid

    def _preferred(
        self, position: EuropaPosition, units: Sequence[Unit], answer: str | None
    ) -> Sequence[Unit]:
        """The way to pay that best follows a standing order, and then costs the least."""

        def harm(unit: Unit) -> int:
            return max(0, printed(unit, self.battle.role(self.side)) - remnant(unit))

        def is_spared(unit: Unit) -> bool:
            if answer == Sacrifice.FOOT:
                return position.scenario.is_motorised(unit)
            return answer == Sacrifice.CADRES and not leaves_cadre(unit)

        ways = ways_to_pay(units, lambda way: self._pays(position, way))
        return min(ways, key=lambda way: (sum(map(is_spared, way)), sum(map(harm, way))))

    def less(self, position: EuropaPosition, unit: Unit) -> Self:
        toll = self.toll.after(position, [unit], self.battle.role(self.side))
        return replace(self, toll=toll, liable=tuple(x for x in self.liable if x != unit.id))

    def suffer(self, play: EuropaPlay, units: Sequence[Unit]) -> None:
        take_loss(play, units, self.cause)
        fall_with_their_stacks(play, self.battle.stacks)
