"""The position in a strategic game: its ledger, and who holds the towns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import NonNegativeInt

from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.position import once_per_position
from rules.core.units import Side
from rules.dispersal.position import DispersalPolicies, Ledger
from rules.dispersal.strategic.scenario import StrategicScenario
from rules.mechanics.position import GamePosition


@dataclass(frozen=True)
class StrategicLedger(Ledger):
    points: Mapping[str, NonNegativeInt] = field(default_factory=dict)
    """Replacement points, by the name of their pool."""
    siberians_called_on: int | None = None
    """The turn from which the Siberians may enter, if they have been called early."""

    def total(self, *pools: str) -> int:
        return sum(self.points.get(pool, 0) for pool in pools)


StrategicPosition = GamePosition[StrategicScenario, DispersalPolicies, StrategicLedger]
StrategicPlay = Play[StrategicPosition]
S = TypeVar("S", bound=StrategicPosition)


@once_per_position
def towns(position: StrategicPosition, side: Side) -> frozenset[Hex]:
    """The cities and towns that a side controls."""
    return position.controlled(side).intersection(position.board.towns)
