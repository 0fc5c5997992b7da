"""The approaches to an aim: an assault needs them, so both sides have cause to fight for them."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.computer.doctrine import Aim, Doctrine
from rules.core.hexes import Hex

_INVESTED = 3
"""An aim is fought for once the side that lacks it is within so many hexes."""
_GLACIS = 0.08
"""What a hex beside it is worth, as a share of the aim."""
_SPOILING = 0.02
"""What each point of an aim's worth adds to the share by which its besiegers are prized."""


def glacis(doctrine: Doctrine[Any], aims: Sequence[Aim], notches: float) -> Iterator[Aim]:
    """The hexes beside each aim that is fought for, and no further from the besiegers than it."""
    position = doctrine.position
    for aim in aims:
        holder = position.state.control.get(aim.hex)
        besiegers = position.occupied(holder.enemy) if holder else ()
        gap = min(map(aim.hex.distance, besiegers), default=_INVESTED + 1)
        if gap <= _INVESTED:
            for hex in sorted(position.board.neighbours[aim.hex]):
                if min(map(hex.distance, besiegers)) <= gap:
                    yield Aim(hex, aim.worth * _GLACIS * notches)


def menace_of(doctrine: Doctrine[Any], aims: Sequence[Aim], hex: Hex) -> float:
    """How much more the enemy in a hex is worth striking, for standing beside the side's aims."""
    control = doctrine.position.state.control
    beside = (x for x in aims if x.hex.distance(hex) == 1 and control.get(x.hex) is doctrine.side)
    return _SPOILING * sum(aim.worth for aim in beside)
