"""Rule 4.3: moving by rail, within a capacity that is counted in REs, between marches or not."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules.core.hexes import Hex
from rules.core.orders import Rail
from rules.core.position import once_per_position
from rules.core.refusal import Refusal
from rules.core.steps import Offer, Phase
from rules.core.units import Side, Unit
from rules.europa.effects import spend
from rules.europa.marks import Mark
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.tank_armies import why_not_join, why_not_leave
from rules.europa.supply import closed_to_trains
from rules.mechanics.effects import relocate
from rules.mechanics.paths import Path, Paths
from rules.mechanics.rail import Railing, journeys
from rules.mechanics.routes import why_closed


@once_per_position
def _by_main_line(position: EuropaPosition, side: Side, start: Hex) -> Paths:
    return journeys(position.scenario.main_lines.links, [start], closed_to_trains(position, side))


def _detrained(unit: Unit, hex: Hex) -> Unit:
    """It may march again, with the points that it has left."""
    return unit.standing_in(hex).marked(Mark.RAILED).unmarked(Mark.MOVED)


class RailingByCapacity(Railing[EuropaPosition, Phase[Any]]):
    def journeys(self, unit: Unit) -> Paths:
        """By main line where there is a way, and otherwise over low-capacity track."""
        return super().journeys(unit) | _by_main_line(self.position, self.side, unit.hex)

    def load(self, path: Path) -> int:
        """The capacity that each RE takes up."""
        is_main = path[-1] in _by_main_line(self.position, self.side, path[0])
        return 1 if is_main else self.position.scenario.movement.low_capacity_load

    def load_paid(self, unit: Unit) -> int:
        return self.position.ledger.loads.get(unit.id, int(Mark.RAILED in unit.marks))

    def fare(self, units: Sequence[Unit], path: Path) -> float:
        """A unit counts once in a phase, at the heaviest load of its journeys."""
        res = self.position.scenario.res
        return sum(res(x) * max(self.load(path) - self.load_paid(x), 0) for x in units)

    def why_not_along(self, units: Sequence[Unit], path: Path) -> Refusal | None:
        position, target = self.position, path[-1]
        needed, capacity = self.fare(units, path), position.ledger.left(self.side).rail
        if needed > capacity:
            journey = f"The journey to {self.board.label(target)} takes {needed:g} REs of capacity"
            return Refusal(Rule.RAIL, f"{journey}; {capacity:g} are left")
        return (
            why_closed(position, units, path)
            or super().why_not_along(units, path)
            or why_not_join(position, [_detrained(unit, target) for unit in units])
            or why_not_leave(position, units)
        )

    def offers_for(self, unit: Unit) -> Iterable[Offer]:
        """No journey is sought for a unit that cannot pay for the cheapest."""
        left = self.position.ledger.left(self.side).rail
        can_pay = self.load_paid(unit) or self.position.scenario.res(unit) <= left
        return super().offers_for(unit) if can_pay else ()

    def tickets(self, unit: Unit, path: Path, label: str) -> Iterable[Offer]:
        cost = f"{fare:g} REs" if (fare := self.fare([unit], path)) else "free"
        yield Offer(Rail(units=(unit.id,), to=label), f"By rail to {label} ({cost})")

    def travel(self, play: EuropaPlay, units: Sequence[Unit], path: Path) -> None:
        loads = {unit.id: max(self.load(path), self.load_paid(unit)) for unit in units}
        play.record(loads=self.position.ledger.loads | loads)
        spend(play, self.side, rail=self.fare(units, path))
        relocate(play, [_detrained(unit, path[-1]) for unit in units], path, "rail", Rule.RAIL)
