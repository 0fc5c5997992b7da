"""Rules 5.1 to 5.3: who takes part in an attack, and who fires at whom."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.assessment import DIE
from rules.core.hexes import Hex
from rules.core.orders import Attack
from rules.core.refusal import Refusal, enforce
from rules.core.units import Side, Unit
from rules.fire.combat.fire import Fire, Stack
from rules.fire.position import FirePosition
from rules.fire.rulebook import Rule
from rules.fire.units import Mark, is_armor


def why_not_attack(position: FirePosition, unit: Unit) -> Refusal | None:
    if unit.location is None:
        return Refusal(Rule.ATTACKING, f"{unit.name} is not on the map")
    if Mark.ATTACKED in unit.marks:
        return Refusal(Rule.ATTACKING, f"{unit.name} has already attacked this turn")
    return position.why_held(unit)


def stacks_against(position: FirePosition, side: Side, target: Hex) -> dict[Hex, Stack]:
    """The units that could attack a hex, by the hex in which they stand, in reading order."""
    beside = position.board.neighbours[target] & position.occupied(side)
    able = {
        hex: tuple(unit for unit in position.stack(hex) if not why_not_attack(position, unit))
        for hex in sorted(beside, key=lambda hex: (hex.r, hex.q))
    }
    return {hex: stack for hex, stack in able.items() if stack}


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

    @classmethod
    def declare(cls, position: FirePosition, side: Side, order: Attack) -> "Battle":
        """Rule 5.1: each unit that the order names brings its whole stack."""
        named, target = position.own_units(side, order.units), position.board.hex(order.hex)
        if target not in position.occupied(side.enemy):
            raise Refusal(Rule.ATTACKING, f"There is no enemy unit in {order.hex}")
        stacks = stacks_against(position, side, target)
        for unit in named:
            enforce(why_not_attack(position, unit))
            if unit.hex not in stacks:
                raise Refusal(Rule.ATTACKING, f"{unit.name} is not next to {order.hex}")
        origins = {unit.hex for unit in named}
        return cls(position, target, [stack for hex, stack in stacks.items() if hex in origins])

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
        return tuple(unit for unit in self.defenders if not self.position.why_held(unit))

    def defensive_fire(self, stack: Stack) -> Fire:
        return Fire(self.position, self.defending_firers, stack, defensive=True)

    @property
    def full_fire(self) -> Fire:
        """The attackers' fire, if the defensive fire leaves them untouched."""
        return Fire(self.position, self.attackers, self.defenders, defensive=False)
