"""Rule 8.6: each group of isolated units loses one, of its owner's choice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from rules.core.refusal import Refusal
from rules.core.steps import UnitId
from rules.core.units import Side, Unit, ids
from rules.dispersal.effects import lose
from rules.dispersal.position import DispersalPlay, DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.mechanics import supply
from rules.mechanics.losses import ChoosingLosses


def pockets(position: DispersalPosition, side: Side) -> list[list[Unit]]:
    isolated = supply.isolated_units(position, side)
    return supply.groups(position, isolated, position.weather.line(side))


@dataclass(frozen=True)
class Isolation(ChoosingLosses[DispersalPosition]):
    """The groups are fixed as the phase opens, so that one loss cannot cause another."""

    id = "isolation"
    title = "Isolation"
    rule = Rule.ISOLATION

    groups: tuple[tuple[UnitId, ...], ...] | None = None

    def proceed(self, play: DispersalPlay) -> None:
        if self.groups is None:
            groups = pockets(play.position, self.side)
            self.suffer(play, [group[0] for group in groups if len(group) == 1])
            play.finish(replace(self, groups=tuple(ids(x) for x in groups if len(x) > 1)))
        elif not self.groups:
            play.finish()

    def prompt(self, position: DispersalPosition) -> str:
        return "Some of your units are isolated. Choose one from each group to be lost."

    def why_not(self, position: DispersalPosition, unit: Unit) -> Refusal | None:
        if any(unit.id in group for group in self.groups or ()):
            return None
        return Refusal(self.rule, f"{unit.name} is in no isolated group that owes a loss")

    def less(self, position: DispersalPosition, unit: Unit) -> Self:
        return replace(self, groups=tuple(x for x in self.groups or () if unit.id not in x))

    def suffer(self, play: DispersalPlay, units: Sequence[Unit]) -> None:
        lose(play, units, self.rule)
