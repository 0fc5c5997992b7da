"""Rule 5.7: in fair weather, German armor moves and attacks a second time."""

from dataclasses import dataclass

from rules.core.refusal import Refusal
from rules.core.steps import Step
from rules.core.units import Nation, Unit
from rules.dispersal.combat.phase import CombatPhase
from rules.dispersal.marks import Mark, is_armor, is_dispersed
from rules.dispersal.moscow.position import MoscowPlay, MoscowPosition
from rules.dispersal.moscow.rulebook import OwnRule
from rules.dispersal.movement import Movement
from rules.dispersal.position import DispersalPosition
from rules.dispersal.stacking import Overstacking


def why_not_blitz(unit: Unit) -> Refusal | None:
    if is_armor(unit) and unit.counter.nation is Nation.GERMAN:
        return None
    return Refusal(OwnRule.BLITZKRIEG, f"Only German armor acts in the Blitzkrieg, not {unit.name}")


@dataclass(frozen=True)
class Blitzkrieg(Step[MoscowPosition]):
    id = "blitzkrieg"
    title = "Blitzkrieg"
    rule = OwnRule.BLITZKRIEG

    def proceed(self, play: MoscowPlay) -> None:
        if play.state.weather not in play.position.scenario.blitzkrieg_weather:
            play.finish()
            return
        play.update(
            unit.unmarked(Mark.SPENT, Mark.BREAKTHROUGH)
            for unit in play.position.on_map(self.side)
            if not why_not_blitz(unit) and not is_dispersed(unit)
        )
        play.finish(BlitzMovement(self.side), Overstacking(self.side), BlitzCombat(self.side))


@dataclass(frozen=True)
class BlitzMovement(Movement):
    id = "blitzkrieg_movement"
    title = "Blitzkrieg movement"
    rule = OwnRule.BLITZKRIEG

    def why_left_out(self, unit: Unit) -> Refusal | None:
        return why_not_blitz(unit)

    def prompt(self, position: DispersalPosition) -> str:
        return f"Your armor may move again. {super().prompt(position)}"


@dataclass(frozen=True)
class BlitzCombat(CombatPhase):
    id = "blitzkrieg_combat"
    title = "Blitzkrieg combat"
    rule = OwnRule.BLITZKRIEG
    prepared = False
    caution = "Only armor attacks now."

    def why_not_attack(self, position: DispersalPosition, unit: Unit) -> Refusal | None:
        return why_not_blitz(unit) or super().why_not_attack(position, unit)
