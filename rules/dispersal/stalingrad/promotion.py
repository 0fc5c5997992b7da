"""Rule 9.3: a guards corps arrives in the place of a tank corps."""

from collections.abc import Iterable
from typing import Any, Literal

from rules.core.events import Arrived
from rules.core.orders import UnitName, UnitOrder
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Action, Offer, Phase
from rules.core.units import Status, Unit
from rules.dispersal.marks import Mark
from rules.dispersal.movement import is_crowded_out
from rules.dispersal.stalingrad.position import StalingradPlay, StalingradPosition, is_tank_corps
from rules.dispersal.stalingrad.rulebook import OwnRule


class Promote(UnitOrder):
    """Bring in a promoted corps, in the place of the tank corps that it `replaces`."""

    type: Literal["promote"] = "promote"
    replaces: UnitName


class Promoting(Action[StalingradPosition, Phase[Any]]):
    def why_not(self, guards: Unit, corps: Unit) -> Refusal | None:
        position, rule = self.position, OwnRule.PROMOTION
        if guards.id not in position.scenario.arrivals.promoted:
            return Refusal(rule, f"{guards.name} does not arrive by promotion")
        if not guards.is_due(position.state.turn):
            return Refusal(rule, f"{guards.name} is not due to arrive")
        if not is_tank_corps(corps) or corps.location is None:
            return Refusal(rule, f"{corps.name} is not a tank corps on the map")
        if is_crowded_out(position, corps):
            return Refusal(rule, f"{corps.name} has just arrived in an overstacked hex")
        return None

    def offers_for(self, unit: Unit) -> Iterable[Offer]:
        is_promoted = unit.id in self.position.scenario.arrivals.promoted
        for corps in self.position.on_map(self.side) if is_promoted else ():
            if not self.why_not(unit, corps):
                caption = f"Promote {corps.name}, in {self.board.label(corps.hex)}"
                yield Offer(Promote(units=(unit.id,), replaces=corps.id), caption)

    def on_promote(self, play: StalingradPlay, order: Promote) -> None:
        guards = self.position.one_own_unit(self.side, order.units)
        corps = self.position.one_own_unit(self.side, [order.replaces])
        enforce(self.why_not(guards, corps))
        kept = corps.marks & {Mark.ENTRENCHED}
        play.update([guards.standing_in(corps.hex).marked(*kept), corps.off_map(Status.RETIRED)])
        text = f"{corps.name}, in {self.board.place_name(corps.hex)}, became {guards.name}."
        play.report(Arrived, text, OwnRule.PROMOTION, [guards, corps], corps.hex)
