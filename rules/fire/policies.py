"""Sections 3 and 4, and rules 6.3, 6.4 and 8.2, as choices among the mechanics."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.core.hexes import Hex
from rules.core.position import once_per_army
from rules.core.prose import counted
from rules.core.refusal import Refusal
from rules.core.ruleset import Fault
from rules.core.units import Side, Unit
from rules.fire.position import FirePolicies, FirePosition
from rules.fire.rulebook import Rule
from rules.fire.scenario import FireScenario
from rules.fire.units import Mark
from rules.mechanics import policies, supply
from rules.mechanics.costs import terrain_costs
from rules.mechanics.policies import Ban, Closure, SupplyLine, Turns, Victory, ban_on, nobody
from rules.mechanics.stacking import alone, stacking_faults


def fire_policies(
    scenario: FireScenario, turns: Turns, victory: Victory, held: Ban
) -> FirePolicies:
    terrain = {kind: x.cost for kind, x in scenario.terrain.items()}
    costs = terrain_costs(scenario, terrain, scenario.crossings, road=scenario.road_cost)
    return FirePolicies(
        turns=turns,
        zones=policies.Zones(
            rule=Rule.ZONES, infiltrators=nobody, interlock=True, cancelled_by_friends=False
        ),
        stacking=_stacking(scenario),
        movement=policies.Movement(
            rule=Rule.MOVING,
            cost_rule=Rule.ALLOWANCE,
            allowance=allowance,
            costs=lambda _position, _units: costs,
            bans=(
                ban_on(Mark.ATTACKED, Rule.MOVING, "has attacked, and cannot move until next turn"),
                held,
            ),
            closures=(
                Closure(lambda position, unit: closed_hexes(position, unit.side, ()), why_closed),
            ),
            claims_path=frozenset(),
        ),
        arrivals=policies.Arrivals(rule=Rule.REINFORCEMENTS, calendar_rule=Rule.REINFORCEMENTS),
        supply=policies.SupplyRules(
            rule=Rule.CUT_OFF,
            effects_rule=Rule.CUT_OFF,
            sources=lambda _, side: scenario.homes[side],
            lines=_lines,
        ),
        combat=policies.Combat(
            rule=Rule.ATTACKING,
            bans=(ban_on(Mark.ATTACKED, Rule.ATTACKING, "has already attacked this turn"), held),
            advance=lambda position, unit: _slowed(position, scenario.advance[unit.counter.kind]),
            advances_anywhere=True,
        ),
        victory=victory,
        why_held=held,
    )


def faults(position: FirePosition) -> Iterator[Fault]:
    return stacking_faults(position, _stacking(position.scenario))


def _stacking(scenario: FireScenario) -> policies.Stacking:
    too_large = alone(lambda unit: unit.counter.size in scenario.armies[unit.side].stacking.alone)
    return policies.Stacking(
        rule=Rule.STACKING, limits=(too_large, partial(_by_formation, scenario))
    )


def _by_formation(scenario: FireScenario, stack: Sequence[Unit]) -> str | None:
    """Rule 3.1."""
    limits = scenario.armies[stack[0].side].stacking
    if len(stack) <= limits.mixed:
        return None
    formation, *others = {unit.counter.formation for unit in stack}
    if others or formation is None:
        return f"a hex holds only {counted(limits.mixed, 'unit')} unless all are of one formation"
    if limits.same_formation is not None and len(stack) > limits.same_formation:
        return f"a hex holds only {counted(limits.same_formation, 'unit')} of {formation}"
    return None


def _slowed(position: FirePosition, distance: int) -> int:
    """Rule 2.3: an allowance or an advance as the weather leaves it. Halves round up."""
    return (distance + 1) // 2 if position.weather.halves_movement else distance


def allowance(position: FirePosition, unit: Unit) -> int:
    return _slowed(position, unit.counter.movement)


@once_per_army
def closed_hexes(position: FirePosition, side: Side, but: tuple[str, ...]) -> frozenset[Hex]:
    """Rule 4.3: the hexes of the units that have attacked, `but` for some."""
    return frozenset(
        x.hex for x in position.on_map(side) if Mark.ATTACKED in x.marks and x.id not in but
    )


def why_closed(position: FirePosition, unit: Unit, hex: Hex) -> Refusal:
    reason = f"Units in {position.board.label(hex)} have attacked, so no others may enter that hex"
    return Refusal(Rule.CLOSED_HEXES, f"{reason} this turn")


def _lines(position: FirePosition, side: Side) -> list[SupplyLine]:
    """Rule 8.2: a trace of any length, which decides victory points. There is no other supply."""
    home = position.scenario.homes[side]
    return [SupplyLine([supply.overland(position, side, home)], None, home)]
