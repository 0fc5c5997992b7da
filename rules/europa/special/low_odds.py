"""Rule 12.4: an overrun below the usual odds is rolled as a battle."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.units import Unit
from rules.europa.combat.battle import BattleStep
from rules.europa.combat.table import Code, Reading
from rules.europa.counters import DIVISIONAL, Role, printed_total
from rules.europa.effects import note_gains
from rules.europa.marks import Mark
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.mechanics.effects import affect, relocate


def least_overrun_odds(position: EuropaPosition) -> int:
    scenario = position.scenario
    sure, rolled = scenario.movement.overrun_odds, scenario.special_rules.low_odds_overruns
    return min(sure, rolled.least_odds) if rolled else sure


def overrun_modifier(position: EuropaPosition, movers: Sequence[Unit]) -> int:
    """A cadre keeps the size that is printed on its counter."""
    figures = position.scenario.special_rules.low_odds_overruns
    is_led = any(x.counter.size in DIVISIONAL and position.scenario.is_motorised(x) for x in movers)
    return 0 if is_led or figures is None else figures.modifier


def goes_on(reading: Reading, movers: Sequence[Unit], defenders: Sequence[Unit]) -> bool:
    """Whether the defenders take a loss or retreat, and the movers are not themselves beaten."""
    match reading.code:
        case Code.EX | Code.HX:
            return printed_total(movers, Role.ATTACK) >= printed_total(defenders, Role.DEFENSE)
        case Code.AS | Code.AH:
            return reading.defender_attrition
    return reading.code is not Code.AE


@dataclass(frozen=True)
class AfterOverrun(BattleStep):
    """Once the losses and the retreat are settled, the movers go on or are stopped."""

    id = "after_overrun"
    title = "After the overrun"
    rule = Rule.LOW_ODDS

    goes_on: bool

    def proceed(self, play: EuropaPlay) -> None:
        before, hex = play.position, self.battle.hex
        movers = [unit.unmarked(Mark.MOVED) for unit in before.surviving(self.battle.attackers)]
        if not self.goes_on:
            stopped = [unit.marked(Mark.STOPPED) for unit in movers]
            affect(play, stopped, "stopped for the rest of the phase", self.rule)
        elif hex in before.occupied(self.side.enemy):
            affect(play, movers, f"kept out of {self.place(before)}, but free to go on", self.rule)
        elif movers:
            relocate(play, movers, (movers[0].hex, hex), "move", self.rule)
        note_gains(play, self.side, before)
        play.finish()
