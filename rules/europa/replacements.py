"""Rule 9.2: replacing eliminated units and rebuilding cadres, in the initial phase."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer, Phase
from rules.core.units import Status, Unit
from rules.europa.counters import cadre_strength, is_cadre, is_headquarters
from rules.europa.effects import spend
from rules.europa.marks import turns_unsupplied
from rules.europa.orders import Rebuild, Replace
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.mechanics.effects import affect
from rules.mechanics.stacking import why_no_room


def price(position: EuropaPosition, unit: Unit) -> int:
    """The strength that the unit lacks, by its higher factor. Motorised strength costs more."""
    if is_headquarters(unit) and (armies := position.scenario.tank_armies):
        return armies.armor_points * position.scenario.motorised_price
    left = (cadre_strength(unit) or 0) if is_cadre(unit) else 0
    missing = max(unit.counter.attack, unit.counter.defense, 1) - left
    return missing * (
        position.scenario.motorised_price if position.scenario.is_motorised(unit) else 1
    )


def why_not_replace(position: EuropaPosition, unit: Unit) -> Refusal | None:
    if not unit.status.is_in_pool:
        return Refusal(Rule.REPLACEMENTS, f"{unit.name} has not been eliminated")
    return _why_not_pay(position, unit)


def why_not_rebuild(position: EuropaPosition, unit: Unit) -> Refusal | None:
    if not is_cadre(unit) or unit.location is None:
        return Refusal(Rule.REPLACEMENTS, f"{unit.name} is not a cadre on the map")
    if turns_unsupplied(unit):
        return Refusal(Rule.REPLACEMENTS, f"{unit.name} must be in supply to be rebuilt")
    if unit.hex in position.zone_of_control(unit.side.enemy):
        reason = f"{unit.name} must leave the enemy's zone of control to be rebuilt"
        return Refusal(Rule.REPLACEMENTS, reason)
    rebuilt = replace(unit, losses=0)
    return _why_not_pay(position, unit) or why_no_room(position, unit.hex, [rebuilt])


def _why_not_pay(position: EuropaPosition, unit: Unit) -> Refusal | None:
    nation, points = unit.counter.nation, position.ledger.left(unit.side).replacements
    if nation not in position.scenario.sides[unit.side].replaceable:
        return Refusal(Rule.REPLACEMENTS, f"{nation.capitalize()} units get no replacements")
    if price(position, unit) > points:
        cost = counted(price(position, unit), "replacement point")
        return Refusal(Rule.REPLACEMENTS, f"{unit.name} costs {cost}, and you have {points}")
    return None


class InitialPhase(Phase[EuropaPosition]):
    id = "initial"
    title = "Initial phase"
    rule = Rule.REPLACEMENTS

    def prompt(self, position: EuropaPosition) -> str:
        if not self.has_work(position):
            return "Your replacement points buy nothing more. End the phase."
        points = counted(position.ledger.left(self.side).replacements, "replacement point")
        return (
            f"You have {points}. Choose an eliminated unit to replace or a cadre to rebuild, "
            "or end the phase to save them."
        )

    def offers_for(self, position: EuropaPosition, unit: Unit) -> Iterable[Offer]:
        if unit.side is not self.side:
            return
        if not why_not_replace(position, unit):
            cost = counted(price(position, unit), "point")
            yield Offer(Replace(units=(unit.id,)), f"Replace for {cost}")
        elif not why_not_rebuild(position, unit):
            cost = counted(price(position, unit), "point")
            yield Offer(Rebuild(units=(unit.id,)), f"Rebuild for {cost}")

    def on_replace(self, play: EuropaPlay, order: Replace) -> None:
        for unit in play.position.own_units(self.side, order.units):
            enforce(why_not_replace(play.position, unit))
            spend(play, self.side, replacements=price(play.position, unit))
            waiting = unit.off_map(Status.WAITING, due=play.state.turn)
            affect(play, [waiting], "replaced, and ready to arrive", self.rule)

    def on_rebuild(self, play: EuropaPlay, order: Rebuild) -> None:
        for unit in play.position.own_units(self.side, order.units):
            enforce(why_not_rebuild(play.position, unit))
            spend(play, self.side, replacements=price(play.position, unit))
            affect(play, [replace(unit, losses=0)], "rebuilt to full strength", self.rule)
