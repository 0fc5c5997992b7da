"""The position in Korsun 1944."""

from rules.core.play import Play
from rules.core.refusal import Refusal
from rules.core.units import Unit
from rules.fire.korsun.rulebook import OwnRule
from rules.fire.korsun.scenario import KorsunScenario, printed
from rules.fire.position import FirePosition


class KorsunPosition(FirePosition):
    scenario: KorsunScenario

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
