"""What units, places and exits are worth, by a game's own terms of victory.

Games differ in their figures, so all is put on one scale, on which the usual unit has a strength
of five. To win outright is worth most of an army, and so are all the points on offer together.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from statistics import fmean

from rules.classic import morale
from rules.classic.data.victory import Exit, Objective, Win
from rules.classic.exits import ways_out
from rules.classic.losses import worth_now
from rules.classic.position import ClassicPosition
from rules.classic.scenario import ClassicScenario, once_per_scenario
from rules.classic.units import figures, is_leader
from rules.classic.victory import ClassicReferee
from rules.computer.doctrine import Aim
from rules.core.hexes import Hex
from rules.core.units import Side, Status, Unit

USUAL = 5
_OUTRIGHT = 0.8
"""The share of an army that a win is worth."""
_SHAKEN = 0.3
"""Likewise for demoralising an army, where that does not itself win."""
_MOST_AIMS = 24


@once_per_scenario
def scale(scenario: ClassicScenario) -> float:
    """What one printed point of strength counts for."""
    strengths = [(x.attack + x.defense) / 2 for x in scenario.counters if x.attack or x.defense]
    return USUAL / fmean(strengths or [USUAL])


@once_per_scenario
def _army(scenario: ClassicScenario) -> float:
    return USUAL * len(scenario.counters) / len(Side)


@once_per_scenario
def _point(scenario: ClassicScenario) -> float:
    return _army(scenario) / (max(map(scenario.points_on_offer, Side)) / 2 or 1)


class Stakes:
    def __init__(self, position: ClassicPosition, side: Side) -> None:
        self._position, self._side = position, side
        self._scenario = scenario = position.scenario
        self._terms, self._point = scenario.victory, _point(scenario)
        self._win = _OUTRIGHT * _army(scenario)
        self._turns_left = position.turns_left + 1

    @cached_property
    def is_ahead(self) -> bool:
        """Whether the side would win if the game ended now."""
        referee = ClassicReferee(self._position)
        return referee.final(referee.scores()).winner is self._side

    @property
    def progress(self) -> float:
        """Toward the nearest of the side's wins by morale, by victims or by leaving the map."""
        shares = ([*self._shares(win)] for win in self._terms.wins if win.side is self._side)
        return max([fmean(parts) for parts in shares if parts], default=0)

    def _shares(self, win: Win) -> Iterator[float]:
        position, enemy = self._position, self._side.enemy
        armies = [x for x in self._scenario.morale if x.side is enemy]
        if win.enemy_demoralised and armies:
            yield max(min(morale.losses(position, x) / x.losses, 1) for x in armies)
        if victims := position.units(self._scenario.roll_call(enemy, win.destroys)):
            yield fmean([unit.status is Status.ELIMINATED for unit in victims])
        if win.exits:
            wanted, runners = self._still_to_leave(self._side), position.units(self.runners)
            nearness = [1 - self._turns_to_leave(x) / self._turns_left for x in runners]
            on_the_way = sum(sorted(nearness, reverse=True)[:wanted])
            yield max(1 - (wanted - on_the_way) / win.exits, 0)

    # Units

    def worth(self, unit: Unit) -> float:
        """For the fighting that it can still do, and for what its loss would bring the enemy."""
        scenario = self._scenario
        if unit.status.is_in_pool:
            unit = Unit(unit.counter, Status.WAITING)
        tolls = sum([x * worth_now(scenario, unit, per) for per, x in self._tolls[unit.id].items()])
        return self.strength(unit) + tolls + self._way_out(unit) / 2

    def strength(self, unit: Unit) -> float:
        scenario = self._scenario
        if is_leader(scenario, unit) or not scenario.combat:
            return USUAL
        attack, defense, _ = figures(scenario, unit)
        return max((attack + defense) / 2 * scale(scenario), 1)

    @cached_property
    def _tolls(self) -> dict[str, dict[str, float]]:
        """By unit id, what the enemy gains for each of the measures in which losses are counted."""
        tolls: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for units, per, gain in self._gains():
            for unit_id in units:
                tolls[unit_id][per] += gain
        return tolls

    def _gains(self) -> Iterator[tuple[tuple[str, ...], str, float]]:
        position, roll_call, wins = self._position, self._scenario.roll_call, self._terms.wins
        for toll in self._terms.losses:
            for side in toll.scorers:
                yield roll_call(side.enemy, toll.units), toll.per, toll.points * self._point
        for win in wins:
            if victims := roll_call(win.side.enemy, win.destroys):
                yield victims, "unit", self._win / len(victims)
        for army in self._scenario.morale:
            if army not in morale.broken(position, army.side) and morale.can_break(position, army):
                is_fatal = any(x.enemy_demoralised for x in wins if x.side is not army.side)
                stake = self._win * (1 if is_fatal else _SHAKEN) + army.points * self._point
                # Each loss matters more as the limit comes near.
                left = max(army.losses - morale.losses(position, army) / 2, 1)
                yield roll_call(army.side, army.units), army.per, stake / left

    # Places

    @cached_property
    def aims(self) -> list[Aim]:
        """Of very many, those that are worth most for their distance."""
        worths, manned = defaultdict[Hex, float](float), set[Hex]()
        for hexes, worth, is_manned in self._places():
            for hex in hexes:
                worths[hex] += worth / len(hexes)
            manned |= hexes if is_manned else set()
        aims = [Aim(hex, worths[hex], hex in manned) for hex in sorted(worths)]
        if aims[_MOST_AIMS:]:
            aims.sort(key=self._appeal, reverse=True)
        return aims[:_MOST_AIMS]

    def _appeal(self, aim: Aim) -> float:
        position = self._position
        is_held = position.state.control.get(aim.hex) is self._side
        comers = position.occupied(self._side.enemy if is_held else self._side)
        return aim.worth / (1 + min(map(aim.hex.distance, comers), default=0))

    def _places(self) -> Iterator[tuple[frozenset[Hex], float, bool]]:
        """A place is worth both what it gives one side and what it denies the other."""
        for _, hexes, keys in self._scenario.prizes:
            turns = (
                self._turns_left / 2 + 1 if isinstance(keys, Objective) and keys.each_turn else 1
            )
            worth = keys.points * turns * len(keys.scorers) * self._point
            yield hexes, worth, keys.occupied and self._side in keys.scorers
        for win in self._terms.wins:
            for place in win.holds:
                worth = 2 * self._win / ((win.at_least or len(win.holds)) + len(win.holds))
                yield self._scenario.hexes((place,)), worth, win.occupied and win.side is self._side

    # Exits

    @cached_property
    def runners(self) -> dict[str, frozenset[Hex]]:
        """The units that are to leave the map, each with its ways out."""
        position, side = self._position, self._side
        waiting = (x for x in position.forces(side) if x.is_due(position.state.turn))
        able = [x for x in (*position.on_map(side), *waiting) if self._way_out(x)]
        able.sort(key=self._turns_to_leave)
        if not any(x.points for x in self._terms.exits if x.side is side):
            # A few more than are needed, since some will not get through.
            able = able[: self._still_to_leave(side) * 3 // 2 + 1]
        return {x.id: frozenset(ways_out(self._scenario, x)) for x in able if self._should_go(x)}

    @cached_property
    def enemy_exits(self) -> tuple[Hex, ...]:
        exits = (x for x in self._terms.exits if x.side is not self._side)
        wanted = (x for x in exits if x.points or self._still_to_leave(x.side))
        return (*sorted({hex for x in wanted for hex in self._scenario.hexes(x.places)}),)

    def _should_go(self, unit: Unit) -> bool:
        """At once if it is worth more off the map than on it, and else while there is just time."""
        turns, gain = self._turns_to_leave(unit), self._way_out(unit)
        guarded = sum(x.worth for x in self.aims if self._position.stack(x.hex) == (unit,))
        if turns > self._turns_left or guarded > gain:
            return False
        return self._is_a_flight or self._turns_left <= 2 * turns + 1

    @cached_property
    def _is_a_flight(self) -> bool:
        """Whether leaving the map is the side's chief business."""
        side, terms = self._side, self._terms
        wins = (x for x in terms.wins if x.side is side and x.exits)
        if any(not (x.holds or x.destroys or x.enemy_demoralised) for x in wins):
            return True
        units = self._position.forces(side)
        points = sum(self._points_for(Unit(x.counter, Status.WAITING)) for x in units)
        return 2 * points >= self._scenario.points_on_offer(side) > 0

    def _turns_to_leave(self, unit: Unit) -> float:
        scenario = self._scenario
        pace = figures(scenario, unit).movement
        gap = min(map(unit.hex.distance, ways_out(scenario, unit))) if unit.location else 0
        return (gap + 1) / pace if pace else self._turns_left + 1

    def _way_out(self, unit: Unit) -> float:
        """What its side gains if it leaves the map."""
        if not self._exits_for(unit):
            return 0
        wanted = self._still_to_leave(unit.side)
        return self._points_for(unit) * self._point + (self._win / (wanted + 1) if wanted else 0)

    def _points_for(self, unit: Unit) -> int:
        scores = (x.points * worth_now(self._scenario, unit, x.per) for x in self._exits_for(unit))
        return max(scores, default=0)

    def _exits_for(self, unit: Unit) -> list[Exit]:
        picks = self._scenario.picks
        return [x for x in self._terms.exits if x.side is unit.side and picks(x.units)(unit)]

    def _still_to_leave(self, side: Side) -> int:
        position = self._position
        gone = sum(unit.side is side for unit in position.units(position.ledger.exited))
        return max([0, *(x.exits - gone for x in self._terms.wins if x.side is side and x.exits)])
