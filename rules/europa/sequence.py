"""Rule 2.1: the phases of a player turn."""

from typing import Any

from rules.core.steps import Step
from rules.core.units import Side
from rules.europa.combat.advance import AdvanceAfterCombat
from rules.europa.combat.air import DefensiveAir
from rules.europa.combat.losses import Losses
from rules.europa.combat.phase import CombatPhase
from rules.europa.combat.retreat import Retreating
from rules.europa.initial import SupplyCheck
from rules.europa.movement.phases import Exploitation, Movement
from rules.europa.replacements import InitialPhase
from rules.europa.special.low_odds import AfterOverrun

_PHASES = (SupplyCheck, InitialPhase, Movement, CombatPhase, Exploitation)

STEP_TYPES: tuple[type[Step[Any]], ...] = (
    *_PHASES,
    DefensiveAir,
    Losses,
    Retreating,
    AdvanceAfterCombat,
    AfterOverrun,
)


def player_turn(side: Side) -> list[Step[Any]]:
    return [phase(side) for phase in _PHASES]
