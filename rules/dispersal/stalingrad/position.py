"""The position in Stalingrad 1942, and the kinds of unit that its rules single out."""

from rules.core.play import Play
from rules.core.units import Side, Unit
from rules.dispersal.position import DispersalPolicies, Ledger
from rules.dispersal.stalingrad.scenario import StalingradScenario
from rules.eastern_front import Kind, Size
from rules.mechanics.position import GamePosition

StalingradPosition = GamePosition[StalingradScenario, DispersalPolicies, Ledger]
StalingradPlay = Play[StalingradPosition]


def is_tank_corps(unit: Unit) -> bool:
    counter = unit.counter
    return (counter.side, counter.kind, counter.size) == (Side.SOVIET, Kind.ARMOR, Size.CORPS)


def is_soviet_army(unit: Unit) -> bool:
    return unit.side is Side.SOVIET and unit.counter.size is Size.ARMY and not unit.flies
