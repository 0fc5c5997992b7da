"""Bringing units onto the map."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from rules.core.board import in_reading_order
from rules.core.hexes import Hex
from rules.core.orders import Place
from rules.core.play import Play
from rules.core.refusal import Refusal, enforce, first
from rules.core.steps import Action, Offer
from rules.core.units import Status, Unit
from rules.mechanics.effects import bring_on
from rules.mechanics.policies import P, PhaseT
from rules.mechanics.stacking import why_barred, why_no_room


class Entry(NamedTuple):
    """The hexes in which a unit may enter, and the rule in words for when it tries another."""

    hexes: Set[Hex]
    rule: str
    explanation: str

    def or_in(self, hexes: Set[Hex], where: str) -> "Entry":
        return Entry(self.hexes | hexes, self.rule, f"{self.explanation}, or {where}")


class Arriving(Action[P, PhaseT], ABC):
    @abstractmethod
    def entry(self, unit: Unit, target: Hex | None) -> Entry:
        """Where a unit may enter, explained by the rule that bears on `target`."""

    def why_not_replace(self, unit: Unit) -> Refusal | None:
        """What keeps a unit that is lost, or was never formed, from entering now."""
        return Refusal(self.position.rules.arrivals.rule, f"{unit.name} is not waiting to arrive")

    def why_not(self, unit: Unit) -> Refusal | None:
        policy = self.position.rules.arrivals
        if unit.status is Status.ACTIVE:
            return Refusal(policy.rule, f"{unit.name} is already in the game")
        if unit.status is not Status.WAITING:
            return self.why_not_replace(unit)
        if not unit.is_due(self.position.state.turn):
            return Refusal(policy.calendar_rule, f"{unit.name} is not due until turn {unit.due}")
        return None

    def why_not_in(self, units: Sequence[Unit], hex: Hex) -> Refusal | None:
        policy = self.position.rules.arrivals
        if hex in self.position.occupied(self.side.enemy):
            return Refusal(
                policy.rule, f"The enemy stands in {self.board.label(hex)}; choose another hex"
            )
        return (why_barred if policy.may_overstack else why_no_room)(self.position, hex, units)

    def offer(self, unit: Unit, label: str) -> Offer:
        return Offer(Place(units=(unit.id,), to=label), f"Enter in {label}")

    def offers_for(self, unit: Unit) -> Iterable[Offer]:
        if unit.status is not Status.ACTIVE and not self.why_not(unit):
            for hex in in_reading_order(self.entry(unit, None).hexes):
                if not self.why_not_in([unit], hex):
                    yield self.offer(unit, self.board.label(hex))

    def unplaced(self) -> list[Unit]:
        return [unit for unit in self.position.forces(self.side) if any(self.offers_for(unit))]

    def require(self, unit: Unit, entry: Entry, hex: Hex) -> None:
        enforce(why_barred(self.position, hex, [unit]))
        if hex not in entry.hexes:
            reason = f"{unit.name} cannot enter in {self.board.label(hex)}: {entry.explanation}"
            raise Refusal(entry.rule, reason)

    def on_place(self, play: Play[P], order: Place) -> None:
        position = self.position
        if position.rules.arrivals.may_overstack:
            position.one_own_unit(self.side, order.units)
        units, hex = position.own_units(self.side, order.units), self.board.hex(order.to)
        enforce(first(map(self.why_not, units)))
        for unit in units:
            self.require(unit, entry := self.entry(unit, hex), hex)
        enforce(self.why_not_in(units, hex))
        self.enter(play, units, hex, entry.rule)

    def enter(self, play: Play[P], units: Sequence[Unit], hex: Hex, rule: str) -> None:
        bring_on(play, units, hex, rule)
