"""Sections 3, 4, 8 and 10, as choices among the mechanics."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace
from typing import Any

from rules.core.board import Hexside
from rules.core.hexes import Hex
from rules.core.masks import Links
from rules.core.position import once_per_turn
from rules.core.ruleset import Fault
from rules.core.steps import Agenda
from rules.core.units import Side, Unit
from rules.dispersal.marks import Mark, is_armor, why_idle
from rules.dispersal.position import DispersalPolicies, DispersalPosition, Particulars, ice
from rules.dispersal.rulebook import Rule
from rules.dispersal.scenario import DispersalScenario, Selector
from rules.eastern_front import Size
from rules.mechanics import policies
from rules.mechanics.costs import TerrainCosts, terrain_costs
from rules.mechanics.policies import SupplyLine, UnitTest, Victory, ban_on
from rules.mechanics.stacking import alone, at_most, stacking_faults
from rules.mechanics.zones import denied

_STACKING = policies.Stacking(
    rule=Rule.STACKING,
    limits=(
        at_most(2, "a hex holds at most two units"),
        alone(lambda unit: unit.counter.size is Size.FRONT),
        at_most(1, "a hex holds only one army", lambda unit: unit.counter.size is Size.ARMY),
    ),
    may_overstack=lambda unit: Mark.ARRIVED in unit.marks,
)


def dispersal_policies(
    scenario: DispersalScenario,
    own: Particulars,
    *,
    game_turn: Callable[[Any, Side], Agenda],
    victory: Victory,
    supply_lines: Callable[[Any, Side], Sequence[SupplyLine]],
    must_hold: Set[Hex],
    track: Links,
    rail_blockers: tuple[Selector, ...],
) -> DispersalPolicies:
    leaders = scenario.picked(scenario.zone_to_zone)
    blockers = in_good_order(scenario, rail_blockers)
    return DispersalPolicies(
        own=own,
        turns=policies.Turns(
            rule=Rule.CALENDAR,
            game_turn=game_turn,
            first_side=Side.AXIS,
            passing_marks=(Mark.SPENT, Mark.AIR_SUPPLIED),
        ),
        zones=policies.Zones(
            rule=Rule.ZONES,
            projected_by=in_good_order(scenario, scenario.zones_of_control),
            infiltrators=lambda unit: unit.id in leaders,
        ),
        stacking=_STACKING,
        movement=policies.Movement(
            rule=Rule.MOVING,
            cost_rule=Rule.ALLOWANCE,
            allowance=allowance,
            costs=lambda at, units: _costs(at, _common_fords(at, units)),
            road_bonus=scenario.road_bonus,
            bans=(lambda _, unit: why_idle(unit),),
            claims_path={"move", "retreat", "advance"},
            after_travel=(lambda _, unit, _path: unit.unmarked(Mark.ENTRENCHED),),
        ),
        rail=policies.Railways(
            rule=Rule.RAIL,
            track=track,
            closed=lambda position, side: denied(position, side, blockers),
            bans=(ban_on(Mark.DISPERSED, Rule.DISPERSED, "is Dispersed, and cannot move by rail"),),
            one_at_a_time=True,
        ),
        arrivals=policies.Arrivals(
            rule=Rule.REINFORCEMENTS, calendar_rule=Rule.CALENDAR, may_overstack=True
        ),
        supply=policies.SupplyRules(
            rule=Rule.SUPPLY_LINES,
            effects_rule=Rule.SUPPLY_STATUS,
            sources=own_edge,
            lines=supply_lines,
            interdicted_by=in_good_order(scenario, scenario.interdiction),
            airlifted=lambda unit: Mark.AIR_SUPPLIED in unit.marks,
            must_hold=must_hold,
        ),
        combat=policies.Combat(
            rule=Rule.ATTACKING,
            bans=(lambda _, unit: why_idle(unit),),
            advance=lambda position, unit: position.weather.armor_advance if is_armor(unit) else 1,
            zones_bar_retreat=True,
            retreat_shuns_attackers=scenario.combat.retreat_shuns_attackers,
        ),
        victory=replace(victory, sudden_rule=_VICTORY_RULES.__getitem__),
    )


_VICTORY_RULES = {Side.AXIS: Rule.AXIS_VICTORY, Side.SOVIET: Rule.SOVIET_VICTORY}


def faults(position: DispersalPosition) -> Iterator[Fault]:
    return stacking_faults(position, _STACKING)


def in_good_order(scenario: DispersalScenario, selectors: tuple[Selector, ...]) -> UnitTest:
    """Picks the UnDispersed units that one of the selectors does."""
    picked = scenario.picked(selectors)
    return lambda unit: unit.counter.id in picked and Mark.DISPERSED not in unit.marks


def own_edge(position: DispersalPosition, side: Side) -> frozenset[Hex]:
    """The side's map edges, less what it has lost of them."""
    return position.scenario.homes[side] - position.controlled(side.enemy)


def allowance(position: DispersalPosition, unit: Unit) -> int:
    """Rule 4.2: the printed movement points, or fewer where the weather says so."""
    limit = next((x for x in position.weather.movement if x.matches(unit.counter)), None)
    return min(unit.counter.movement, limit.points) if limit else unit.counter.movement


def _common_fords(position: DispersalPosition, units: Sequence[Unit]) -> frozenset[Hexside]:
    return min((position.rules.own.fords(position, x) for x in units), key=len, default=frozenset())


@once_per_turn
def _costs(position: DispersalPosition, fords: frozenset[Hexside]) -> TerrainCosts:
    """Rule 4.3."""
    scenario, board = position.scenario, position.board
    terrain = {kind: effects.cost for kind, effects in scenario.terrain.items()}
    crossings = {kind: effects.cost for kind, effects in scenario.crossings.items()}
    roads = board.by_road if position.weather.road_bonus_on == "roads" else board.by_highway
    return terrain_costs(scenario, terrain, crossings, roads=roads, dry=ice(position) | fords)
