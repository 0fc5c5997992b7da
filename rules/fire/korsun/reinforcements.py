"""Rule 7.1: reinforcements enter by turn and by map area."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules.core.hexes import Hex
from rules.core.orders import EndPhase, Order, Place
from rules.core.prose import listing
from rules.core.steps import Offer, Phase
from rules.core.units import Unit, ids, names
from rules.fire.korsun.position import KorsunPlay, KorsunPosition
from rules.fire.korsun.scenario import printed
from rules.fire.rulebook import Rule
from rules.fire.units import Mark
from rules.mechanics.arrivals import Arriving, Entry
from rules.mechanics.effects import bring_on


class ArrivingByArea(Arriving[KorsunPosition, Phase[Any]]):
    """Any legal group may enter. An offer brings as much of the unit's formation as fits."""

    def entry(self, unit: Unit, target: Hex | None) -> Entry:
        area = printed(unit).area or ""
        hexes = self.board.hexes.intersection(self.board.regions.get(area, ()))
        where = f"it enters in the {area}: {listing(self.board.labels(hexes), 'or')}"
        return Entry(hexes, Rule.REINFORCEMENTS, where)

    def offer(self, unit: Unit, label: str) -> Offer:
        column, formation, hex = [unit], unit.counter.formation, self.board.hex(label)
        for other in self.position.forces(self.side):
            follows = formation and other.counter.formation == formation and other is not unit
            may_enter = follows and not self.why_not(other) and hex in self.entry(other, hex).hexes
            if may_enter and not self.why_not_in([*column, other], hex):
                column.append(other)
        return Offer(Place(units=ids(column), to=label), f"Enter in {label}")

    def warnings(self, order: Order) -> Iterable[str]:
        if isinstance(order, EndPhase) and (left := self.unplaced()):
            yield f"{names(left)} will stay off the map this turn (rule {Rule.REINFORCEMENTS})."

    def enter(self, play: KorsunPlay, units: Sequence[Unit], hex: Hex, rule: str) -> None:
        """Rule 3.2: units that enter in an enemy zone of control must stop there."""
        marks = [Mark.MOVED] if hex in play.position.zone_of_control(self.side.enemy) else []
        bring_on(play, [unit.marked(*marks) for unit in units], hex, rule, "entered")


class Reinforcements(Phase[KorsunPosition]):
    id = "reinforcements"
    title = "Reinforcements"
    rule = Rule.REINFORCEMENTS
    actions = (ArrivingByArea,)

    def prompt(self, position: KorsunPosition) -> str:
        if not self.has_work(position):
            return "No more units can enter. End the phase, then move and attack."
        return "Choose an arrival, then a yellow hex. Its formation enters with it, as room allows."
