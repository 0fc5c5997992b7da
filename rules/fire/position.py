"""The position in a game of the family, and the question that each game answers for itself."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import TypeVar

from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.position import Position, once_per_position
from rules.core.refusal import Refusal
from rules.core.units import Side, Unit
from rules.fire.scenario import FireScenario, WeatherEffects


@dataclass(frozen=True)
class Ledger:
    """Empty, because the counters themselves show all that the family has to remember."""


class FirePosition(Position):
    scenario: FireScenario

    @abstractmethod
    def why_held(self, unit: Unit) -> Refusal | None:
        """A rule of the game's own that keeps a unit from moving and from all fire this turn."""

    def zone_of_control(self, side: Side) -> frozenset[Hex]:
        return _zone_of_control(self, side)

    @property
    def weather(self) -> WeatherEffects:
        return self.scenario.weather[self.state.weather]

    def slowed(self, distance: int) -> int:
        """Rule 2.3: an allowance or an advance as the weather leaves it. Halves round up."""
        return (distance + 1) // 2 if self.weather.halves_movement else distance


F = TypeVar("F", bound=FirePosition)
FirePlay = Play[FirePosition]


@once_per_position
def _zone_of_control(position: FirePosition, side: Side) -> frozenset[Hex]:
    """Rule 3.2: every unit has one, and nothing cancels it."""
    return position.board.beside(position.occupied(side))
