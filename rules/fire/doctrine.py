"""What the computer player knows of the family: its ground, and what fire is likely to do."""

from collections.abc import Hashable, Mapping, Sequence, Set
from functools import cache

from rules.core.assessment import DIE
from rules.core.doctrine import Doctrine, Forecast, Path, Sortie, Work, rising
from rules.core.hexes import Hex
from rules.core.units import Side, Unit
from rules.fire.combat.battle import why_not_attack
from rules.fire.movement import allowance, routes_from, why_not_move
from rules.fire.operations import Operations
from rules.fire.position import F
from rules.fire.stacking import excess
from rules.fire.table import Effect
from rules.fire.units import is_armor, is_heavy, strength, total_strength

_COLUMN = 0.25
"""About the share of its strength that fire loses with each column."""
_STRENGTH_PER_LOSS = 10
_effect = cache(Effect.of)


class FireDoctrine(Doctrine[F]):
    friends_open_zones = False
    reluctance = 0.3

    def attack(self, unit: Unit) -> float:
        return strength(unit)

    def defense(self, unit: Unit, hex: Hex) -> float:
        shift = self.position.scenario.terrain[self.position.board.terrain[hex]].shift
        return strength(unit) * (1 + _COLUMN * shift)

    def worth(self, unit: Unit) -> float:
        return strength(unit)

    def pace(self, unit: Unit) -> int:
        return allowance(self.position, unit)

    def has_zone(self, unit: Unit) -> bool:
        return True

    def fits(self, stack: Sequence[Unit]) -> bool:
        return excess(self.position, stack) is None

    def season(self) -> Hashable:
        return self.position.state.weather

    def step_cost(self, origin: Hex, hex: Hex) -> int:
        return self.position.scenario.step_costs[origin, hex]

    def ford(self, origin: Hex, hex: Hex) -> float:
        is_wet = (origin, hex) in self.position.board.rivers
        return (1 - _COLUMN / 2) ** self.position.weather.river_shift if is_wet else 1

    def sources(self, side: Side) -> Set[Hex]:
        return self.position.scenario.homes[side]

    def work(self) -> Work:
        is_open = isinstance(self.position.state.agenda[0], Operations)
        return Work.MOVE | Work.ATTACK if is_open else Work.NONE

    def is_under_way(self) -> bool:
        return any(unit.marks for unit in self.position.on_map(self.side))

    def paths(self, unit: Unit) -> Mapping[Hex, Path]:
        if why_not_move(self.position, unit):
            return {}
        routes = routes_from(self.position, unit.side, unit.hex, self.pace(unit))
        return {hex: route.path for hex, route in routes.items()}

    def may_attack(self, unit: Unit) -> bool:
        return not why_not_attack(self.position, unit)

    def results(self, sorties: Sequence[Sortie], target: Hex, trapped: bool) -> tuple[str, ...]:
        position = self.position
        shift = position.scenario.terrain[position.board.terrain[target]].shift
        if all((origin, target) in position.board.rivers for _, origin in sorties):
            shift += position.weather.river_shift
        return self._fire([unit for unit, _ in sorties], position.stack(target), shift)

    def forecast(
        self, results: tuple[str, ...], attackers: Sequence[Unit], target: Hex, trapped: bool
    ) -> Forecast:
        defenders = self.position.stack(target)
        firers = [unit for unit in defenders if not self.position.why_held(unit)]
        suffered, repulsed = self._toll(self._fire(firers, attackers, 0), attackers, False)
        inflicted, cleared = self._toll(results, defenders, trapped)
        # Defensive fire drives off one stack, of which there is about one for every two units.
        pressed = 1 - repulsed / max(len(attackers) / 2, 1) * 0.7
        return Forecast(inflicted * pressed, suffered, cleared * pressed)

    def peril(self, attack: float, defense: float) -> tuple[float, float]:
        """Fire wears a stack down by the firers' strength, but a strong stack fires back first."""
        losses = min(attack / _STRENGTH_PER_LOSS, defense) * rising(attack / defense, 1.5)
        return losses / defense, rising(attack / defense, 1) * rising(attack, _STRENGTH_PER_LOSS)

    def _fire(self, firers: Sequence[Unit], target: Sequence[Unit], cover: int) -> tuple[str, ...]:
        scenario, total = self.position.scenario, total_strength(firers)
        if any(map(is_armor, target)):
            total -= (total_strength(x for x in firers if not is_armor(x)) + 1) // 2
            cover += scenario.heavy_armor_shift * any(map(is_heavy, target))
        if not total:
            return ()
        table = scenario.fire_table
        column = table.column(total, scenario.armies[firers[0].side].fire_shift - cover)
        return tuple([table.cell(column, face) for face in DIE])

    def _toll(
        self, results: tuple[str, ...], stack: Sequence[Unit], trapped: bool
    ) -> tuple[float, float]:
        """The strength that a stack can expect to lose, and the chance that it leaves its hex."""
        scenario, total = self.position.scenario, total_strength(stack)
        stands = scenario.armies[stack[0].side].stands_on / len(DIE)
        step = scenario.armor_step if any(map(is_armor, stack)) else 1
        lost = gone = 0.0
        for option, mandatory in map(_effect, results):
            standing = min((option + mandatory) * step, total)
            fleeing = min(
                (mandatory + (trapped and option > 0) * scenario.zone_losses) * step, total
            )
            lost += stands * standing + (1 - stands) * fleeing
            gone += 1 if standing == total else (1 - stands) * (option > 0)
        return lost / len(DIE), gone / len(DIE)
