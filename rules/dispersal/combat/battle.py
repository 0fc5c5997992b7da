"""What the steps of one combat hand on to each other."""

from dataclasses import dataclass
from typing import Self

from rules.core.hexes import Hex
from rules.core.steps import MapHex, Step, UnitId
from rules.core.units import Side, Unit, ids
from rules.dispersal.position import DispersalPosition
from rules.dispersal.scenario import Code


@dataclass(frozen=True)
class Battle:
    """A declared attack. `origins` are the hexes that it comes from."""

    attacker: Side
    hex: MapHex
    attackers: tuple[UnitId, ...]
    defenders: tuple[UnitId, ...]
    origins: tuple[MapHex, ...]
    prepared: bool

    @classmethod
    def between(cls, attackers: list[Unit], defenders: tuple[Unit, ...], *, prepared: bool) -> Self:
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
class BattleStep(Step[DispersalPosition]):
    battle: Battle

    def focus(self, position: DispersalPosition) -> Hex:
        return self.battle.hex

    def place(self, position: DispersalPosition) -> str:
        return position.board.place_name(self.battle.hex)
