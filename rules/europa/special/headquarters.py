"""Rule 12.2: how a headquarters shares the fate of its stack."""

from collections.abc import Iterable, Sequence

from rules.core.hexes import Hex
from rules.core.units import Side, Status, Unit, ids
from rules.europa.counters import has_zone, is_headquarters
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.mechanics.effects import eliminate

Stacks = tuple[tuple[str, ...], ...]


def casualties(force: Sequence[Unit]) -> list[Unit]:
    """The units on which a loss can fall. A headquarters is one only if it stands alone."""
    return [unit for unit in force if not is_headquarters(unit)] or list(force)


def with_headquarters(position: EuropaPosition, attackers: Sequence[Unit]) -> list[Unit]:
    """A headquarters takes part in every attack that is made from its hex."""
    hexes = dict.fromkeys(unit.hex for unit in attackers)
    return [*attackers, *(x for hex in hexes for x in position.stack(hex) if is_headquarters(x))]


def bound_to_retreat(position: EuropaPosition, beaten: Sequence[str]) -> tuple[str, ...]:
    """A headquarters stays with any troops of its stack that took no part in the battle."""

    def stays(unit: Unit) -> bool:
        if not is_headquarters(unit) or unit.location is None:
            return False
        return any(x.id not in beaten and not is_headquarters(x) for x in position.stack(unit.hex))

    return ids(unit for unit in position.units(beaten) if not stays(unit))


def commanded_stacks(position: EuropaPosition, units: Iterable[Unit]) -> Stacks:
    """Of the stacks in which these units stand, those with a headquarters and troops to lose."""
    stacks = map(position.stack, dict.fromkeys(unit.hex for unit in units))
    return tuple(ids(x) for x in stacks if 0 < sum(map(is_headquarters, x)) < len(x))


def fall_with_their_stacks(play: EuropaPlay, stacks: Stacks) -> None:
    for stack in stacks:
        troops = casualties(play.position.units(stack))
        if all(unit.status is Status.ELIMINATED for unit in troops):
            left = play.position.surviving(stack)
            eliminate(play, left, "eliminated with the rest of its stack", Rule.TANK_ARMIES)


def deadly_zone(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """The part of the enemy's zones that a retreating headquarters does not survive."""
    armies = position.scenario.special_rules.tank_armies
    return position.board.beside(
        unit.hex
        for unit in position.on_map(side.enemy)
        if has_zone(unit) and position.scenario.is_motorised(unit)
        if armies is None or unit.counter.nation is armies.feared
    )
