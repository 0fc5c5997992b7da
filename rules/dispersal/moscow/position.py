"""The position in Moscow 1941."""

from rules.core.play import Play
from rules.dispersal.moscow.scenario import MoscowScenario
from rules.dispersal.position import DispersalPolicies
from rules.dispersal.strategic.position import StrategicLedger
from rules.mechanics.position import GamePosition

MoscowPosition = GamePosition[MoscowScenario, DispersalPolicies, StrategicLedger]
MoscowPlay = Play[MoscowPosition]
