"""The data that this game adds to the strategic games'."""

from pydantic import Field

from rules.core.data import Data
from rules.core.hexes import Edge
from rules.core.scenario import Weather
from rules.dispersal.scenario import Figure, Selector
from rules.dispersal.strategic.scenario import StrategicScenario


class Replacements(Data):
    """What the Soviets receive each turn, whom it can buy, and whence their towns are supplied."""

    infantry_points: Figure
    infantry: tuple[Selector, ...]
    tank_units: Figure
    edges: tuple[Edge, ...] = Field(min_length=1)


class MoscowScenario(StrategicScenario):
    replacements: Replacements
    blitzkrieg_weather: tuple[Weather, ...]
