"""Rules 2.1, 7.1 and 10.3: the steps that the family's games share, and the last check of all."""

from typing import Any

from rules.core.events import Arrived
from rules.core.steps import Step
from rules.core.units import Side, Status
from rules.dispersal.air import AirMissions, Interception
from rules.dispersal.combat import advance, exchange, losses, phase, retreat, roll
from rules.dispersal.isolation import Isolation
from rules.dispersal.movement import Movement, Overstacking
from rules.dispersal.position import DispersalPlay, DispersalPosition
from rules.dispersal.recovery import InitialPhase, Recovery
from rules.dispersal.rulebook import Rule
from rules.mechanics.calendar import StartOfTurn
from rules.mechanics.victory import VictoryCheck, declare_victory


def judge(play: DispersalPlay, winner: Side | None, reason: str) -> None:
    """End the game with a last check of both victories, or else with this result."""
    if not any(declare_victory(play, side) for side in Side):
        play.end_game(winner, reason, Rule.LAST_TURN)


class AirReadiness(Step[DispersalPosition]):
    """Both sides' air units that are due become available."""

    id = "air_readiness"
    title = "Air units are readied"

    def proceed(self, play: DispersalPlay) -> None:
        for unit in play.state.units.values():
            if unit.flies and unit.is_due(play.state.turn):
                play.update([unit.off_map(Status.ACTIVE)])
                play.report(Arrived, f"{unit.name} is ready to fly.", Rule.AIR_UNITS, [unit])
        play.finish()


SHARED_STEPS: tuple[type[Step[Any]], ...] = (
    *(StartOfTurn, InitialPhase, AirMissions, Interception, Movement, Overstacking),
    *(phase.PreparedAttacks, phase.OperationalAttacks, roll.Stand),
    *(exchange.ExchangeOffer, exchange.ExchangeAnswer, exchange.ExchangeChoice),
    *(losses.AttackerLosses, losses.AttackerDispersal),
    *(retreat.Push, retreat.ForcedWithdrawal, retreat.PullBack),
    *(advance.AdvanceAfterCombat, advance.CompulsoryAdvance, Isolation, Recovery, VictoryCheck),
)
