"""Rules 11.2 and 11.3: the players adjust the scenario's deployment, within its limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from rules.core.hexes import Hex
from rules.core.orders import Order, Place
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer, Phase, UnitId
from rules.core.units import Side, Unit, ids
from rules.dispersal.barbarossa.position import BarbarossaPlay, BarbarossaPosition
from rules.dispersal.barbarossa.rulebook import OwnRule
from rules.eastern_front import Kind, Nation, Size
from rules.mechanics.effects import bring_on
from rules.mechanics.movement import Redeploying
from rules.mechanics.paths import Path, Paths
from rules.mechanics.routes import closed_to, points_left
from rules.mechanics.stacking import why_no_room

MOST_PLACINGS = 2
"""Enough for a unit to step aside while another takes its hex, and few enough to end the phase."""


def _germans_in_romania(position: BarbarossaPosition, joining: Sequence[Unit]) -> list[Unit]:
    present = [unit for hex in position.scenario.romania for unit in position.stack(hex)]
    return [unit for unit in {*present, *joining} if unit.counter.nation is Nation.GERMAN]


class Deploying(Redeploying[BarbarossaPosition, "Deployment"]):
    def territory(self) -> frozenset[Hex]:
        ussr = self.position.scenario.ussr
        return ussr if self.side is Side.SOVIET else self.board.hexes - ussr

    def why_not(self, units: Sequence[Unit], hex: Hex) -> Refusal | None:
        if hex == units[0].hex:
            return Refusal(self.phase.rule, f"{units[0].name} is there already")
        objection = self.phase.why_not_there(self.position, units, hex)
        return objection or why_no_room(self.position, hex, units)

    def reach(self, unit: Unit) -> Paths:
        """For a player who only adjusts the deployment: once, and by no more than a move."""
        position, phase = self.position, self.phase
        if unit.id in phase.placed or phase.why_fixed(position, unit):
            return {}
        free, pace = self.territory() - closed_to(position, unit), points_left(position, unit)
        near = (hex for hex in sorted(free) if 0 < hex.distance(unit.hex) <= pace)
        return {hex: (hex,) for hex in near if not phase.why_not_there(position, [unit], hex)}

    def order(self, unit: Unit, path: Path) -> Order:
        return Place(units=(unit.id,), to=self.board.label(path[-1]))

    def offers_for(self, unit: Unit) -> Iterable[Offer]:
        for hex in () if self.phase.why_fixed(self.position, unit) else sorted(self.territory()):
            if not self.why_not([unit], hex):
                yield Offer(self.order(unit, (hex,)), f"Set up in {self.board.label(hex)}")

    def on_place(self, play: BarbarossaPlay, order: Place) -> None:
        position, phase = self.position, self.phase
        units, hex = position.own_units(self.side, order.units), self.board.hex(order.to)
        for unit in units:
            enforce(phase.why_fixed(position, unit))
        if hex not in self.territory():
            raise Refusal(phase.rule, f"{order.to} is not on your side of the Soviet border")
        if len({unit.hex for unit in units}) > 1:
            raise Refusal(phase.rule, "Units that are placed together must come from the same hex")
        enforce(self.why_not(units, hex))
        bring_on(play, units, hex, phase.rule, "set up")
        play.finish(replace(phase, placed=phase.placed + ids(units)))


@dataclass(frozen=True)
class Deployment(Phase[BarbarossaPosition]):
    """`placed` names a unit each time that it is put somewhere else."""

    rule = OwnRule.FREE_SET_UP
    actions = (Deploying,)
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


class SovietDeployment(Deployment):
    id = "deploy_ussr"
    title = "Setting up in the USSR"
    task = "Set up anywhere in the USSR. Axis units outside Romania may still be moved afterwards."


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
