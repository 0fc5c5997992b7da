"""The position in Barbarossa 1941, and its ledger."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.core.play import Play
from rules.core.steps import UnitId
from rules.core.units import Side
from rules.dispersal.barbarossa.scenario import BarbarossaScenario
from rules.dispersal.position import DispersalPolicies
from rules.dispersal.strategic.position import StrategicLedger
from rules.mechanics.position import GamePosition


@dataclass(frozen=True)
class BarbarossaLedger(StrategicLedger):
    opening_turn: int | None = None
    """The first turn that is played, once the Axis has chosen it."""
    rail_credits_used: int = 0
    playing_on: tuple[Side, ...] = ()
    """The sides that have agreed to go past the usual last turn."""
    stopped: bool = False
    built_under_siege: Mapping[UnitId, str] = field(default_factory=dict)
    """The latest replacements in cut-off cities, each with the pool that paid for it."""


BarbarossaPosition = GamePosition[BarbarossaScenario, DispersalPolicies, BarbarossaLedger]
BarbarossaPlay = Play[BarbarossaPosition]


def is_first_turn(position: BarbarossaPosition) -> bool:
    return position.state.turn == position.ledger.opening_turn


def is_surprise(position: BarbarossaPosition) -> bool:
    """Rule 11.5."""
    return is_first_turn(position) and position.scenario.opening.historical
