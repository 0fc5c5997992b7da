"""Rules 1.3 and 6.2: which units take a stack's losses, and what each loss costs."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from rules.core.units import Unit
from rules.fire.position import FirePlay, FirePosition
from rules.fire.rulebook import Rule
from rules.fire.units import is_armor, is_heavy, strength
from rules.mechanics.effects import affect, eliminate


def take_losses(
    play: FirePlay, stack: Sequence[Unit], count: int, *, attacking: bool
) -> list[Unit]:
    """Share out `count` losses, one at a time, and return the survivors."""
    position, worn = play.position, {unit.id: unit for unit in stack}

    def precedence(unit: Unit) -> tuple[bool, bool, int]:
        endurance = ceil(strength(unit) / strength_per_loss(position, unit))
        return is_heavy(unit), attacking and is_armor(unit), endurance

    for _ in range(count):
        if unit := max(filter(strength, worn.values()), key=precedence, default=None):
            lost = min(strength_per_loss(position, unit), strength(unit))
            worn[unit.id] = replace(unit, losses=unit.losses + lost)
    for before, after in zip(stack, worn.values(), strict=True):
        if not strength(after):
            eliminate(play, [before], "was eliminated", Rule.STEPS)
        elif after != before:
            fall = f"fell from strength {strength(before)} to {strength(after)}"
            affect(play, [after], fall, Rule.LOSSES)
    return play.position.surviving(worn)


def strength_per_loss(position: FirePosition, unit: Unit) -> int:
    return position.scenario.armor_step if is_armor(unit) else 1
