"""Rule 2.4: the steps at either end of a player turn, in which Dispersed units recover."""

from rules.core.steps import Step
from rules.dispersal.marks import Mark, is_dispersed
from rules.dispersal.position import DispersalPlay, DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.mechanics.effects import affect


class InitialPhase(Step[DispersalPosition]):
    """Units that were Dispersed in their own last turn recover."""

    id = "initial"
    title = "Initial phase"

    def proceed(self, play: DispersalPlay) -> None:
        rested = [
            unit.unmarked(Mark.DISPERSED)
            for unit in play.position.on_map(self.side)
            if is_dispersed(unit)
            and Mark.SHAKEN not in unit.marks
            and play.position.rules.own.may_recover(play.position, unit)
        ]
        affect(play, rested, "recovered", Rule.DISPERSED)
        play.finish()


class Recovery(Step[DispersalPosition]):
    """Units that the enemy Dispersed have now lost their turn, and recover."""

    id = "recovery"
    title = "Recovery"

    def proceed(self, play: DispersalPlay) -> None:
        rested = [
            unit.unmarked(Mark.DISPERSED, Mark.SHAKEN)
            for unit in play.position.on_map(self.side)
            if Mark.SHAKEN in unit.marks
        ]
        affect(play, rested, "recovered", Rule.DISPERSED)
        play.clear_marks(Mark.BREAKTHROUGH)
        play.finish()
