"""Rule 6.3: when armor overruns."""

from collections.abc import Sequence

from rules.core.units import Unit, attack_total, defense_total
from rules.dispersal.combat.strength import covers, hundredths
from rules.dispersal.marks import is_armor, is_dispersed
from rules.dispersal.position import DispersalPosition


def is_overrun(
    position: DispersalPosition, attackers: Sequence[Unit], defenders: Sequence[Unit]
) -> bool:
    terms, hex = position.scenario.combat, defenders[0].hex
    if attackers[0].side not in position.weather.overrun or hex in position.rules.own.strongholds:
        return False
    sheltered = position.board.terrain[hex] in terms.overrun_shelter
    if sheltered and not all(map(is_dispersed, defenders)):
        return False
    test = _has_spare_armor if terms.overrun_needs == "spare armor" else _has_open_ground
    return test(position, attackers, defenders)


def _has_spare_armor(
    position: DispersalPosition, attackers: Sequence[Unit], defenders: Sequence[Unit]
) -> bool:
    """Spare armor of twice the infantry's strength, or once if it is Dispersed."""
    spare = attack_total(filter(is_armor, attackers)) - defense_total(filter(is_armor, defenders))
    needed = sum(
        hundredths(position, unit, attackers) * (1 if is_dispersed(unit) else 2)
        for unit in defenders
        if not is_armor(unit)
    )
    return spare > 0 and spare * 100 >= needed


def _has_open_ground(
    position: DispersalPosition, attackers: Sequence[Unit], defenders: Sequence[Unit]
) -> bool:
    """Armor of more than twice the infantry, which has neither armor nor cover to help it."""
    if any(is_armor(unit) or any(covers(position, unit, attackers)) for unit in defenders):
        return False
    return attack_total(filter(is_armor, attackers)) > 2 * defense_total(defenders)
