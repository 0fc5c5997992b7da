"""The position in Korsun 1944."""

from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.position import once_per_position
from rules.core.refusal import Refusal
from rules.core.supply import OverlayRules, Supply
from rules.core.units import Side, Unit
from rules.fire.korsun.rulebook import OwnRule
from rules.fire.korsun.scenario import KorsunScenario, printed
from rules.fire.position import FirePosition
from rules.fire.rulebook import Rule
from rules.mechanics.paths import Leg, way_back


class KorsunPosition(FirePosition):
    scenario: KorsunScenario
    overlay_rules = OverlayRules(Rule.ZONES, OwnRule.CUT_OFF, OwnRule.CUT_OFF)

    def supplied_area(self, side: Side) -> frozenset[Hex]:
        return _connected(self, side)

    def supply(self, unit: Unit) -> Supply:
        """Rule 8.2: the game has no supply but this trace, which decides victory points."""
        return Supply.SUPPLIED if unit.hex in _connected(self, unit.side) else Supply.ISOLATED

    def supply_line(self, unit: Unit) -> tuple[Hex, ...]:
        if unit.hex in self.scenario.homes[unit.side]:
            return (unit.hex,)
        free = _free_paths(self, unit.side)
        starts = [(free.steps[x], x) for x in self.board.neighbours[unit.hex] if x in free.steps]
        return (unit.hex, *way_back(min(starts)[1], free)) if starts else ()

    @property
    def quiet_fronts(self) -> dict[str, int]:
        """The fronts that have not yet opened, each with the turn on which it does."""
        return {x: turn for x, turn in self.scenario.fronts.items() if turn > self.state.turn}

    def why_held(self, unit: Unit) -> Refusal | None:
        """Rule 2.4."""
        front = printed(unit).front
        if front is None or self.scenario.fronts[front] <= self.state.turn:
            return None
        return Refusal(
            OwnRule.LATE_FRONT,
            f"{unit.name} is on the {front} front, "
            f"which may not move or fire until turn {self.scenario.fronts[front]}",
        )


KorsunPlay = Play[KorsunPosition]


@once_per_position
def _free_paths(position: KorsunPosition, side: Side) -> Leg:
    barred = position.occupied(side.enemy) | position.zone_of_control(side.enemy)
    return Leg.spreading(position.board.neighbours, position.scenario.homes[side], barred)


@once_per_position
def _connected(position: KorsunPosition, side: Side) -> frozenset[Hex]:
    """The side's edge hexes, and all beside a free path: a unit's own hex is no part of one."""
    beside_a_path = position.board.beside(_free_paths(position, side).steps)
    return (position.scenario.homes[side] | beside_a_path) - position.occupied(side.enemy)
