"""Section 9: each side's replacements and reinforcements."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.hexes import Hex
from rules.core.orders import Order
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer
from rules.core.units import Side, Status, Unit
from rules.dispersal.arrivals import Entry, beside_supplied
from rules.dispersal.barbarossa import economy
from rules.dispersal.barbarossa.economy import SIBERIAN, SOVIET, pool, siberian_price
from rules.dispersal.barbarossa.orders import Muster
from rules.dispersal.barbarossa.position import BarbarossaPlay, BarbarossaPosition
from rules.dispersal.barbarossa.rail import RailMovement
from rules.dispersal.barbarossa.railnet import major_cities, network
from rules.dispersal.barbarossa.rulebook import OwnRule
from rules.dispersal.barbarossa.scenario import Arm
from rules.dispersal.effects import announce
from rules.dispersal.rulebook import Rule
from rules.dispersal.strategic.arrivals import PooledArrivals, PooledArrivalsAndRail
from rules.dispersal.strategic.pools import credit, pay, set_points
from rules.dispersal.strategic.rulebook import StrategicRule


def _depot(position: BarbarossaPosition, name: str) -> frozenset[Hex]:
    return position.towns(Side.AXIS) & {position.scenario.town(name)}


@dataclass(frozen=True)
class AxisArrivals(PooledArrivals[BarbarossaPosition]):
    title = "Replacements and reinforcements"
    rule = pricing_rule = OwnRule.AXIS_REPLACEMENTS

    def replacement_entry(
        self, position: BarbarossaPosition, unit: Unit, target: Hex | None
    ) -> Entry:
        figures = position.scenario.axis
        name = figures.national_depots.get(unit.counter.nation, figures.depot)
        return Entry(
            _depot(position, name), self.rule, f"it enters in {name}, if the Axis holds it"
        )

    def reinforcement_entry(self, position: BarbarossaPosition, unit: Unit) -> Entry:
        hexes, rule, explanation = beside_supplied(position, unit)
        name = position.scenario.axis.depot
        return Entry(hexes | _depot(position, name), rule, f"{explanation}, or in {name}")


@dataclass(frozen=True)
class SovietArrivals(RailMovement, PooledArrivalsAndRail[BarbarossaPosition]):
    def begin(self, play: BarbarossaPlay) -> None:
        """Rule 9.6: the points within a city are lost with it."""
        _repay_besieged_cities(play)
        scenario, held = play.position.scenario, play.position.towns(self.side)
        fallen = [name for name in scenario.soviet.self_reliant if scenario.town(name) not in held]
        set_points(play, {pool(name, arm): 0 for name in fallen for arm in Arm})
        super().begin(play)

    def release_siberians(self, play: BarbarossaPlay) -> None:
        credit(play, self.side, economy.siberian_wave(play.position), StrategicRule.SIBERIANS)

    def replacement_entry(
        self, position: BarbarossaPosition, unit: Unit, target: Hex | None
    ) -> Entry:
        """Rules 9.5 and 9.6."""
        paid = unit.status is Status.WAITING
        connected, besieged = major_cities(position)
        usable = (connected if paid else connected | besieged).difference(self.entries)
        hexes = frozenset(x for x in usable if paid or position.can_pay(position.price(unit, x)))
        if target in besieged:
            explanation = "a city that is cut off takes one a turn, paid for with its own points"
            return Entry(hexes, StrategicRule.BESIEGED, explanation)
        return Entry(
            hexes,
            StrategicRule.REPLACEMENT_ENTRY,
            "one replacement a turn enters in each Soviet major city that is in supply and linked "
            "by rail to the east or south edge, and no cut-off city's points can pay for it",
        )

    def enter(self, play: BarbarossaPlay, unit: Unit, hex: Hex, rule: str) -> None:
        position, ledger = play.position, play.position.ledger
        if hex in major_cities(position)[1] and unit.status.is_in_pool:
            payer = pool(position.board.towns[hex], economy.standard(economy.arm_of(unit)))
            built = {**ledger.built_under_siege, unit.id: payer}
            play.record(replace(ledger, built_under_siege=built))
        super().enter(play, unit, hex, rule)

    def reinforcement_entry(self, position: BarbarossaPosition, unit: Unit) -> Entry:
        explanation = "it enters in a hex that is linked by rail to the east or south edge"
        return Entry(network(position), Rule.REINFORCEMENTS, explanation)

    def prompt(self, position: BarbarossaPosition) -> str:
        if any(not _why_not_muster(position, unit) for unit in position.forces(self.side)):
            siberians = "Siberian points bring a unit in ready to fight, on any marked hex."
            return f"{super().prompt(position)} {siberians}"
        return super().prompt(position)

    def offers_for(self, position: BarbarossaPosition, unit: Unit) -> Iterable[Offer]:
        yield from super().offers_for(position, unit)
        if unit.side is self.side and not _why_not_muster(position, unit):
            for label in position.board.labels(self.reinforcement_entry(position, unit).hexes):
                yield Offer(Muster(units=(unit.id,), to=label), f"Enter in {label} as Siberians")

    def apply(self, play: BarbarossaPlay, order: Order) -> None:
        if not isinstance(order, Muster):
            return super().apply(play, order)
        position = play.position
        unit, target = position.one_own_unit(self.side, order.units), position.board.hex(order.to)
        enforce(_why_not_muster(position, unit))
        self.reinforcement_entry(position, unit).require(position, unit, target)
        pay(play, siberian_price(unit))
        return self.enter(
            play, replace(unit, status=Status.WAITING), target, StrategicRule.SIBERIANS
        )

    def close(self, play: BarbarossaPlay) -> None:
        """Rule 9.2: Siberian points that are left over become ordinary ones."""
        if play.position.has_idle_siberians:
            _put_off_the_siberians(play)
        for arm in Arm:
            siberian, ordinary = pool(SIBERIAN, arm), pool(SOVIET, economy.standard(arm))
            set_points(play, {ordinary: play.position.points(siberian, ordinary), siberian: 0})
        super().close(play)


def _repay_besieged_cities(play: BarbarossaPlay) -> None:
    """Rule 9.6: a unit that found no room there is unbought, lest it take the points outside."""
    for unit_id, payer in play.position.ledger.built_under_siege.items():
        unit = play.position.unit(unit_id)
        if unit.status is Status.WAITING:
            play.update([unit.off_map(Status.ELIMINATED)])
            credit(play, Side.SOVIET, {payer: unit.counter.attack}, StrategicRule.BESIEGED)
    play.record(replace(play.position.ledger, built_under_siege={}))


def _put_off_the_siberians(play: BarbarossaPlay) -> None:
    """Rule 9.3: an early first wave that is left untouched stays in Siberia for the next turn."""
    set_points(play, {pool(SIBERIAN, arm): 0 for arm in Arm})
    play.record(replace(play.position.ledger, siberians_called_on=play.state.turn + 1))
    announce(play, Side.SOVIET, "left the Siberian Reserve for a later turn", StrategicRule.GAMBLE)


def _why_not_muster(position: BarbarossaPosition, unit: Unit) -> Refusal | None:
    rule = StrategicRule.SIBERIANS
    if not unit.status.is_in_pool or unit.flies:
        return Refusal(rule, f"{unit.name} is not among the ground units that can be replaced")
    price = siberian_price(unit)
    if position.can_pay(price):
        return None
    cost = counted(price.points, f"{price.pools[0]} point")
    return Refusal(rule, f"{unit.name} costs {cost}, and you have {position.points(*price.pools)}")
