"""Section 9: buying replacements with points."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from rules.core.hexes import Hex
from rules.core.orders import Place
from rules.core.play import Play
from rules.core.prose import counted
from rules.core.refusal import Refusal
from rules.core.steps import Offer
from rules.core.units import Status, Unit
from rules.dispersal.arrivals import A, Reinforcing
from rules.dispersal.marks import Mark, dispersed
from rules.dispersal.strategic.pools import Economy, by_pool, credit, pay
from rules.dispersal.strategic.position import S
from rules.dispersal.strategic.rulebook import StrategicRule
from rules.mechanics.arrivals import Entry


def _is_replacement(unit: Unit) -> bool:
    """Whether an absent unit is to be bought, or was bought and found no room."""
    return unit.status.is_in_pool or Mark.REPLACEMENT in unit.marks


class Buying(Reinforcing[S, A]):
    economy: ClassVar[Economy]
    rule: ClassVar[str] = StrategicRule.REPLACEMENT_POINTS

    @abstractmethod
    def replacement_entry(self, unit: Unit, target: Hex | None) -> Entry: ...

    @abstractmethod
    def reinforcement_entry(self, unit: Unit) -> Entry: ...

    def on_arrival(self, replacement: Unit) -> Unit:
        return dispersed(replacement, by_enemy=False)

    def collect(self, play: Play[S]) -> None:
        credit(play, self.side, self.economy.income(play.position, self.side), self.rule)

    def funds(self) -> str:
        """The first sentence of the phase's prompt."""
        position, economy = self.position, self.economy
        prices = (economy.price(position, unit, None) for unit in position.forces(self.side))
        pools = {pool for price in prices if price for pool in price.pools}
        pools.update(economy.income(position, self.side))
        left = {pool: points for pool in sorted(pools) if (points := position.ledger.total(pool))}
        return f"Points to spend: {by_pool(left) if left else 'none'}."

    def entry(self, unit: Unit, target: Hex | None) -> Entry:
        if _is_replacement(unit):
            return self.replacement_entry(unit, target)
        return self.reinforcement_entry(unit)

    def why_not_replace(self, unit: Unit) -> Refusal | None:
        price = self.economy.price(self.position, unit, None)
        if price is None or not unit.status.is_in_pool:
            return Refusal(self.rule, f"{unit.name} cannot be replaced")
        if self.economy.can_afford(self.position, unit):
            return None
        cost, points = counted(price.points, "point"), self.position.ledger.total(*price.pools)
        return Refusal(
            self.rule, f"{unit.name} costs {cost}, and you have {points} that can pay for it"
        )

    def offer(self, unit: Unit, label: str) -> Offer:
        price = self.economy.price(self.position, unit, None)
        if price is None or not unit.status.is_in_pool:
            return super().offer(unit, label)
        verb = "Form" if unit.status is Status.UNFORMED else "Replace"
        caption = f"{verb} in {label}, for {counted(price.points, 'point')}"
        return Offer(Place(units=(unit.id,), to=label), caption)

    def left_behind(self, unplaced: Sequence[Unit]) -> Iterator[str]:
        yield from super().left_behind([x for x in unplaced if x.status is Status.WAITING])
        if any(unit.status is not Status.WAITING for unit in unplaced):
            yield "You could still spend replacement points in this phase."

    def enter(self, play: Play[S], units: Sequence[Unit], hex: Hex, rule: str) -> None:
        (unit,) = units
        if unit.status.is_in_pool and (price := self.economy.price(self.position, unit, hex)):
            pay(play, price)
        if _is_replacement(unit):
            unit = self.on_arrival(unit.marked(Mark.REPLACEMENT))
            play.finish(replace(self.phase, entries=(*self.phase.entries, hex)))
        super().enter(play, [unit], hex, rule)
