"""Rule 7.1: reinforcements enter by turn and by map area."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.core.events import Arrived
from rules.core.hexes import Hex
from rules.core.orders import EndPhase, Order, Place
from rules.core.prose import listing
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer, Phase
from rules.core.units import Status, Unit, ids, names
from rules.fire.korsun.position import KorsunPlay, KorsunPosition
from rules.fire.korsun.rulebook import OwnRule
from rules.fire.korsun.scenario import printed
from rules.fire.stacking import has_room, require_room
from rules.fire.units import Mark


def entry_area(position: KorsunPosition, unit: Unit) -> frozenset[Hex]:
    board = position.board
    return board.hexes.intersection(board.regions.get(printed(unit).area or "", ()))


def why_not_enter(position: KorsunPosition, unit: Unit, hex: Hex) -> Refusal | None:
    rule, board = OwnRule.REINFORCEMENTS, position.board
    if unit.status is not Status.WAITING:
        return Refusal(rule, f"{unit.name} is not waiting to enter")
    if not unit.is_due(position.state.turn):
        return Refusal(rule, f"{unit.name} does not arrive until turn {unit.due}")
    if hex not in entry_area(position, unit):
        hexes = listing(board.labels(entry_area(position, unit)), "or")
        return Refusal(rule, f"{unit.name} enters in the {printed(unit).area}: {hexes}")
    if hex in position.occupied(unit.side.enemy):
        return Refusal(rule, f"The enemy stands in {board.label(hex)}; choose another hex")
    return None


@dataclass(frozen=True)
class Reinforcements(Phase[KorsunPosition]):
    """Any legal group may enter. An offer brings as much of the unit's formation as fits."""

    id = "reinforcements"
    title = "Reinforcements"
    rule = OwnRule.REINFORCEMENTS

    def prompt(self, position: KorsunPosition) -> str:
        if not self.has_work(position):
            return "No more units can enter. End the phase, then move and attack."
        return "Choose an arrival, then a yellow hex. Its formation enters with it, as room allows."

    def offers_for(self, position: KorsunPosition, unit: Unit) -> Iterable[Offer]:
        if unit.side is not self.side or not unit.is_due(position.state.turn):
            return
        for label in position.board.labels(entry_area(position, unit)):
            hex = position.board.hex(label)
            if not why_not_enter(position, unit, hex) and has_room(position, hex, [unit]):
                order = Place(units=ids(self._column(position, unit, hex)), to=label)
                yield Offer(order, f"Enter in {label}")

    def warnings(self, position: KorsunPosition, order: Order) -> Iterable[str]:
        if isinstance(order, EndPhase):
            left = [x for x in position.forces(self.side) if any(self.offers_for(position, x))]
            if left:
                yield f"{names(left)} will stay off the map this turn (rule {self.rule})."

    def apply(self, play: KorsunPlay, order: Order) -> None:
        if not isinstance(order, Place):
            return super().apply(play, order)
        position = play.position
        units, hex = position.own_units(self.side, order.units), position.board.hex(order.to)
        for unit in units:
            enforce(why_not_enter(position, unit, hex))
        require_room(position, hex, units)
        return self._enter(play, units, hex)

    def _column(self, position: KorsunPosition, leader: Unit, hex: Hex) -> list[Unit]:
        column, formation = [leader], leader.counter.formation
        for unit in position.forces(self.side):
            follows = formation and unit.counter.formation == formation and unit is not leader
            may_enter = follows and not why_not_enter(position, unit, hex)
            if may_enter and has_room(position, hex, [*column, unit]):
                column.append(unit)
        return column

    def _enter(self, play: KorsunPlay, units: Sequence[Unit], hex: Hex) -> None:
        """Rule 3.2: units that enter in an enemy zone of control must stop there."""
        board = play.position.board
        marks = [Mark.MOVED] if hex in play.position.zone_of_control(self.side.enemy) else []
        play.update(unit.standing_in(hex).marked(*marks) for unit in units)
        play.take_control(self.side, [hex])
        text = f"{names(units)} entered in {board.place_name(hex)}."
        label = board.label(hex)
        play.log(Arrived(text=text, rule=self.rule, side=self.side, units=ids(units), hex=label))
