"""Section 9: each side's replacements and reinforcements."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules.core.hexes import Hex
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Action, Offer
from rules.core.units import Status, Unit
from rules.dispersal.arrivals import Arrivals, Disbanding, ForbiddingRetreat
from rules.dispersal.barbarossa import economy
from rules.dispersal.barbarossa.economy import ECONOMY, SIBERIAN, SIBERIANS, SOVIET, pool
from rules.dispersal.barbarossa.orders import Muster
from rules.dispersal.barbarossa.position import BarbarossaPlay, BarbarossaPosition, is_first_turn
from rules.dispersal.barbarossa.rail import RailingOnCredit, RailPhase, credits_left
from rules.dispersal.barbarossa.railnet import major_cities, network
from rules.dispersal.barbarossa.rulebook import OwnRule
from rules.dispersal.barbarossa.scenario import Arm
from rules.dispersal.rulebook import Rule
from rules.dispersal.strategic.arrivals import Buying
from rules.dispersal.strategic.gamble import Gambling
from rules.dispersal.strategic.pools import can_pay, credit, pay, set_points
from rules.dispersal.strategic.position import towns
from rules.dispersal.strategic.rulebook import StrategicRule
from rules.mechanics.arrivals import Entry
from rules.mechanics.effects import announce


class AxisReplacements(Buying[BarbarossaPosition, Arrivals[Any]]):
    economy = ECONOMY
    rule = OwnRule.AXIS_REPLACEMENTS

    def depot(self, name: str) -> frozenset[Hex]:
        return towns(self.position, self.side) & {self.position.scenario.town(name)}

    def replacement_entry(self, unit: Unit, target: Hex | None) -> Entry:
        figures = self.position.scenario.axis
        name = figures.national_depots.get(unit.counter.nation, figures.depot)
        return Entry(self.depot(name), self.rule, f"it enters in {name}, if the Axis holds it")

    def reinforcement_entry(self, unit: Unit) -> Entry:
        name = self.position.scenario.axis.depot
        return self.beside_supplied(unit).or_in(self.depot(name), f"in {name}")


class AxisArrivals(Arrivals[BarbarossaPosition]):
    title = "Replacements and reinforcements"
    rule = OwnRule.AXIS_REPLACEMENTS
    actions = (AxisReplacements,)

    def begin(self, play: BarbarossaPlay) -> None:
        AxisReplacements(play.position, self).collect(play)

    def prompt(self, position: BarbarossaPosition) -> str:
        return f"{AxisReplacements(position, self).funds()} {super().prompt(position)}"


class SovietReplacements(Buying[BarbarossaPosition, RailPhase]):
    economy = ECONOMY

    def replacement_entry(self, unit: Unit, target: Hex | None) -> Entry:
        """Rules 9.5 and 9.6."""
        position, paid = self.position, unit.status is Status.WAITING
        connected, besieged = major_cities(position)
        usable = (connected if paid else connected | besieged).difference(self.phase.entries)
        hexes = {x for x in usable if paid or can_pay(position, economy.price(position, unit, x))}
        if target in besieged:
            explanation = "a city that is cut off takes one a turn, paid for with its own points"
            return Entry(hexes, StrategicRule.BESIEGED, explanation)
        return Entry(
            hexes,
            StrategicRule.REPLACEMENT_ENTRY,
            "one replacement a turn enters in each Soviet major city that is in supply and linked "
            "by rail to the east or south edge, and no cut-off city's points can pay for it",
        )

    def reinforcement_entry(self, unit: Unit) -> Entry:
        explanation = "it enters in a hex that is linked by rail to the east or south edge"
        return Entry(network(self.position), Rule.REINFORCEMENTS, explanation)

    def enter(self, play: BarbarossaPlay, units: Sequence[Unit], hex: Hex, rule: str) -> None:
        (unit,) = units
        if hex in major_cities(self.position)[1] and unit.status.is_in_pool:
            payer = pool(self.board.towns[hex], economy.standard(economy.arm_of(unit)))
            play.record(
                built_under_siege={**self.position.ledger.built_under_siege, unit.id: payer}
            )
        super().enter(play, units, hex, rule)


class Mustering(Action[BarbarossaPosition, RailPhase]):
    """Rule 9.2: Siberian points bring a lost unit in as a reinforcement."""

    def why_not(self, unit: Unit) -> Refusal | None:
        rule, price = StrategicRule.SIBERIANS, economy.siberian_price(unit)
        if not unit.status.is_in_pool or unit.flies:
            return Refusal(rule, f"{unit.name} is not among the ground units that can be replaced")
        if can_pay(self.position, price):
            return None
        cost = counted(price.points, f"{price.pools[0]} point")
        held = self.position.ledger.total(*price.pools)
        return Refusal(rule, f"{unit.name} costs {cost}, and you have {held}")

    def offers_for(self, unit: Unit) -> Iterable[Offer]:
        for label in () if self.why_not(unit) else self.board.labels(network(self.position)):
            yield Offer(Muster(units=(unit.id,), to=label), f"Enter in {label} as Siberians")

    def on_muster(self, play: BarbarossaPlay, order: Muster) -> None:
        unit, hex = self.position.one_own_unit(self.side, order.units), self.board.hex(order.to)
        arriving = SovietReplacements(self.position, self.phase)
        enforce(self.why_not(unit))
        arriving.require(unit, arriving.reinforcement_entry(unit), hex)
        pay(play, economy.siberian_price(unit))
        arriving.enter(play, [replace(unit, status=Status.WAITING)], hex, StrategicRule.SIBERIANS)


class CallingSiberians(Gambling):
    siberians = SIBERIANS


class SovietArrivals(RailPhase):
    actions = (
        Disbanding,
        SovietReplacements,
        RailingOnCredit,
        Mustering,
        ForbiddingRetreat,
        CallingSiberians,
    )

    def begin(self, play: BarbarossaPlay) -> None:
        """Rule 9.6: a cut-off city is repaid for a unit that found no room. Taken, it loses all."""
        for unit_id, payer in play.position.ledger.built_under_siege.items():
            if (unit := play.position.unit(unit_id)).status is Status.WAITING:
                play.update([unit.off_map(Status.ELIMINATED)])
                credit(play, self.side, {payer: unit.counter.attack}, StrategicRule.BESIEGED)
        play.record(built_under_siege={}, rail_credits_used=0)
        scenario, held = play.position.scenario, towns(play.position, self.side)
        fallen = [name for name in scenario.soviet.self_reliant if scenario.town(name) not in held]
        set_points(play, {pool(name, arm): 0 for name in fallen for arm in Arm})
        SovietReplacements(play.position, self).collect(play)

    def prompt(self, position: BarbarossaPosition) -> str:
        left = f"You have {counted(credits_left(position), 'rail credit')}."
        if is_first_turn(position):
            left = "No trains run in the first turn."
        prompt = f"{SovietReplacements(position, self).funds()} {super().prompt(position)} {left}"
        if all(map(Mustering(position, self).why_not, position.forces(self.side))):
            return prompt
        return f"{prompt} Siberian points bring a unit in ready to fight, on any marked hex."

    def close(self, play: BarbarossaPlay) -> None:
        """Rule 9.2: Siberian points that are left over become ordinary ones.

        Rule 9.3: but an early first wave that is left untouched stays in Siberia for a turn.
        """
        if SIBERIANS.are_idle(play.position):
            set_points(play, {pool(SIBERIAN, arm): 0 for arm in Arm})
            play.record(siberians_called_on=play.state.turn + 1)
            announce(
                play, self.side, "left the Siberian Reserve for a later turn", StrategicRule.GAMBLE
            )
        for arm in Arm:
            siberian, ordinary = pool(SIBERIAN, arm), pool(SOVIET, economy.standard(arm))
            set_points(
                play, {ordinary: play.position.ledger.total(siberian, ordinary), siberian: 0}
            )
        play.finish(*SIBERIANS.die(play.position))
