"""Rules 3.1 and 3.2: how many units a hex holds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.core.hexes import Hex
from rules.core.orders import Order
from rules.core.prose import listing
from rules.core.refusal import Refusal, enforce
from rules.core.ruleset import Fault
from rules.core.steps import Offer, Step
from rules.core.units import Side, Size, Unit
from rules.dispersal.effects import DispersalPlay, affect
from rules.dispersal.marks import Mark
from rules.dispersal.orders import Withhold
from rules.dispersal.position import DispersalPosition
from rules.dispersal.rulebook import Rule


def excess(units: Sequence[Unit]) -> str | None:
    """The limit that a stack breaks, if it breaks one."""
    if len(units) < 2:
        return None
    if len(units) > 2:
        return "a hex holds at most two units"
    sizes = [unit.counter.size for unit in units]
    if Size.FRONT in sizes:
        return "a front stands alone"
    return "a hex holds only one army" if sizes.count(Size.ARMY) > 1 else None


def why_no_room(position: DispersalPosition, hex: Hex, entering: Sequence[Unit]) -> Refusal | None:
    for unit in entering:
        if objection := position.why_barred(unit, hex):
            return objection
    if limit := excess((*position.stack(hex), *entering)):
        return Refusal(Rule.STACKING, f"There is no room in {position.board.label(hex)}: {limit}")
    return None


def has_room(position: DispersalPosition, hex: Hex, entering: Sequence[Unit]) -> bool:
    return why_no_room(position, hex, entering) is None


def require_room(position: DispersalPosition, hex: Hex, entering: Sequence[Unit]) -> None:
    enforce(why_no_room(position, hex, entering))


def is_crowded_out(position: DispersalPosition, unit: Unit) -> bool:
    """Whether a unit has just arrived, and stands in an overstacked hex."""
    return Mark.ARRIVED in unit.marks and excess(position.stack(unit.hex)) is not None


def crowded_hexes(position: DispersalPosition, side: Side) -> list[str]:
    hexes = position.occupied(side)
    return position.board.labels(hex for hex in hexes if excess(position.stack(hex)))


def stacking_faults(position: DispersalPosition) -> Iterator[Fault]:
    for hex, stack in position.stacks.items():
        label = position.board.label(hex)
        if len({unit.side for unit in stack}) > 1:
            yield Fault(f"both sides stand in {label}", hex)
        if any(unit.flies for unit in stack):
            yield Fault(f"an air unit stands in {label}", hex)
        if limit := excess([unit for unit in stack if Mark.ARRIVED not in unit.marks]):
            yield Fault(f"{label} is overstacked: {limit}", hex)


@dataclass(frozen=True)
class Overstacking(Step[DispersalPosition]):
    """Follows movement. The units that were there before always fit, so this can be settled."""

    id = "overstacking"
    title = "Overstacked arrivals"
    rule = Rule.OVERSTACKING

    def proceed(self, play: DispersalPlay) -> None:
        if not crowded_hexes(play.position, self.side):
            play.clear_marks(Mark.ARRIVED, Mark.MOVED)
            play.finish()

    def prompt(self, position: DispersalPosition) -> str:
        hexes = listing(crowded_hexes(position, self.side))
        return f"Too many units stand in {hexes}. Choose an arrival to wait for a later turn."

    def offers_for(self, position: DispersalPosition, unit: Unit) -> Iterable[Offer]:
        if is_crowded_out(position, unit):
            yield Offer(Withhold(units=(unit.id,)), "Wait for a later turn")

    def apply(self, play: DispersalPlay, order: Order) -> None:
        if not isinstance(order, Withhold):
            return super().apply(play, order)
        unit = play.position.one_own_unit(self.side, order.units)
        if not is_crowded_out(play.position, unit):
            raise Refusal(self.rule, f"{unit.name} is not an arrival in an overstacked hex")
        affect(play, [play.position.turned_back(unit)], "found no room, and waits", self.rule)
        return None
