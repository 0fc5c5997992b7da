"""Section 5: a battle's arithmetic, which the preview, the roll and the log all read."""

from collections.abc import Iterable, Iterator

from rules.core.assessment import Factor, chances
from rules.core.hexes import Hex
from rules.core.prose import counted
from rules.core.units import names
from rules.europa.combat import strength
from rules.europa.combat.armor import ArmorEffect, armor_effects
from rules.europa.combat.battle import Battle
from rules.europa.combat.table import MEANINGS, Reading
from rules.europa.marks import turns_unsupplied
from rules.europa.position import EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.headquarters import casualties
from rules.europa.special.low_odds import goes_on, overrun_modifier
from rules.mechanics.odds import CombatAssessment

_MOST_NAMED = 3


def die_modifier(position: EuropaPosition, armor: Iterable[ArmorEffect], target: Hex) -> int:
    ground = position.scenario.terrain[position.board.terrain[target]].modifier
    return sum(effect.modifier for effect in armor) + ground + position.weather.modifier


class Odds:
    def __init__(self, position: EuropaPosition, battle: Battle) -> None:
        self.position = position
        self.battle = battle
        self.attackers = position.units(battle.attackers)
        self.defenders = position.units(battle.defenders)
        self._attack = strength.attackers(position, self.attackers, battle.hex)
        self._defense = strength.defenders(position, battle.hex)
        self.attack = sum(part.strength for part in self._attack) + battle.attack_air
        self.defense = sum(part.strength for part in self._defense) + battle.defense_air
        self.column = position.scenario.combat_table.column(self.attack, self.defense)

        self.attack_armor, self.defense_armor = armor_effects(position, self.attackers, battle.hex)
        self._terrain = position.board.terrain[battle.hex]
        self._ground = position.scenario.terrain[self._terrain].modifier
        armor = self.attack_armor, self.defense_armor
        self._haste = overrun_modifier(position, self.attackers) if battle.is_overrun else 0
        self.modifier = die_modifier(position, armor, battle.hex) + self._haste

    def cell(self, roll: int) -> str:
        return self.position.scenario.combat_table.cell(self.column, roll + self.modifier)

    def reading(self, roll: int) -> Reading:
        """The cell for a roll, without the attrition that rules 6.4 and 6.5 ignore."""
        code, attacker, defender = Reading.of(self.cell(roll))
        applies = self.position.scenario.has_attrition
        is_pressed = any(
            strength.is_supported(unit, self.attackers) and not turns_unsupplied(unit)
            for unit in casualties(self.attackers)
        )
        return Reading(code, attacker and applies, defender and applies and is_pressed)

    def lets_movers_on(self, roll: int) -> bool:
        return goes_on(self.reading(roll), self.attackers, self.defenders)

    def meaning(self, roll: int) -> str:
        if not self.battle.is_overrun:
            return self._result(roll)
        sequel = "go on" if self.lets_movers_on(roll) else "move no further"
        return f"{self._result(roll)}. The movers {sequel}"

    def _result(self, roll: int) -> str:
        reading = self.reading(roll)
        text = MEANINGS[reading.code]
        if reading.attacker_attrition:
            return f"{text}; the attackers suffer attrition"
        if reading.defender_attrition:
            return f"{text}; the defenders suffer attrition"
        return text if self.cell(roll) == reading.code else f"{text}; attrition is ignored"

    def factors(self) -> Iterator[Factor]:
        battle = self.battle
        for title, parts, air, total in (
            ("Attack", self._attack, battle.attack_air, self.attack),
            ("Defence", self._defense, battle.defense_air, self.defense),
        ):
            yield from (part.factor for part in parts)
            if air:
                yield Factor(text=f"Air support: {counted(air, 'point')}", rule=Rule.AIR)
            yield Factor(text=f"{title} in all: {total:g}", rule=Rule.ODDS)
        yield from (x.factor for x in (self.attack_armor, self.defense_armor) if x.factor)
        for cause, modifier, rule in (
            (self._terrain.capitalize(), self._ground, Rule.TERRAIN),
            (self.position.weather_name, self.position.weather.modifier, Rule.WEATHER),
            ("No motorised division or cadre in the overrun", self._haste, Rule.LOW_ODDS),
        ):
            if modifier:
                yield Factor(text=f"{cause}: {modifier:+} to the die", rule=rule)

    @property
    def attacking_force(self) -> str:
        """A large attack is named after its strongest unit. The factors list the rest."""
        if len(self.attackers) <= _MOST_NAMED:
            return names(self.attackers)
        leader = max(self._attack, key=lambda part: part.strength).unit
        return f"{leader.name} and {len(self.attackers) - 1} other units"

    def summary(self) -> str:
        die = f", {self.modifier:+} to the die" if self.modifier else ""
        return f"{self.attack:g} against {self.defense:g}, at {self.column}{die}"

    def assessment(self) -> CombatAssessment:
        return CombatAssessment(
            summary=self.summary(),
            factors=tuple(self.factors()),
            chances=chances(lambda roll: (self.cell(roll), self.meaning(roll))),
            attack=float(self.attack),
            defense=float(self.defense),
            column=self.column,
            modifier=self.modifier,
        )
