"""Choosing the units that pay what a side owes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import ClassVar, Self

from rules.core.orders import Lose, Order, UnitOrder
from rules.core.play import Play
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer, Step
from rules.core.units import Unit
from rules.mechanics.policies import P


def ways_to_pay(
    units: Sequence[Unit], pays: Callable[[Sequence[Unit]], bool]
) -> Iterator[Sequence[Unit]]:
    """The groups of these units that would meet a loss, the smallest first."""
    return filter(pays, (x for count in range(len(units)) for x in combinations(units, count + 1)))


class ChoosingLosses(Step[P], ABC):
    """The step's fields say what is still owed."""

    order_type: ClassVar[Callable[..., UnitOrder]] = Lose

    @abstractmethod
    def why_not(self, position: P, unit: Unit) -> Refusal | None:
        """What keeps a unit from being the next to pay."""

    @abstractmethod
    def less(self, position: P, unit: Unit) -> Self:
        """The step as it stands once a unit has paid."""

    @abstractmethod
    def suffer(self, play: Play[P], units: Sequence[Unit]) -> None: ...

    def caption(self, position: P, unit: Unit) -> str:
        return "Lose this unit"

    def in_turn(self, units: Sequence[Unit]) -> Sequence[Unit]:
        """The order in which the units of one choice are counted."""
        return units

    def offers_for(self, position: P, unit: Unit) -> Iterable[Offer]:
        if unit.side is self.side and not self.why_not(position, unit):
            yield Offer(type(self).order_type(units=(unit.id,)), self.caption(position, unit))

    def apply(self, play: Play[P], order: Order) -> None:
        if not isinstance(order, UnitOrder) or type(order) is not type(self).order_type:
            self.refuse(order)
        step, units = self, play.position.own_units(self.side, order.units)
        for unit in self.in_turn(units):
            enforce(step.why_not(play.position, unit))
            step = step.less(play.position, unit)
        self.take(play, units)

    def take(self, play: Play[P], units: Sequence[Unit]) -> None:
        step = self
        for unit in units:
            step = step.less(play.position, unit)
        self.suffer(play, units)
        play.finish(step)
