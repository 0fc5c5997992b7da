"""Rule 2.1: the order of play."""

from dataclasses import dataclass
from typing import Any

from rules.core.state import Result
from rules.core.steps import Step
from rules.core.units import Side
from rules.dispersal.combat.phase import CombatPhase
from rules.dispersal.moscow.arrivals import SovietArrivals
from rules.dispersal.moscow.blitzkrieg import Blitzkrieg
from rules.dispersal.moscow.position import MoscowPosition
from rules.dispersal.movement import Movement
from rules.dispersal.sequence import TurnEnd, TurnStart, phases
from rules.dispersal.stacking import Overstacking


@dataclass(frozen=True)
class Combat(CombatPhase):
    id = "combat"
    title = "Combat"
    prepared = True


def player_turn(side: Side) -> list[Step[Any]]:
    operations = [Movement(side), Overstacking(side), Combat(side)]
    if side is Side.AXIS:
        return phases(side, [], [*operations, Blitzkrieg(side)])
    return phases(side, [SovietArrivals(side)], operations)


@dataclass(frozen=True)
class StartOfTurn(TurnStart[MoscowPosition]):
    def game_turn(self, position: MoscowPosition) -> list[Step[Any]]:
        return [*player_turn(Side.AXIS), *player_turn(Side.SOVIET), EndOfTurn(Side.AXIS)]


@dataclass(frozen=True)
class EndOfTurn(TurnEnd[MoscowPosition]):
    following = StartOfTurn

    def stalemate(self, position: MoscowPosition) -> Result:
        reason = f"Time ran out before the Axis side held {position.scenario.capital} in supply."
        return Result(winner=Side.SOVIET, reason=reason)
