"""Rules 5.5 and 5.6: armor effects in attack (AECA) and defence (AECD), and antitank (ATEC)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from rules.core.assessment import Factor
from rules.core.hexes import Hex
from rules.core.units import Unit
from rules.europa.figures import Capability
from rules.europa.position import EuropaPosition
from rules.europa.rulebook import Rule

Column = Literal["aeca", "aecd", "atec"]

_ATEC_FROM = Fraction(1, 2)
"""The attacker's share of armor that the defender meets with ATEC, in place of AECD."""


class ArmorEffect(NamedTuple):
    """`providers` are the units that gave a modifier, and so owe the required losses."""

    share: Fraction
    modifier: int = 0
    providers: tuple[Unit, ...] = ()
    factor: Factor | None = None


def armor_effects(
    position: EuropaPosition, attackers: Sequence[Unit], target: Hex
) -> tuple[ArmorEffect, ArmorEffect]:
    """The attacker's effect, and the defender's."""
    attack = _effect(position, attackers, "aeca", target)
    answer: Column = "atec" if attack.share >= _ATEC_FROM else "aecd"
    return attack, _effect(position, position.stack(target), answer, target)


def _effect(
    position: EuropaPosition, units: Sequence[Unit], column: Column, target: Hex
) -> ArmorEffect:
    def having(capability: Capability) -> tuple[Unit, ...]:
        return tuple(
            x for x in units if getattr(position.scenario.type_of(x), column) is capability
        )

    providers = having(Capability.FULL)
    if not providers:
        return ArmorEffect(Fraction(0))
    capable = position.scenario.total_res(providers)
    counted = capable + position.scenario.total_res(having(Capability.NONE))
    share = Fraction(capable) / Fraction(counted)

    scenario, terrain = position.scenario, position.board.terrain[target]
    if column != "atec" and scenario.terrain[terrain].cancels_armor:
        text = f"No {column.upper()} in {terrain}"
        return ArmorEffect(share, factor=Factor(text=text, rule=Rule.ARMOR))
    is_reduced = scenario.uses_reduced_armor
    chart = scenario.reduced_armor if is_reduced else scenario.standard_armor
    modifier = next((getattr(row, column) for row in reversed(chart) if share >= row.least), 0)
    factor = Factor(
        text=f"{column.upper()}, with {capable:g} of {counted:g} REs: {modifier:+} to the die",
        rule=Rule.REDUCED_ARMOR if is_reduced else Rule.ARMOR,
    )
    return ArmorEffect(share, modifier, providers if modifier else (), factor)
