"""The position in a game of the family, and its ledger."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveInt

from rules.core.play import Play
from rules.core.steps import MapHex, UnitId
from rules.core.units import Side
from rules.europa.scenario import EuropaScenario
from rules.mechanics.policies import Policies
from rules.mechanics.position import GamePosition


@dataclass(frozen=True)
class Pools:
    """What one side has left to spend. Rail capacity is in REs."""

    air: NonNegativeInt = 0
    rail: Annotated[float, Field(ge=0)] = 0
    replacements: NonNegativeInt = 0


@dataclass(frozen=True)
class Ledger:
    """`spent` holds this phase's movement points, and `exits` where units left the map.

    `taken` are the railway, city and edge hexes that have changed hands in this movement phase,
    and `loads` the capacity that each of a unit's REs has paid for in it. Under rule 12.1, units
    are `breaking_out` from an advance until they are `freed`, or their chance has passed.
    """

    pools: dict[Side, Pools] = field(default_factory=dict)
    spent: dict[UnitId, NonNegativeInt] = field(default_factory=dict)
    exits: dict[UnitId, MapHex] = field(default_factory=dict)
    taken: tuple[MapHex, ...] = ()
    loads: dict[UnitId, PositiveInt] = field(default_factory=dict)
    breaking_out: tuple[UnitId, ...] = ()
    freed: tuple[UnitId, ...] = ()

    def left(self, side: Side) -> Pools:
        return self.pools.get(side, Pools())


EuropaPosition = GamePosition[EuropaScenario, Policies, Ledger]
EuropaPlay = Play[EuropaPosition]
