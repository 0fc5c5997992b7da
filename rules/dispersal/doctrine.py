"""What the computer player knows of the family: its ground, its phases and its combat results."""

from collections.abc import Hashable, Mapping, Sequence, Set
from functools import cache, cached_property
from itertools import combinations

from rules.core.assessment import DIE
from rules.core.doctrine import Doctrine, Forecast, Path, Sortie, Work, rising
from rules.core.hexes import Hex
from rules.core.orders import Order
from rules.core.standing import StandingOrders
from rules.core.steps import Step
from rules.core.supply import Supply
from rules.core.units import Side, Unit, attack_total, defense_total, ids
from rules.dispersal.air import AirMissions
from rules.dispersal.air_doctrine import choose_mission
from rules.dispersal.arrivals import Arrivals, ArrivalsAndRail
from rules.dispersal.combat.assessment import Odds
from rules.dispersal.combat.battle import Battle
from rules.dispersal.combat.exchange import ExchangeAnswer, ExchangeStep
from rules.dispersal.combat.losses import Toll, payers
from rules.dispersal.combat.overrun import is_overrun
from rules.dispersal.combat.phase import CombatPhase, PreparedAttacks
from rules.dispersal.combat.roll import Stand
from rules.dispersal.combat.strength import defense_strength
from rules.dispersal.marks import Mark, is_armor, is_dispersed, why_idle
from rules.dispersal.movement import Movement, allowance, reach, why_not_entrench, why_not_move
from rules.dispersal.orders import AllowRetreat, Entrench, Exchange, NoRetreat
from rules.dispersal.position import D
from rules.dispersal.scenario import Code, picks
from rules.dispersal.stacking import excess
from rules.dispersal.standing import STAND, When

_EFFECTS: dict[str, Forecast] = {
    Code.BR: Forecast(1.1, 0, 1),
    Code.DE: Forecast(1, 0, 1),
    Code.R2: Forecast(0.25, 0, 1),
    Code.DR: Forecast(0.25, 0, 1),
    Code.DW: Forecast(0.2, 0, 1),
    Code.R1: Forecast(0.1, 0, 1),
    Code.DW_IN_ORDER: Forecast(0, 0, 1),
    Code.D: Forecast(0.2, 0, 0),
    Code.S: Forecast(0.1, 0, 0),
    Code.NONE: Forecast(0, 0, 0),
    Code.X: Forecast(1, 1, 1),
    Code.AD: Forecast(0, 0.15, 0),
    Code.D_AE: Forecast(0.2, 1.1, 0),
    Code.AE: Forecast(0, 1.1, 0),
}
"""As shares of the defenders, and of the attackers that a loss would take. Dispersal costs less."""
_ENTRENCHING = 0.4
"""The share of an entrenchment that a unit counts on while it has yet to dig."""


class DispersalDoctrine(Doctrine[D]):
    def __init__(self, position: D, side: Side) -> None:
        super().__init__(position, side)
        self._is_fed = cache(self.is_fed)
        self._zoned: dict[str, bool] = {}
        self._odds: dict[tuple[Hex, Hex], tuple[int, int]] = {}

    @property
    def step(self) -> Step[D]:
        return self.position.state.agenda[0]

    def faces_defeat(self) -> bool:
        return self.position.victory(self.side.enemy) is not None

    def attack(self, unit: Unit) -> float:
        return 0 if Mark.SHAKEN in unit.marks else unit.counter.attack

    def defense(self, unit: Unit, hex: Hex) -> float:
        percent = self._cover[hex]
        if hex == unit.location and (digging := self.position.scenario.entrenchment_defense):
            percent += digging if Mark.ENTRENCHED in unit.marks else digging * _ENTRENCHING
        return unit.counter.defense * (100 + percent) / 100

    def pace(self, unit: Unit) -> int:
        is_pinned = unit.side is not self.side and Mark.SHAKEN in unit.marks
        return 0 if is_pinned else allowance(self.position, unit)

    def has_zone(self, unit: Unit) -> bool:
        if unit.id not in self._zoned:
            zones = self.position.scenario.zones_of_control
            self._zoned[unit.id] = picks(zones, unit.counter) and not is_dispersed(unit)
        return self._zoned[unit.id]

    def fits(self, stack: Sequence[Unit]) -> bool:
        return excess(stack) is None

    def season(self) -> Hashable:
        return self.position.state.weather, self.position.frozen_rivers

    def step_cost(self, origin: Hex, hex: Hex) -> int:
        scenario, board = self.position.scenario, self.position.board
        if hex in board.road_links.get(origin, ()):
            return 1
        river = self.position.open_water(origin, hex)
        crossing = scenario.crossings[river.kind].cost if river else 0
        return scenario.terrain[board.terrain[hex]].cost + crossing

    def ford(self, origin: Hex, hex: Hex) -> float:
        river = self.position.open_water(origin, hex)
        # One attacker on the near bank cancels the river for all, so it counts for half.
        return 200 / (200 + self.position.scenario.crossings[river.kind].defense) if river else 1

    def sources(self, side: Side) -> Set[Hex]:
        return self.position.home(side) - self.position.controlled(side.enemy)

    def is_fed(self, hex: Hex) -> bool:
        return self.position.ground_status(self.side, hex) is Supply.SUPPLIED

    def work(self) -> Work:
        kinds: dict[type, Work] = {
            ArrivalsAndRail: Work.ARRIVE | Work.RAIL,
            Arrivals: Work.ARRIVE,
            Movement: Work.MOVE,
            CombatPhase: Work.ATTACK,
        }
        return next((work for x, work in kinds.items() if isinstance(self.step, x)), Work.NONE)

    def paths(self, unit: Unit) -> Mapping[Hex, Path]:
        position, step = self.position, self.step
        if not isinstance(step, Movement) or why_not_move(unit) or step.why_left_out(unit):
            return {}
        return {hex: route.path for hex, route in reach(position, (unit.id,)).items()}

    def dig_in(self, unit: Unit) -> Order | None:
        return None if why_not_entrench(self.position, unit) else Entrench(units=(unit.id,))

    def decide(self) -> Order | None:
        step, position = self.step, self.position
        if isinstance(step, AirMissions):
            return choose_mission(position, self.side, list(self.aims()))
        if isinstance(step, Stand) and step.battle.hex in self._last_ditches:
            return NoRetreat()
        if isinstance(step, ExchangeStep) and self._wants_exchange(step):
            return Exchange()
        if isinstance(step, Toll) and (
            units := self._cheapest(step.candidates(position), step.owed)
        ):
            return step.order_type(units=ids(units))
        may_change = isinstance(step, ArrivalsAndRail) and not step.retreat_order_changed
        if may_change and self.forbids_retreat() != position.ledger.soviet_no_retreat:
            return AllowRetreat() if position.ledger.soviet_no_retreat else NoRetreat()
        return None

    def forbids_retreat(self) -> bool:
        """Whether the whole Soviet side should be under "No Retreat!"."""
        return False

    def standing_orders(self) -> StandingOrders:
        """All but the garrisons' orders are the defaults."""
        garrisons = (x for hex in self._last_ditches for x in self.position.stack(hex))
        standing = {x.id: {STAND.id: When.ALWAYS.value} for x in garrisons if x.side is self.side}
        return StandingOrders(units=standing)

    def may_attack(self, unit: Unit) -> bool:
        phases = (x for x in self.position.state.agenda if isinstance(x, CombatPhase))
        phase = next(phases, None)
        if phase is None or why_idle(unit):
            return False
        return not phase.why_not_attack(self.position, unit.unmarked(Mark.ARRIVED))

    def effort(self, unit: Unit) -> float:
        """A prepared attack costs a unit its move."""
        return self._haste * (0.35 if is_armor(unit) else 0.1)

    def guards(self) -> Set[Hex]:
        position = self.position
        protected = position.in_good_order(self.side.enemy, position.scenario.mutual_support)
        return {unit.hex for unit in protected if unit.id not in self._attacked}

    def owed(self) -> Set[Hex]:
        return set(self.step.owed) if isinstance(self.step, CombatPhase) else set()

    def results(self, sorties: Sequence[Sortie], target: Hex, trapped: bool) -> tuple[str, ...]:
        position, defenders = self.position, self.position.stack(target)
        table, terms = position.scenario.combat_table, position.scenario.combat
        attack = sum([unit.counter.attack for unit, _ in sorties])
        defense, shift = min([self._against(unit, origin, target) for unit, origin in sorties])
        if not table.allows(attack, defense) or all(x.id in self._attacked for x in defenders):
            return ()
        column = table.column(attack, defense, shift)
        modifier = 0 if all(self._is_fed(origin) for _, origin in sorties) else -1
        changes = terms.no_way_back if trapped or self._will_stand(target) else {}
        if sum([x.counter.attack for x, _ in sorties if is_armor(x)]) > defense and is_overrun(
            position, [unit.standing_in(origin) for unit, origin in sorties], defenders
        ):
            changes = changes | terms.overrun
        cells = [table.cell(column, face + modifier) for face in DIE]
        return tuple([changes.get(cell, cell) for cell in cells])

    def forecast(
        self, results: tuple[str, ...], attackers: Sequence[Unit], target: Hex, trapped: bool
    ) -> Forecast:
        defenders = self.position.stack(target)
        worth, strengths = sum(map(self.worth, defenders)), [x.counter.attack for x in attackers]
        defense = defense_total(defenders) * (1 + self._cover[target] / 100)
        toll = min(sum(strengths), max(defense + 1, min(strengths)))
        inflicted = suffered = cleared = 0.0
        for result in results:
            effect = _EFFECTS[result]
            inflicted += effect.inflicted
            suffered += effect.suffered
            cleared += effect.cleared
        # Units that break through in a prepared attack have not given up their move after all.
        refund = results.count(Code.BR) * sum([self.worth(x) * self.effort(x) for x in attackers])
        totals = worth * inflicted + refund, toll * suffered, cleared
        return Forecast(*[total / len(results) for total in totals])

    def peril(self, attack: float, defense: float) -> tuple[float, float]:
        return rising(attack / defense, 4.5), rising(attack / defense, 2)

    def _wants_exchange(self, step: ExchangeStep) -> bool:
        position, battle = self.position, step.battle
        price, effect = step.price(position), _EFFECTS[step.verdict.result]
        if isinstance(step, ExchangeAnswer) or price is None:
            return isinstance(step, ExchangeAnswer) and price is None
        if step.verdict.result is Code.X:
            return True
        lost = self._cheapest(payers(position, battle), price)
        gain = sum(map(self.worth, position.units(battle.defenders))) * (1 - effect.inflicted)
        prize = sum(aim.worth for aim in self.aims() if aim.hex == battle.hex)
        gain += prize * ((len(lost) < len(battle.attackers)) - effect.cleared)
        return gain > self._price(lost)

    def _cheapest(self, units: Sequence[Unit], owed: int) -> Sequence[Unit]:
        """The units that cover a loss for the least, with none to spare."""
        groups = (x for size in range(len(units)) for x in combinations(units, size + 1))
        enough = (group for group in groups if attack_total(group) >= owed)
        return min(enough, key=self._price, default=units)

    def _price(self, lost: Sequence[Unit]) -> float:
        return sum(map(self.worth, lost)) * self.temper().thrift + self.forsaken(lost)

    def _will_stand(self, target: Hex) -> bool:
        ordered = self.side is Side.AXIS and self.position.ledger.soviet_no_retreat
        return ordered and not self.position.is_stronghold(target)

    def _against(self, unit: Unit, origin: Hex, target: Hex) -> tuple[int, int]:
        """The defence that an attack from one side meets, and the column shift."""
        if (origin, target) not in self._odds:
            attackers, position = [unit.standing_in(origin)], self.position
            battle = Battle.between(attackers, position.stack(target), prepared=False)
            defense = defense_strength(position, target, attackers)
            self._odds[origin, target] = defense, Odds(position, battle).shift
        return self._odds[origin, target]

    @cached_property
    def _keystones(self) -> list[Hex]:
        """The aims that are worth a garrison's life."""
        aims = list(self.aims())
        return [aim.hex for aim in aims if 2 * aim.worth > max(x.worth for x in aims)]

    @property
    def _last_ditches(self) -> list[Hex]:
        """Where the side stands, if it chooses attack by attack.

        Where standing lets the attacker demand an exchange, it loses a hex more often than a
        retreat would.
        """
        can_be_bought = self.position.scenario.combat.exchange_by_consent
        return [] if can_be_bought or self.side is Side.SOVIET else self._keystones

    @cached_property
    def _haste(self) -> float:
        return self.temper().drive if isinstance(self.step, PreparedAttacks) else 0

    @cached_property
    def _attacked(self) -> frozenset[str]:
        return frozenset(self.step.attacked if isinstance(self.step, CombatPhase) else ())

    @cached_property
    def _cover(self) -> dict[Hex, float]:
        scenario, board = self.position.scenario, self.position.board
        percents = {terrain: effects.defense for terrain, effects in scenario.terrain.items()}
        cover: dict[Hex, float] = {hex: percents[x] for hex, x in board.terrain.items()}
        return cover | {hex: cover[hex] + scenario.fortress_defense for hex in board.fortresses}
