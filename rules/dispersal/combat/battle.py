"""What the steps of one combat hand on to each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from rules.core.steps import MapHex, UnitId
from rules.core.units import Unit, ids
from rules.dispersal.position import DispersalPosition
from rules.dispersal.scenario import Code
from rules.mechanics import combat


@dataclass(frozen=True)
class Battle(combat.Battle):
    """A declared attack. `origins` are the hexes that it comes from."""

    origins: tuple[MapHex, ...]
    prepared: bool

    @classmethod
    def between(
        cls, attackers: Sequence[Unit], defenders: Sequence[Unit], *, prepared: bool
    ) -> Self:
        origins = tuple(sorted({unit.hex for unit in attackers}))
        hex = defenders[0].hex
        return cls(attackers[0].side, hex, ids(attackers), ids(defenders), origins, prepared)


@dataclass(frozen=True)
class Verdict:
    """What the die gave: the table's cell, the result after conversion, and the defence total.

    Where only some defenders were ordered to stand, they are the `holders`, with their own result.
    """

    rolled: Code
    result: Code
    defense: int
    no_retreat: bool
    holders: tuple[UnitId, ...] = ()
    holders_result: Code = Code.NONE


@dataclass(frozen=True)
class BattleStep(combat.BattleStep[DispersalPosition]):
    battle: Battle
