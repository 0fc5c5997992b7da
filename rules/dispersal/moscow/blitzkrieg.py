"""Rule 5.7: in fair weather, German armor moves and attacks a second time."""

from rules.core.refusal import Refusal
from rules.core.steps import Step
from rules.core.units import Unit
from rules.dispersal.combat.phase import CombatPhase
from rules.dispersal.marks import Mark, is_armor, is_dispersed
from rules.dispersal.moscow.position import MoscowPlay, MoscowPosition
from rules.dispersal.movement import Movement, Overstacking
from rules.dispersal.position import DispersalPosition
from rules.eastern_front import Nation

BLITZKRIEG = "5.7"


def _why_not_blitz(unit: Unit) -> Refusal | None:
    if is_armor(unit) and unit.counter.nation is Nation.GERMAN:
        return None
    return Refusal(BLITZKRIEG, f"Only German armor acts in the Blitzkrieg, not {unit.name}")


class Blitzkrieg(Step[MoscowPosition]):
    id = "blitzkrieg"
    title = "Blitzkrieg"
    rule = BLITZKRIEG

    def proceed(self, play: MoscowPlay) -> None:
        if play.state.weather not in play.position.scenario.blitzkrieg_weather:
            play.finish()
            return
        play.update(
            unit.unmarked(Mark.SPENT, Mark.BREAKTHROUGH)
            for unit in play.position.on_map(self.side)
            if not _why_not_blitz(unit) and not is_dispersed(unit)
        )
        play.finish(BlitzMovement(self.side), Overstacking(self.side), BlitzCombat(self.side))


class BlitzMovement(Movement):
    id = "blitzkrieg_movement"
    title = "Blitzkrieg movement"
    rule = BLITZKRIEG

    def why_left_out(self, position: DispersalPosition, unit: Unit) -> Refusal | None:
        return _why_not_blitz(unit)

    def prompt(self, position: DispersalPosition) -> str:
        return f"Your armor may move again. {super().prompt(position)}"


class BlitzCombat(CombatPhase):
    id = "blitzkrieg_combat"
    title = "Blitzkrieg combat"
    rule = BLITZKRIEG
    prepared = False
    caution = "Only armor attacks now."

    def why_left_out(self, position: DispersalPosition, unit: Unit) -> Refusal | None:
        return _why_not_blitz(unit)
