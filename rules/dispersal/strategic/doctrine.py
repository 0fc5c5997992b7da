"""When the computer player orders "No Retreat!" in the strategic games."""

from typing import ClassVar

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
        return min(
            map(position.scenario.capital_hex.distance, position.occupied(Side.AXIS)), default=far
        )

    def forbids_retreat(self) -> bool:
        """Without the order, a mere push would empty the capital."""
        return 0 < self.gap_to_the_capital() <= self.alarm_range
