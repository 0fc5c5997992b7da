"""Section 9: the Soviet phase of replacements, reinforcements and rail. The Axis has none."""

from dataclasses import dataclass, replace

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.refusal import Refusal
from rules.core.supply import Supply
from rules.core.units import Side, Status, Unit
from rules.dispersal.arrivals import Entry, beside_supplied
from rules.dispersal.marks import is_armor
from rules.dispersal.moscow.position import TANKS, MoscowPlay, MoscowPosition
from rules.dispersal.rail import Journeys, closed_to_trains, journeys, why_not_ride
from rules.dispersal.strategic.arrivals import PooledArrivalsAndRail
from rules.dispersal.strategic.pools import set_points
from rules.dispersal.strategic.rulebook import StrategicRule
from rules.dispersal.strategic.supply import status_from_edges


@dataclass(frozen=True)
class SovietArrivals(PooledArrivalsAndRail[MoscowPosition]):
    def on_arrival(self, replacement: Unit) -> Unit:
        return replacement if is_armor(replacement) else super().on_arrival(replacement)

    def replacement_entry(self, position: MoscowPosition, unit: Unit, target: Hex | None) -> Entry:
        """Rules 9.5 and 9.6."""
        edges, towns = position.scenario.replacements.edges, position.towns(self.side)
        hexes = frozenset(
            hex
            for hex in towns.difference(self.entries)
            if hex == position.capital
            or status_from_edges(position, self.side, hex, edges) is Supply.SUPPLIED
        )
        return Entry(
            hexes,
            StrategicRule.REPLACEMENT_ENTRY,
            "one replacement a turn enters in each Soviet city or town that is supplied from the "
            f"east edge, and in {position.scenario.capital} even if it is surrounded",
        )

    def reinforcement_entry(self, position: MoscowPosition, unit: Unit) -> Entry:
        hexes, rule, explanation = beside_supplied(position, unit)
        held = position.towns(self.side)
        towns = {x for x in held if position.ground_status(self.side, x) is Supply.SUPPLIED}
        return Entry(hexes | towns, rule, f"{explanation}, or in a supplied Soviet city or town")

    def release_siberians(self, play: MoscowPlay) -> None:
        waiting = (unit for unit in play.position.siberians if unit.status is Status.WAITING)
        play.update(replace(unit, due=play.state.turn) for unit in waiting)

    def why_not_entrain(self, position: MoscowPosition, unit: Unit) -> Refusal | None:
        return why_not_ride(unit)

    def journeys(self, position: MoscowPosition, unit: Unit) -> Journeys:
        return _journeys(position, unit.hex)

    def close(self, play: MoscowPlay) -> None:
        """Rule 9.4: a turn's tank replacement cannot be saved up."""
        set_points(play, {TANKS: 0})
        super().close(play)


@once_per_position
def _journeys(position: MoscowPosition, start: Hex) -> Journeys:
    """Rule 9.7: the railways around the capital are so dense that trains go anywhere."""
    blockers = position.in_good_order(Side.AXIS, position.scenario.rail_blockers)
    return journeys(position.board.neighbours, [start], closed_to_trains(position, blockers))
