"""Rules 5.2 to 5.4 and 8.3: what units are worth in a battle. Fractions are kept."""

from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import NamedTuple

from rules.core.assessment import Factor
from rules.core.hexes import Hex
from rules.core.units import Unit
from rules.europa.counters import Role, is_artillery, is_cadre, is_division, printed
from rules.europa.marks import turns_unsupplied
from rules.europa.position import EuropaPosition
from rules.europa.rulebook import Rule

_HALF = 0.5


class Handicap(NamedTuple):
    share: float
    reason: str
    rule: str


class Contribution(NamedTuple):
    unit: Unit
    printed: int
    handicaps: tuple[Handicap, ...]

    @property
    def strength(self) -> float:
        return self.printed * prod(handicap.share for handicap in self.handicaps)

    @property
    def factor(self) -> Factor:
        if not self.handicaps:
            return Factor(text=f"{self.unit.name}: {self.printed}", rule=Rule.ODDS)
        cuts = ", ".join(f"{x.share:.0%} {x.reason}" for x in self.handicaps)
        text = f"{self.unit.name}: {self.printed}, at {cuts}, is {self.strength:g}"
        return Factor(text=text, rule=self.handicaps[0].rule)


def is_supported(unit: Unit, force: Iterable[Unit]) -> bool:
    """Rule 5.3: a cadre supports itself; divisions and artillery, all that fight from their hex."""
    beside = (other for other in force if other.location == unit.location)
    return is_cadre(unit) or any(is_division(other) or is_artillery(other) for other in beside)


def ground_handicaps(position: EuropaPosition, origin: Hex, target: Hex) -> Iterator[Handicap]:
    scenario, terrain = position.scenario, position.board.terrain[target]
    if river := scenario.crossing(origin, target, position.state.weather):
        name = position.board.rivers[origin, target].name
        yield Handicap(scenario.crossings[river].attack, f"across the {name}", Rule.TERRAIN)
    if scenario.terrain[terrain].attack < 1:
        yield Handicap(scenario.terrain[terrain].attack, f"into {terrain}", Rule.TERRAIN)


def contribution(
    unit: Unit, role: Role, force: Sequence[Unit] | None, *ground: Handicap
) -> Contribution:
    """Without a `force`, the unit is taken to be supported."""
    handicaps = []
    if force is not None and not is_supported(unit, force):
        handicaps.append(Handicap(_HALF, "unsupported", Rule.SUPPORT))
    if turns_unsupplied(unit) >= (1 if role is Role.ATTACK else 2):
        handicaps.append(Handicap(_HALF, "out of supply", Rule.OUT_OF_SUPPLY))
    return Contribution(unit, printed(unit, role), (*handicaps, *ground))


def attackers(position: EuropaPosition, units: Sequence[Unit], target: Hex) -> list[Contribution]:
    return [
        contribution(x, Role.ATTACK, units, *ground_handicaps(position, x.hex, target))
        for x in units
    ]


def defenders(position: EuropaPosition, hex: Hex) -> list[Contribution]:
    return [contribution(unit, Role.DEFENSE, position.stack(hex)) for unit in position.stack(hex)]


def attack_strength(position: EuropaPosition, units: Sequence[Unit], target: Hex) -> float:
    return sum(part.strength for part in attackers(position, units, target))


def defense_strength(position: EuropaPosition, hex: Hex) -> float:
    return sum(part.strength for part in defenders(position, hex))
