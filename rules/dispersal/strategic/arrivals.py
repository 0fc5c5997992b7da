"""Section 9: buying replacements with points, and the Soviet phase with its gamble."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from rules.core.hexes import Hex
from rules.core.orders import EndPhase, Order
from rules.core.play import Play
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.steps import MapHex, Offer
from rules.core.units import Side, Status, Unit
from rules.dispersal.arrivals import Arrivals, ArrivalsAndRail, Entry
from rules.dispersal.effects import announce
from rules.dispersal.marks import Mark, dispersed
from rules.dispersal.strategic.gamble import Gamble, SiberianRoll, risk, why_not_gamble
from rules.dispersal.strategic.pools import by_pool, credit, pay
from rules.dispersal.strategic.position import S
from rules.dispersal.strategic.rulebook import StrategicRule


def is_replacement(unit: Unit) -> bool:
    """Whether an absent unit is to be bought, or was bought and found no room."""
    return unit.status.is_in_pool or Mark.REPLACEMENT in unit.marks


@dataclass(frozen=True)
class PooledArrivals(Arrivals[S]):
    """`entries` are the hexes that have taken a replacement in this phase."""

    pricing_rule: ClassVar[str] = StrategicRule.REPLACEMENT_POINTS

    entries: tuple[MapHex, ...] = ()

    @abstractmethod
    def replacement_entry(self, position: S, unit: Unit, target: Hex | None) -> Entry: ...

    @abstractmethod
    def reinforcement_entry(self, position: S, unit: Unit) -> Entry: ...

    def on_arrival(self, replacement: Unit) -> Unit:
        return dispersed(replacement, by_enemy=False)

    def begin(self, play: Play[S]) -> None:
        credit(play, self.side, play.position.income(self.side), self.pricing_rule)

    def prompt(self, position: S) -> str:
        prices = filter(None, map(position.price, position.forces(self.side)))
        pools = {pool for price in prices for pool in price.pools}.union(position.income(self.side))
        left = {pool: points for pool in sorted(pools) if (points := position.points(pool))}
        return f"Points to spend: {by_pool(left) if left else 'none'}. {super().prompt(position)}"

    def entry(self, position: S, unit: Unit, target: Hex | None = None) -> Entry:
        if is_replacement(unit):
            return self.replacement_entry(position, unit, target)
        return self.reinforcement_entry(position, unit)

    def why_not_replace(self, position: S, unit: Unit) -> Refusal | None:
        price, rule = position.price(unit), self.pricing_rule
        if price is None or not unit.status.is_in_pool:
            return Refusal(rule, f"{unit.name} cannot be replaced")
        if position.can_afford(unit):
            return None
        cost, points = counted(price.points, "point"), position.points(*price.pools)
        return Refusal(rule, f"{unit.name} costs {cost}, and you have {points} that can pay for it")

    def caption(self, position: S, unit: Unit, label: str) -> str:
        price = position.price(unit)
        if price is None or not unit.status.is_in_pool:
            return super().caption(position, unit, label)
        verb = "Form" if unit.status is Status.UNFORMED else "Replace"
        return f"{verb} in {label}, for {counted(price.points, 'point')}"

    def left_behind(self, position: S, unplaced: list[Unit]) -> Iterator[str]:
        if waiting := [unit for unit in unplaced if unit.status is Status.WAITING]:
            yield from super().left_behind(position, waiting)
        if len(waiting) < len(unplaced):
            yield "You could still spend replacement points in this phase."

    def enter(self, play: Play[S], unit: Unit, hex: Hex, rule: str) -> None:
        if unit.status.is_in_pool and (price := play.position.price(unit, hex)):
            pay(play, price)
        if is_replacement(unit):
            unit = self.on_arrival(unit.marked(Mark.REPLACEMENT))
            play.finish(replace(self, entries=(*self.entries, hex)))
        super().enter(play, unit, hex, rule)


@dataclass(frozen=True)
class PooledArrivalsAndRail(PooledArrivals[S], ArrivalsAndRail[S]):
    @abstractmethod
    def release_siberians(self, play: Play[S]) -> None:
        """Make the Siberians available in this turn, for which the gamble has just been taken."""

    def is_replaceable(self, position: S, unit: Unit) -> bool:
        return position.price(unit) is not None

    def offers(self, position: S) -> Iterable[Offer]:
        yield from super().offers(position)
        if not why_not_gamble(position):
            yield Offer(Gamble(), "Call the Siberians early")

    def warnings(self, position: S, order: Order) -> Iterable[str]:
        yield from super().warnings(position, order)
        if isinstance(order, Gamble):
            yield risk(position)
        elif isinstance(order, EndPhase) and position.is_gambling:
            yield f"The Siberian die is rolled now (rule {StrategicRule.GAMBLE})."

    def apply(self, play: Play[S], order: Order) -> None:
        if not isinstance(order, Gamble):
            return super().apply(play, order)
        enforce(why_not_gamble(play.position))
        play.record(replace(play.position.ledger, siberians_called_on=play.state.turn))
        announce(play, self.side, "called the Siberian Reserve early", StrategicRule.GAMBLE)
        return self.release_siberians(play)

    def close(self, play: Play[S]) -> None:
        play.finish(*([SiberianRoll(Side.AXIS)] if play.position.is_gambling else []))
