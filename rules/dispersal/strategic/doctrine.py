"""What the computer player knows of the strategic games: roads carry supply, and the capital."""

from collections.abc import Set
from typing import ClassVar

from rules.core.hexes import Hex
from rules.core.units import Side
from rules.dispersal.doctrine import DispersalDoctrine
from rules.dispersal.strategic.position import S


class StrategicDoctrine(DispersalDoctrine[S]):
    alarm_range: ClassVar[int] = 2
    """How near the Axis comes to the capital before the order is "No Retreat!"."""

    def gap_to_the_capital(self) -> int:
        """The hexes between it and the nearest Axis unit."""
        position = self.position
        far = len(position.board.hexes)
        return min(map(position.capital.distance, position.occupied(Side.AXIS)), default=far)

    def depots(self) -> Set[Hex]:
        position = self.position
        return position.controlled(self.side.enemy) & position.scenario.contested

    def forbids_retreat(self) -> bool:
        """Without the order, a mere push would empty the capital."""
        return 0 < self.gap_to_the_capital() <= self.alarm_range
