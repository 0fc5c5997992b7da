"""Rule 8.6: each group of isolated units loses one, of its owner's choice."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.orders import Lose, Order
from rules.core.refusal import Refusal
from rules.core.steps import Offer, Step, UnitId
from rules.core.supply import Supply
from rules.core.units import Side, Unit, ids
from rules.dispersal.effects import DispersalPlay, eliminate
from rules.dispersal.position import Cause, DispersalPosition
from rules.dispersal.rulebook import Rule


def isolated_units(position: DispersalPosition, side: Side) -> list[Unit]:
    return [unit for unit in position.on_map(side) if position.supply(unit) is Supply.ISOLATED]


@dataclass(frozen=True)
class Isolation(Step[DispersalPosition]):
    """The groups are fixed as the phase opens, so that one loss cannot cause another."""

    id = "isolation"
    title = "Isolation"
    rule = Rule.ISOLATION

    groups: tuple[tuple[UnitId, ...], ...] | None = None

    def proceed(self, play: DispersalPlay) -> None:
        if self.groups is None:
            position = play.position
            groups = position.supply_lines(self.side).groups(
                isolated_units(position, self.side), position.weather.line(self.side)
            )
            alone = [group[0] for group in groups if len(group) == 1]
            eliminate(play, alone, Cause.ISOLATION, self.rule)
            play.finish(replace(self, groups=tuple(ids(x) for x in groups if len(x) > 1)))
        elif not self.groups:
            play.finish()

    def prompt(self, position: DispersalPosition) -> str:
        return "Some of your units are isolated. Choose one from each group to be lost."

    def offers_for(self, position: DispersalPosition, unit: Unit) -> Iterable[Offer]:
        if any(unit.id in group for group in self.groups or ()):
            yield Offer(Lose(units=(unit.id,)), "Lose this unit")

    def apply(self, play: DispersalPlay, order: Order) -> None:
        if not isinstance(order, Lose):
            return super().apply(play, order)
        groups = self.groups or ()
        for unit in play.position.own_units(self.side, order.units):
            others = tuple(group for group in groups if unit.id not in group)
            if others == groups:
                raise Refusal(self.rule, f"{unit.name} is in no isolated group that owes a loss")
            groups = others
            eliminate(play, [unit], Cause.ISOLATION, self.rule)
        return play.finish(replace(self, groups=groups))
