"""The one doctrine of all classic games."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from math import ceil

from rules.classic import ground, morale
from rules.classic.combat.odds import Odds
from rules.classic.combat.reach import troops_in, why_not_strike
from rules.classic.combat.stand import Beaten
from rules.classic.combat.standing import STAND, When, questions_in
from rules.classic.combat.strength import attack_strength, defense_strength
from rules.classic.doctrine import battles
from rules.classic.doctrine.battles import Host
from rules.classic.doctrine.leaders import ride, ride_reason
from rules.classic.doctrine.stakes import USUAL, Stakes, scale
from rules.classic.doctrine.umpire import ClassicUmpire
from rules.classic.effects import bearing_on
from rules.classic.exits import Leave
from rules.classic.phase import ClassicPhase
from rules.classic.position import ClassicPosition
from rules.classic.replacements import Restore
from rules.classic.units import figures, is_leader
from rules.classic.zones import why_locked
from rules.computer.doctrine import Aim, Doctrine, Forecast, Posture, Rating, Sortie, patience
from rules.computer.habits import Habits
from rules.core.hexes import Hex
from rules.core.orders import Move, Order, Pass
from rules.core.standing import StandingOrders
from rules.core.units import Side, Unit, force_name

_FIELD_OF_FIRE = 0.3
"""The share of its worth that a gun gains by standing where it can bombard."""
_HABITS = Habits(
    drive=-0.3, ground=0.3, wariness=0.4, appetite=0.5, dread=-1.5, spoiling=1.5, polish=1
)


class ClassicDoctrine(Doctrine[ClassicPosition]):
    poor_odds = 0
    throws = 36
    lifeline_name = "the enemy's way off the map"
    budget = 4_000

    def __init__(self, position: ClassicPosition, side: Side) -> None:
        super().__init__(position, side)
        self._scenario, self._scale = position.scenario, scale(position.scenario)
        self._stakes = Stakes(position, side)
        self._worths: dict[str, float] = {}
        self._defenses: dict[tuple[str, Hex], float] = {}

    @cached_property
    def umpire(self) -> ClassicUmpire:
        return ClassicUmpire(self.position, self.side)

    # Goals

    def aims(self) -> Iterable[Aim]:
        return self._stakes.aims

    def destination(self, unit: Unit) -> Set[Hex]:
        return self._stakes.runners.get(unit.id, frozenset())

    def posture(self) -> Posture:
        """The side that is behind must force matters, and the more so as time runs out."""
        supply, exits = self._scenario.supply, self._stakes.enemy_exits
        hardship = 0 if not supply else 0.4 if supply.attrition else 0.25
        usual = Posture(
            pocket=hardship, hunger=hardship / 2, lifeline=exits, lifeline_cost=USUAL, ground=0.05
        )
        if self._stakes.is_ahead:
            return usual._replace(
                drive=0.15, ambition=0.7, caution=0.5, thrift=1.3, wariness=1, ground=0.2
            )
        thrift = 0.5 + 0.4 * patience(self.position)
        return usual._replace(drive=0.35, ambition=2, caution=0.3, wariness=0.5, thrift=thrift)

    def habits(self) -> Habits:
        return _HABITS

    def landmarks(self) -> Mapping[str, bool | None]:
        position, scenario = self.position, self._scenario
        found: dict[str, bool | None] = {}
        posts = scenario.setup.hexes.items()
        owners = {scenario.board.find(x): scenario.counter(y).side for x, ys in posts for y in ys}
        owners = scenario.opening_control | owners
        for goal in position.objectives():
            for side in Side:
                if any(owners.get(hex) is not side for hex in goal.hexes):
                    name = f"The {scenario.side_name(side)} side takes {goal.name}"
                    found[name] = goal.side is side
        for army in scenario.morale:
            name = f"The {scenario.army_name(army)} is demoralised"
            found[name] = army in morale.broken(position, army.side)
        return found

    # Estimates

    def rating(self, unit: Unit) -> Rating:
        position, scenario = self.position, self._scenario
        attack, _, movement = figures(scenario, unit)
        points = position.rules.movement.allowance(position, unit) if unit.location else 0
        pace = ceil((points or movement * ground.per_point(scenario)) / self.umpire.stride)
        if unit.side is self.side:
            pace *= not self._follows_the_troops(unit)
        elif unit.location:
            lasting = [x.effect for x in bearing_on(position, unit) if x.mark]
            may_move = all(x.may_move for x in lasting) and not why_locked(position, unit)
            pace *= self._has_a_reply and may_move
            attack *= self._has_a_reply and all(x.may_attack for x in lasting)
        return Rating(attack * self._scale * bool(scenario.combat), self._worth(unit), pace)

    def defense(self, unit: Unit, hex: Hex) -> float:
        if (key := (unit.id, hex)) not in self._defenses:
            self._defenses[key] = self._defense(unit, hex) * self._scale
        return self._defenses[key]

    def _defense(self, unit: Unit, hex: Hex) -> float:
        scenario, cover = self._scenario, ground.terrain_at(self._scenario, hex)
        if not scenario.combat or is_leader(scenario, unit):
            return 0
        strength = defense_strength(self.position, unit, hex)
        if not scenario.picks(cover.protects)(unit):
            return strength
        strength /= max(cover.attack_times, 0.1)
        return battles.shifted(scenario, strength, cover.shift, cover.modifier)

    def ford(self, origin: Hex, hex: Hex) -> float:
        share, usual = 1.0, USUAL / self._scale
        for _, _, keys, _, is_bridged in ground.hexsides(self.position, origin, hex):
            if self._scenario.combat:
                defense = usual * keys.defense_times
                defense = battles.shifted(self._scenario, defense, keys.shift, keys.modifier)
                share *= keys.attack_times * usual / (defense or usual)
                share *= is_bridged or not keys.blocks_attacks
        return share

    def results(self, sorties: Sequence[Sortie], target: Hex, trapped: bool) -> tuple[str, ...]:
        attackers = [unit.standing_in(origin) for unit, origin in sorties]
        is_alone = all(origin.distance(target) > 1 for _, origin in sorties)
        if is_alone and not self._scenario.bombardment.alone:
            return ()
        return Odds(self.position, attackers, [target]).results

    def exposed(self, sorties: Sequence[Sortie], target: Hex) -> list[Unit]:
        is_immune = self._scenario.bombardment.immune
        return [unit for unit, x in sorties if x.distance(target) == 1 or not is_immune]

    def forecast(
        self, results: tuple[str, ...], attackers: Sequence[Unit], target: Hex, trapped: bool
    ) -> Forecast:
        scenario, troops = self._scenario, troops_in(self.position, target)
        if not troops:
            return Forecast(sum(map(self._worth, self.position.stack(target))) / 2, 0, 1)
        is_hemmed_in = trapped and self.position.rules.combat.zones_bar_retreat
        is_fixed = not any(figures(scenario, unit).movement for unit in troops)
        defenders = Host.of(scenario, troops, self._worth, "defense")
        return battles.forecast(
            scenario,
            results,
            Host.of(scenario, attackers, self._worth, "attack"),
            defenders._replace(trapped=is_hemmed_in or is_fixed),
        )

    def peril(self, attack: float, defense: float) -> tuple[float, float]:
        if not (attack and self._scenario.combat):
            return 0, 0
        return battles.peril(self._scenario, attack / self._scale, defense / self._scale)

    def station(self, unit: Unit, hex: Hex) -> float:
        """A gun wants something to fire at, and nobody wants to be forced into a bad attack."""
        position, reach = self.position, self.umpire.range(unit)
        if not self._scenario.combat or (reach == 1 and not self.umpire.is_compulsory):
            return 0
        there = unit.standing_in(hex)
        near = [x for x in self._enemy_troops if x.distance(hex) <= reach]
        targets = [x for x in near if not why_not_strike(position, there, x)]
        if not (beside := [x for x in targets if x.distance(hex) == 1]):
            return _FIELD_OF_FIRE * self._worth(unit) * bool(targets)
        if not (self.umpire.is_compulsory and self.umpire.may_attack(unit)):
            return 0
        results = Odds(position, [there], beside).results
        inflicted, suffered, _ = self.forecast(results, [unit], beside[0], trapped=False)
        return min(inflicted - suffered, 0)

    # Orders that are the family's own

    def decide(self) -> Order | None:
        """Take runners off the map, and give replacement steps to the units that gain most."""
        if not isinstance(self.step, ClassicPhase):
            return None
        units = self.position.on_map(self.side)
        runners = [unit for unit in units if self.destination(unit)]
        reduced = [unit for unit in units if unit.losses and "replace" in self.step.do]
        reduced.sort(key=lambda x: attack_strength(self.position, x) - x.counter.attack)
        for kind, candidates in (Restore, reduced), (Leave, runners):
            for unit in candidates:
                for order, _ in self.step.offers_for(self.position, unit):
                    if isinstance(order, kind):
                        return order
        return None

    def follow_up(self, idle: Sequence[Unit]) -> Order | None:
        rides = (ride(self.umpire, x, self._worth) for x in idle if self._follows_the_troops(x))
        return next(filter(None, rides), None)

    def standing_orders(self) -> StandingOrders:
        """A garrison gives up a step before it gives up its post, where the rules let it."""
        if STAND not in questions_in(self._scenario):
            return StandingOrders()
        posted = (x for aim in self.aims() for x in troops_in(self.position, aim.hex))
        return StandingOrders(
            units={x.id: {STAND.id: When.ALWAYS} for x in posted if x.side is self.side}
        )

    def reason(self, order: Order) -> str | None:
        position, step = self.position, self.step
        units = position.units(getattr(order, "units", ()))
        if isinstance(order, Restore):
            return (
                f"{force_name(units)} regains the most strength of those that can take a step now."
            )
        if isinstance(order, Leave):
            return (
                f"{force_name(units)} counts toward victory by leaving the map, and can do so now."
            )
        if isinstance(order, Move) and self._follows_the_troops(units[0]):
            return ride_reason(position, units[0], position.board.hex(order.to), self._worth)
        if isinstance(step, Beaten) and isinstance(order, Pass):
            return (
                f"Retreating saves {force_name(step.undecided(position))} the "
                "step that staying would cost."
            )
        return None

    def station_purpose(self, unit: Unit, hex: Hex) -> str:
        if self.station(unit, hex) > 0:
            return "from where it can bombard the enemy"
        return "so as not to be forced into as bad an attack as where it stands"

    # For the expert

    def strength(self, unit: Unit) -> float:
        return self._stakes.strength(unit)

    def progress(self) -> float:
        return self._stakes.progress

    def _follows_the_troops(self, unit: Unit) -> bool:
        is_free = is_leader(self._scenario, unit) and not self.destination(unit)
        return is_free and self._has_troops and self._scenario.combat is not None

    def _worth(self, unit: Unit) -> float:
        if unit.id not in self._worths:
            self._worths[unit.id] = self._stakes.worth(unit)
        return self._worths[unit.id]

    @cached_property
    def _has_troops(self) -> bool:
        return any(not is_leader(self._scenario, x) for x in self.position.on_map(self.side))

    @cached_property
    def _enemy_troops(self) -> list[Hex]:
        hexes = self.position.occupied(self.side.enemy)
        return sorted(hex for hex in hexes if troops_in(self.position, hex))

    @cached_property
    def _has_a_reply(self) -> bool:
        """Whether the enemy has another phase to come before the game ends."""
        position = self.position
        phases = (x for x in position.state.agenda if isinstance(x, ClassicPhase))
        is_last = position.state.turn == position.last_turn
        return not is_last or any(x.side is not self.side for x in phases)
