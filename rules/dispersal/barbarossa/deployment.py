"""Rules 11.2 and 11.3: the players adjust the scenario's deployment, within its limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from rules.core.events import Arrived
from rules.core.hexes import Hex
from rules.core.orders import Order, Place
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer, Phase, UnitId
from rules.core.units import Kind, Nation, Side, Size, Unit, ids, names
from rules.dispersal.barbarossa.position import BarbarossaPlay, BarbarossaPosition
from rules.dispersal.barbarossa.rulebook import OwnRule
from rules.dispersal.stacking import why_no_room

MOST_PLACINGS = 2
"""Enough for a unit to step aside while another takes its hex, and few enough to end the phase."""


def _germans_in_romania(position: BarbarossaPosition, joining: Sequence[Unit]) -> list[Unit]:
    present = [unit for hex in position.scenario.romania for unit in position.stack(hex)]
    return [unit for unit in {*present, *joining} if unit.counter.nation is Nation.GERMAN]


@dataclass(frozen=True)
class Deployment(Phase[BarbarossaPosition]):
    """`placed` names a unit each time that it is put somewhere else."""

    rule = OwnRule.FREE_SET_UP
    task: ClassVar[str]

    placed: tuple[UnitId, ...] = ()

    def why_not_there(
        self, position: BarbarossaPosition, units: Sequence[Unit], hex: Hex
    ) -> Refusal | None:
        """This phase's limits within the side's territory."""
        return None

    def why_fixed(self, position: BarbarossaPosition, unit: Unit) -> Refusal | None:
        if unit.location is None:
            return Refusal(self.rule, f"{unit.name} does not begin on the map")
        if self.placed.count(unit.id) >= MOST_PLACINGS:
            return Refusal(self.rule, f"{unit.name} has been placed twice; undo to change it again")
        return None

    def prompt(self, position: BarbarossaPosition) -> str:
        return f"{self.task} Choose a unit, then its hex. End the phase to accept the deployment."

    def offers_for(self, position: BarbarossaPosition, unit: Unit) -> Iterable[Offer]:
        if unit.side is self.side and not self.why_fixed(position, unit):
            for hex in sorted(self.territory(position)):
                if not self._why_not(position, [unit], hex):
                    label = position.board.label(hex)
                    yield Offer(Place(units=(unit.id,), to=label), f"Set up in {label}")

    def apply(self, play: BarbarossaPlay, order: Order) -> None:
        if not isinstance(order, Place):
            return super().apply(play, order)
        position = play.position
        units, hex = position.own_units(self.side, order.units), position.board.hex(order.to)
        for unit in units:
            enforce(self.why_fixed(position, unit))
        if hex not in self.territory(position):
            raise Refusal(self.rule, f"{order.to} is not on your side of the Soviet border")
        if len({unit.hex for unit in units}) > 1:
            raise Refusal(self.rule, "Units that are placed together must come from the same hex")
        enforce(self._why_not(position, units, hex))
        play.update(unit.standing_in(hex) for unit in units)
        play.take_control(self.side, [hex])
        text = f"{names(units)} set up in {position.board.place_name(hex)}."
        play.log(Arrived(text=text, rule=self.rule, side=self.side, units=ids(units), hex=order.to))
        return play.finish(replace(self, placed=self.placed + ids(units)))

    def territory(self, position: BarbarossaPosition) -> frozenset[Hex]:
        ussr = position.scenario.ussr
        return ussr if self.side is Side.SOVIET else position.board.hexes - ussr

    def _why_not(
        self, position: BarbarossaPosition, units: Sequence[Unit], hex: Hex
    ) -> Refusal | None:
        if hex == units[0].hex:
            return Refusal(self.rule, f"{units[0].name} is there already")
        return self.why_not_there(position, units, hex) or why_no_room(position, hex, units)


@dataclass(frozen=True)
class CorpsDeployment(Deployment):
    id = "deploy_corps"
    title = "Setting up the corps"
    rule = OwnRule.HISTORICAL_SET_UP
    task = "You may move your corps anywhere on your side of the border."

    def why_fixed(self, position: BarbarossaPosition, unit: Unit) -> Refusal | None:
        if unit.counter.size is not Size.CORPS or unit.id in position.scenario.setup.fixed_corps:
            return Refusal(self.rule, f"{unit.name} keeps its historical place")
        return super().why_fixed(position, unit)

    def why_not_there(
        self, position: BarbarossaPosition, units: Sequence[Unit], hex: Hex
    ) -> Refusal | None:
        if hex not in position.scenario.romania:
            return None
        corps = [
            x.counter for x in _germans_in_romania(position, units) if x.counter.size is Size.CORPS
        ]
        most = position.scenario.opening.germans_in_romania
        if len(corps) > most or any(counter.kind is not Kind.INFANTRY for counter in corps):
            reason = f"At most {most} German corps, and only infantry, may start in Romania"
            return Refusal(self.rule, reason)
        return None


@dataclass(frozen=True)
class RomanianDeployment(Deployment):
    id = "deploy_romania"
    title = "Setting up in Romania"
    task = "Settle who starts in Romania, and where; the rest follow after the Soviet set-up."

    def why_not_there(
        self, position: BarbarossaPosition, units: Sequence[Unit], hex: Hex
    ) -> Refusal | None:
        romania, most = position.scenario.romania, position.scenario.opening.germans_in_romania
        if romania.isdisjoint((hex, units[0].hex)):
            return Refusal(self.rule, "Units outside Romania are set up after the Soviet side's")
        if hex in romania and len(_germans_in_romania(position, units)) > most:
            return Refusal(self.rule, f"At most {most} German units may start in Romania")
        return None


@dataclass(frozen=True)
class SovietDeployment(Deployment):
    id = "deploy_ussr"
    title = "Setting up in the USSR"
    task = "Set up anywhere in the USSR. Axis units outside Romania may still be moved afterwards."


@dataclass(frozen=True)
class GermanDeployment(Deployment):
    id = "deploy_germany"
    title = "Setting up in Greater Germany"
    task = "Set up your units outside Romania."

    def why_fixed(self, position: BarbarossaPosition, unit: Unit) -> Refusal | None:
        if unit.location in position.scenario.romania:
            return Refusal(self.rule, f"{unit.name} has been set up in Romania, and stays there")
        return super().why_fixed(position, unit)

    def why_not_there(
        self, position: BarbarossaPosition, units: Sequence[Unit], hex: Hex
    ) -> Refusal | None:
        if hex in position.scenario.romania:
            return Refusal(self.rule, "The set-up in Romania is closed; choose a hex outside it")
        return None
