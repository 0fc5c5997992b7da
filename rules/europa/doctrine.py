"""What the computer player knows of the family: its ground, its phases and its combat results."""

from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from functools import cache
from math import inf

from rules.core.assessment import DIE
from rules.core.doctrine import Doctrine, Forecast, Path, Sortie, Work, rising
from rules.core.hexes import Hex
from rules.core.orders import Attack, Lose, Order, Rail
from rules.core.steps import Step
from rules.core.units import Side, Status, Unit, ids
from rules.europa.combat.air import DefensiveAir, air_limit
from rules.europa.combat.armor import armor_effects
from rules.europa.combat.losses import Losses
from rules.europa.combat.phase import CombatPhase, why_not_attack
from rules.europa.combat.strength import attack_strength, defense_strength
from rules.europa.combat.table import Code, Reading
from rules.europa.counters import (
    Role,
    cadre_strength,
    has_zone,
    is_headquarters,
    leaves_cadre,
    printed,
    printed_total,
)
from rules.europa.marks import turns_unsupplied
from rules.europa.movement.march import allowance, paths_for, why_not_move
from rules.europa.movement.overrun import is_sure, overruns
from rules.europa.movement.phases import Exploitation, Manoeuvres, Movement
from rules.europa.orders import AirSupport, Overrun
from rules.europa.position import E
from rules.europa.replacements import InitialPhase
from rules.europa.special.cavalry import exploits_on_horseback
from rules.europa.special.doctrine import overrun_pays, regrouping
from rules.europa.special.tank_armies import surplus
from rules.europa.stacking import fits
from rules.europa.supply import edge_sources

_reading = cache(Reading.of)
_ATTRITION = 4
"""About the strength that a side loses to attrition."""
_EXPLOITING = 1.25
"""Motorised units and cavalry move twice in a turn, but dearly or only half as far."""
_RETREATS = (Code.DR, Code.DH)


class EuropaDoctrine(Doctrine[E]):
    zone_toll = 2
    stack_size = 3

    def __init__(self, position: E, side: Side) -> None:
        super().__init__(position, side)
        self._defenses: dict[Hex, float] = {}
        self._modifiers: dict[tuple[Hex, float, float], int] = {}
        terrain = position.scenario.terrain
        # A point on the die is worth about a fifth of the strength.
        self._cover = {kind: (1 - x.modifier / 5) / x.attack for kind, x in terrain.items()}

    @property
    def step(self) -> Step[E]:
        return self.position.state.agenda[0]

    def attack(self, unit: Unit) -> float:
        return printed(unit, Role.ATTACK) / (2 if turns_unsupplied(unit) else 1)

    def defense(self, unit: Unit, hex: Hex) -> float:
        strength = printed(unit, Role.DEFENSE) / (2 if turns_unsupplied(unit) > 1 else 1)
        return strength * self._cover[self.position.board.terrain[hex]]

    def worth(self, unit: Unit) -> float:
        return printed(unit, Role.ATTACK) if unit.losses else super().worth(unit)

    def pace(self, unit: Unit) -> int:
        points = allowance(self.position, unit)
        exploits = self.position.is_motorised(unit) or exploits_on_horseback(self.position, unit)
        return round(points * _EXPLOITING) if exploits else points

    def has_zone(self, unit: Unit) -> bool:
        return has_zone(unit)

    def fits(self, stack: Sequence[Unit]) -> bool:
        return fits(self.position, stack) and not surplus(self.position, stack)

    def season(self) -> Hashable:
        return self.position.state.weather

    def step_cost(self, origin: Hex, hex: Hex) -> int:
        return self.position.scenario.step_costs(self.position.state.weather, False)[origin][hex]

    def ford(self, origin: Hex, hex: Hex) -> float:
        scenario = self.position.scenario
        river = scenario.crossing(origin, hex, self.position.state.weather)
        return scenario.crossings[river].attack if river else 1

    def sources(self, side: Side) -> Set[Hex]:
        return edge_sources(self.position, side)

    def is_fed(self, hex: Hex) -> bool:
        return hex in self.position.supplied_area(self.side)

    def depots(self) -> Set[Hex]:
        return self.position.controlled(self.side.enemy).intersection(
            self.position.board.rail_links
        )

    def work(self) -> Work:
        kinds: dict[type, Work] = {
            Movement: Work.ARRIVE | Work.RAIL | Work.MOVE,
            Exploitation: Work.MOVE,
            CombatPhase: Work.ATTACK,
        }
        return kinds.get(type(self.step), Work.NONE)

    def paths(self, unit: Unit) -> Mapping[Hex, Path]:
        """A headquarters has none, since it waits to see where the corps go."""
        step, position = self.step, self.position
        if is_headquarters(unit):
            return {}
        if not isinstance(step, Manoeuvres) or step.why_idle(position, unit) or why_not_move(unit):
            return {}
        return paths_for(position, unit)

    def decide(self) -> Order | None:
        position, step = self.position, self.step
        if isinstance(step, InitialPhase):
            return next(self._purchases(step), None)
        if isinstance(step, Manoeuvres):
            return next(self._overruns(step), None)
        if isinstance(step, Losses):
            return self._cheapest_loss(step)
        if isinstance(step, DefensiveAir):
            return next((x for x, _ in step.offers(position) if isinstance(x, AirSupport)), None)
        return None

    def follow_up(self) -> Order | None:
        step = self.step
        return next(regrouping(self.position, step), None) if isinstance(step, Manoeuvres) else None

    def preference(self, order: Order) -> float:
        """A headquarters takes a train only to follow the corps."""
        is_early = isinstance(order, Rail) and is_headquarters(self.position.unit(order.units[0]))
        return -inf if is_early else 0

    def may_attack(self, unit: Unit) -> bool:
        return not isinstance(self.step, Exploitation) and not why_not_attack(unit)

    def prelude(self, attack: Attack) -> Order | None:
        """The fewest air points that gain a column."""
        position, step = self.position, self.step
        if not isinstance(step, CombatPhase) or step.air:
            return None
        target, table = position.board.hex(attack.hex), position.scenario.combat_table
        strength = attack_strength(position, position.units(attack.units), target)
        defense = defense_strength(position, target)
        for points in range(1, air_limit(position, self.side) + 1):
            if table.column(strength + points, defense) != table.column(strength, defense):
                return AirSupport(points=points)
        return None

    def results(self, sorties: Sequence[Sortie], target: Hex, trapped: bool) -> tuple[str, ...]:
        position, step = self.position, self.step
        table, ground = position.scenario.combat_table, position.board.terrain[target]
        if target not in self._defenses:
            air = air_limit(position, self.side.enemy) / 4
            self._defenses[target] = defense_strength(position, target) + air
        attack = sum([self.attack(unit) * self.ford(origin, target) for unit, origin in sorties])
        attack *= position.scenario.terrain[ground].attack
        is_done = isinstance(step, CombatPhase) and target in step.attacked
        if is_done or not table.allows(attack, self._defenses[target]):
            return ()
        column = table.column(attack, self._defenses[target])
        modifier = self._modifier([unit for unit, _ in sorties], target)
        return tuple([table.cell(column, face + modifier) for face in DIE])

    def forecast(
        self, results: tuple[str, ...], attackers: Sequence[Unit], target: Hex, trapped: bool
    ) -> Forecast:
        defenders = self.position.stack(target)
        ours, theirs = printed_total(attackers, Role.ATTACK), sum(map(self.worth, defenders))
        traded = min(ours, theirs + 1)
        # Rule 6.4 takes no unit that is stronger than the defenders.
        is_spared = min(printed(x, Role.ATTACK) or inf for x in attackers) > theirs
        attrition = 0 if is_spared else min(_ATTRITION, theirs)
        effects = {
            Code.AE: (0, ours, 0),
            Code.AH: (0, ours / 2, 0),
            Code.AS: (0, 0, 0),
            Code.EX: (min(ours, theirs), traded, ours >= theirs),
            Code.HX: (min(ours, theirs), traded * 0.7, ours >= theirs),
            Code.DR: (0, 0, 1),
            Code.DH: (theirs * 0.6, 0, 1),
        }
        inflicted = suffered = cleared = 0.0
        for code, tiring, wearing in map(_reading, results):
            is_fatal = code not in effects or (trapped and code in _RETREATS)
            theirs_lost, ours_lost, emptied = (theirs, 0, 1) if is_fatal else effects[code]
            inflicted += min(theirs_lost + wearing * _ATTRITION, theirs)
            suffered += ours_lost + tiring * attrition
            cleared += emptied
        return Forecast(*(total / len(results) for total in (inflicted, suffered, cleared)))

    def peril(self, attack: float, defense: float) -> tuple[float, float]:
        return rising(attack / defense, 4), rising(attack / defense, 3)

    def _modifier(self, attackers: Sequence[Unit], target: Hex) -> int:
        position = self.position
        armor = position.total_res(x for x in attackers if position.is_motorised(x))
        key = target, armor, armor and position.total_res(attackers)
        if key not in self._modifiers:
            ground = position.scenario.terrain[position.board.terrain[target]].modifier
            effects = sum(effect.modifier for effect in armor_effects(position, attackers, target))
            self._modifiers[key] = effects + ground + position.weather.modifier
        return self._modifiers[key]

    def _cheapest_loss(self, step: Losses) -> Order:
        """The least harm for each point paid. A division that leaves a cadre pays in full."""
        position, role = self.position, step.battle.role(self.side)

        def price(unit: Unit) -> tuple[bool, float]:
            left = (cadre_strength(unit) or 0) if leaves_cadre(unit) else 0
            paid = min(printed(unit, role), step.toll.strength or position.res(unit))
            return step.is_generous(position, [unit]), (self.worth(unit) - left) / max(paid, 0.5)

        able = (x for x in position.surviving(step.liable) if any(step.offers_for(position, x)))
        return Lose(units=(min(able, key=price).id,))

    def _purchases(self, step: InitialPhase) -> Iterator[Order]:
        """Cadres first, since they are at the front already; then the strongest of the lost."""
        position = self.position
        lost = (x for x in position.forces(self.side) if x.losses or x.status is Status.ELIMINATED)
        for unit in sorted(
            lost, key=lambda x: (not x.losses, position.is_motorised(x), -self.worth(x))
        ):
            yield from (order for order, _ in step.offers_for(position, unit))

    def _overruns(self, step: Manoeuvres) -> Iterator[Order]:
        """Those that are sure, with as few units as will do, and those that are worth a roll."""
        position, enemy = self.position, self.position.occupied(self.side.enemy)
        for hex in sorted(position.occupied(self.side) & position.board.beside(enemy)):
            stack = [unit for unit in position.stack(hex) if not step.why_idle(position, unit)]
            found = overruns(position, max(stack, key=self.attack), stack) if stack else ()
            for target, (*_, units) in found:
                if is_sure(position, units, target) or overrun_pays(self, units, target):
                    yield Overrun(units=ids(units), to=position.board.label(target))
