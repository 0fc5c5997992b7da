"""Rules 5.1 to 5.3: who takes part in an attack, and who fires at whom."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.assessment import DIE
from rules.core.hexes import Hex
from rules.fire.combat.fire import Fire, Stack
from rules.fire.position import FirePosition
from rules.fire.units import is_armor


def pick(roll: int, count: int) -> int:
    """Rule 5.2: the index of the stack fired on, where `count` share the die's faces in order.

    >>> [pick(roll, 4) for roll in DIE]
    [0, 0, 1, 2, 2, 3]
    """
    return DIE.index(roll) * count // len(DIE)


@dataclass(frozen=True)
class Battle:
    """An attack that has been declared, before any fire."""

    position: FirePosition
    hex: Hex
    stacks: Sequence[Stack]

    @property
    def attackers(self) -> Stack:
        return tuple(unit for stack in self.stacks for unit in stack)

    @property
    def defenders(self) -> Stack:
        return self.position.stack(self.hex)

    @property
    def exposed(self) -> list[Stack]:
        """Rule 5.2: attacking armor takes losses first, so its stacks draw the defensive fire."""
        armored = [stack for stack in self.stacks if any(map(is_armor, stack))]
        return armored or list(self.stacks)

    def picked_by(self, roll: int) -> Stack:
        return self.exposed[pick(roll, len(self.exposed))]

    @property
    def defending_firers(self) -> Stack:
        return tuple(
            unit for unit in self.defenders if not self.position.rules.why_held(self.position, unit)
        )

    def defensive_fire(self, stack: Stack) -> Fire:
        return Fire(self.position, self.defending_firers, stack, defensive=True)

    @property
    def full_fire(self) -> Fire:
        """The attackers' fire, if the defensive fire leaves them untouched."""
        return Fire(self.position, self.attackers, self.defenders, defensive=False)
