"""The computer player's goals: to close the neck of the salient, or to keep it open."""

from collections.abc import Iterator, Mapping

from rules.core.doctrine import Aim, Temper, Work
from rules.core.units import Side
from rules.fire.doctrine import FireDoctrine
from rules.fire.korsun.position import KorsunPosition
from rules.fire.korsun.reinforcements import Reinforcements
from rules.fire.korsun.victory import cut_off, points
from rules.fire.units import total_strength

_NECK = {"Zvenigorodka": 10, "Shpola": 8, "Lysyanka": 6}
_POCKET = 30
"""The strength that must be cut off to count as a pocket: about three divisions."""


class KorsunDoctrine(FireDoctrine[KorsunPosition]):
    def aims(self) -> Iterator[Aim]:
        """No place scores, so the neck matters less as the final trace draws near."""
        for hex, name in self.position.board.towns.items():
            if name in _NECK:
                yield Aim(hex, _NECK[name] if self._turns_left > 1 else 1)

    def temper(self) -> Temper:
        pocket = 0.25 + 0.75 / (1 + self._turns_left)
        if self.side is Side.SOVIET:
            return Temper(drive=0.4, ambition=1.5, caution=0.6, ground=0.03, pocket=pocket)
        return Temper(drive=0.4, caution=0.6, ground=0.03, pocket=pocket)

    def landmarks(self) -> Mapping[str, bool]:
        trapped = total_strength(cut_off(self.position, Side.AXIS))
        return {"A pocket forms": trapped >= _POCKET}

    def score(self) -> int:
        return points(self.position, self.side)

    def work(self) -> Work:
        is_arriving = isinstance(self.position.state.agenda[0], Reinforcements)
        return Work.ARRIVE if is_arriving else super().work()

    @property
    def _turns_left(self) -> int:
        return self.position.scenario.last_turn - self.position.state.turn
