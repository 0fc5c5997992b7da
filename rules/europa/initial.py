"""What happens by itself at the start of a player turn: ownership, supply and fresh pools."""

from typing import Literal

from rules.core.events import Event
from rules.core.hexes import Hex
from rules.core.steps import Step
from rules.core.supply import Supply
from rules.core.units import Side, Unit
from rules.europa.effects import set_pools
from rules.europa.marks import BADGES, UNSUPPLIED, Mark, turns_unsupplied
from rules.europa.position import EuropaPlay, EuropaPosition, Pools
from rules.europa.rulebook import Rule
from rules.europa.special.headquarters import casualties, commanded_stacks, fall_with_their_stacks
from rules.europa.supply import connected_hexes
from rules.mechanics.effects import affect, eliminate


class SurrenderRoll(Event):
    type: Literal["surrender"] = "surrender"
    roll: int


def gained_hexes(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """Rule 1.5: empty country that only this side's zones cover, or that the enemy cannot reach."""
    scenario, enemy = position.scenario, side.enemy
    guarded = position.occupied(enemy).union(position.zone_of_control(enemy), *scenario.cities)
    open_country = scenario.contested - position.controlled(side) - guarded
    cut_off = set(connected_hexes(position, side)).difference(connected_hexes(position, enemy))
    return open_country & (position.zone_of_control(side) | cut_off)


def judged(position: EuropaPosition, unit: Unit) -> Unit:
    """Rule 8.3: the unit with the supply marks that it carries until its next initial phase."""
    clean = unit.unmarked(*UNSUPPLIED, Mark.ISOLATED)
    status = position.supply(unit)
    if status is Supply.SUPPLIED:
        return clean
    hungry = clean.marked(UNSUPPLIED[min(turns_unsupplied(unit), len(UNSUPPLIED) - 1)])
    return hungry.marked(Mark.ISOLATED) if status is Supply.ISOLATED else hungry


def refill_pools(play: EuropaPlay, side: Side) -> None:
    """Air points and rail capacity start afresh. Replacement points are saved up."""
    scenario = play.position.scenario
    turn = scenario.on_calendar(play.state.turn)
    replacements = play.position.ledger.left(side).replacements + turn.replacements.get(side, 0)
    rail = scenario.sides[side].rail_capacity
    set_pools(play, side, Pools(turn.air.get(side, 0), rail, replacements))


class OpeningAir(Step[EuropaPosition]):
    """Rule 5.7: the side that moves second must defend before it has had an initial phase."""

    id = "opening_air"
    title = "Air support in the first turn"

    def proceed(self, play: EuropaPlay) -> None:
        scenario, second = play.position.scenario, self.side.enemy
        if play.state.turn == scenario.first_turn:
            set_pools(
                play, second, Pools(air=scenario.on_calendar(play.state.turn).air.get(second, 0))
            )
        play.finish()


class SupplyCheck(Step[EuropaPosition]):
    id = "supply_check"
    title = "Supply"
    rule = Rule.SUPPLY_LINES

    def proceed(self, play: EuropaPlay) -> None:
        play.take_control(self.side, gained_hexes(play.position, self.side))
        self._judge_supply(play)
        self._starve(play)
        refill_pools(play, self.side)
        play.finish()

    def _judge_supply(self, play: EuropaPlay) -> None:
        position = play.position
        changed: dict[str, list[Unit]] = {}
        for before in position.on_map(self.side):
            unit = judged(position, before)
            if unit.marks != before.marks:
                titles = [badge.title.lower() for x, badge in BADGES.items() if x in unit.marks]
                changed.setdefault(", and ".join(titles) or "back in supply", []).append(unit)
        for condition, units in changed.items():
            affect(play, units, condition, Rule.OUT_OF_SUPPLY)

    def _starve(self, play: EuropaPlay) -> None:
        """Rule 8.4. A headquarters rolls only if it stands alone."""
        position, doomed = play.position, {UNSUPPLIED[-1], Mark.ISOLATED}
        starving = [unit for unit in position.on_map(self.side) if doomed <= unit.marks]
        for unit in starving:
            if unit in casualties(position.stack(unit.hex)):
                self._roll_for_surrender(play, unit)
        fall_with_their_stacks(play, commanded_stacks(position, starving))

    def _roll_for_surrender(self, play: EuropaPlay, unit: Unit) -> None:
        roll = play.roll()
        gives_up = roll <= play.position.scenario.supply.surrender_roll
        fate = "gives up" if gives_up else "holds out"
        text = f"{unit.name} is isolated and starving. Roll {roll}: it {fate}."
        play.report(SurrenderRoll, text, Rule.ISOLATION, [unit], unit.hex, roll=roll)
        if gives_up:
            eliminate(play, [unit], "surrendered", Rule.ISOLATION)
