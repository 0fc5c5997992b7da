"""Rules 5.2 and 5.3: the two totals that make the odds."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.core.board import River
from rules.core.hexes import Hex
from rules.core.units import Unit, attack_total
from rules.dispersal.marks import Mark
from rules.dispersal.position import DispersalPosition, open_water
from rules.eastern_front import RiverKind


class Cover(NamedTuple):
    """A percentage of a defender's printed factor, added to it."""

    percent: int
    source: str


def _water_between(position: DispersalPosition, attacker: Unit, defender: Unit) -> River | None:
    hexside = attacker.hex, defender.hex
    return (
        None
        if hexside in position.rules.own.fords(position, attacker)
        else open_water(position, *hexside)
    )


def ground_cover(position: DispersalPosition, hex: Hex) -> Iterator[Cover]:
    scenario, terrain = position.scenario, position.board.terrain[hex]
    if percent := scenario.terrain[terrain].defense:
        yield Cover(percent, str(terrain))
    if hex in position.board.fortresses:
        yield Cover(scenario.fortress_defense, "fortress")


def covers(
    position: DispersalPosition, defender: Unit, attackers: Iterable[Unit]
) -> Iterator[Cover]:
    scenario = position.scenario
    yield from ground_cover(position, defender.hex)
    crossed = [_water_between(position, attacker, defender) for attacker in attackers]
    if all(crossed):
        rivers = sorted((river for river in crossed if river), key=lambda river: river.name)
        easiest = min(rivers, key=lambda river: scenario.crossings[river.kind].defense)
        water = "lake" if easiest.kind is RiverKind.LAKE else "river"
        yield Cover(scenario.crossings[easiest.kind].defense, water)
    if Mark.ENTRENCHED in defender.marks:
        yield Cover(scenario.entrenchment_defense, "entrenched")


def hundredths(position: DispersalPosition, defender: Unit, attackers: Sequence[Unit]) -> int:
    """A defender's strength with its cover, in hundredths so that nothing is rounded yet."""
    added = sum(cover.percent for cover in covers(position, defender, attackers))
    return defender.counter.defense * (100 + added)


def defense_strength(position: DispersalPosition, target: Hex, attackers: Sequence[Unit]) -> int:
    """The stack's total, rounded up."""
    return -(-sum(hundredths(position, unit, attackers) for unit in position.stack(target)) // 100)


def reaches_table(position: DispersalPosition, attackers: Sequence[Unit], target: Hex) -> bool:
    """Whether the odds are good enough for the attack to be allowed."""
    defense = defense_strength(position, target, attackers)
    return position.scenario.combat_table.allows(attack_total(attackers), defense)
