"""The computer player's goals: to close the neck of the salient, or to keep it open."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from rules.computer.doctrine import Aim, Posture
from rules.computer.habits import Habits, Weights
from rules.computer.stakes import unless_stated
from rules.core.hexes import Hex
from rules.core.units import Side
from rules.fire.doctrine import FireDoctrine
from rules.fire.korsun.position import KorsunPosition
from rules.fire.korsun.ring import ring
from rules.fire.korsun.weights import WEIGHTS
from rules.fire.units import total_strength
from rules.mechanics.supply import isolated_units

_NECK = ("Ryzhanovka", "Zvenigorodka", "Shpola")
_NORTH, _SOUTH = 6, 3
"""The rows on either side of the neck within which the ring may run."""
_POST = 7
_SPACING = 2
"""The hexes from one post of the ring to the next, near enough for it to survive a push."""
_RACE = 4
"""The turns for which speed matters more than losses."""
_POCKET = 30
"""The strength that must be cut off to count as a pocket: about three divisions."""
_HABITS = {
    Side.AXIS: Habits(
        drive=-2.5,
        screen=1.3,
        caution=-0.7,
        thrift=0.7,
        wariness=1,
        appetite=2,
        dread=-0.5,
        opportunism=0.5,
        polish=1,
    ),
    Side.SOVIET: Habits(
        drive=-0.9, ambition=-2, caution=-0.3, appetite=2.3, choosiness=1.3, dread=-1.4, guard=1.2
    ),
}
_FED = Posture(hunger=0)
"""Being cut off costs nothing until the end, which `pocket` stands for."""


class KorsunDoctrine(FireDoctrine[KorsunPosition]):
    @unless_stated
    def aims(self) -> Iterator[Aim]:
        """No place scores. The Soviets want a ring, and at first the Axis can hope to stop it.

        With too little left in the salient to be worth a ring, they go after the enemy instead.
        """
        is_racing, rows = self.position.state.turn <= _RACE, [hex.r for hex in self._neck]
        if self.side is Side.AXIS:
            yield from (Aim(hex, _POST) for hex in self._neck if is_racing)
        elif self._salient >= _POCKET:
            line = ring(self.position, range(min(rows) - _NORTH, max(rows) + _SOUTH))
            worth = _POST if is_racing else _POST / 2
            held = self.position.zone_of_control(self.side)
            for hex in dict.fromkeys((*line[::_SPACING], *line[-1:])):
                yield Aim(hex, worth, manned=True, lure=1 if hex in held else 2.5)

    def posture(self) -> Posture:
        pocket = 0.4 + 0.6 / (1 + self.position.turns_left)
        if not self.position.turns_left:
            # The Axis moves last, so it has no reply to fear.
            caution = 1 if self.side is self.position.scenario.first_side else 0
            return _FED._replace(drive=0.2, caution=caution, ground=0.01, pocket=1)
        if self.side is Side.SOVIET and self.position.state.turn <= _RACE:
            return _FED._replace(
                drive=1.2, ambition=3, caution=0.3, ground=0.02, breach=0.1, pocket=pocket
            )
        if self.side is Side.SOVIET:
            return _FED._replace(drive=0.2, caution=0.5, ground=0.03, pocket=pocket)
        return _FED._replace(drive=0.4, screen=0.3, caution=0.4, ground=0.02, pocket=pocket)

    def habits(self) -> Habits:
        return _HABITS[self.side]

    def weights(self) -> Weights:
        return WEIGHTS

    def landmarks(self) -> Mapping[str, bool | None]:
        """A pocket that shrinks has been relieved only if troops still stand north of the neck."""
        trapped = total_strength(isolated_units(self.position, Side.AXIS))
        is_open = trapped < _POCKET / 2 and self._salient - trapped >= _POCKET
        return {"A pocket forms": trapped >= _POCKET or (False if is_open else None)}

    @cached_property
    def _neck(self) -> list[Hex]:
        towns = {name: hex for hex, name in self.position.board.towns.items()}
        return [towns[name] for name in _NECK if name in towns]

    @property
    def _salient(self) -> int:
        """The Axis's strength north of the neck."""
        row = min((hex.r for hex in self._neck), default=0)
        return total_strength(x for x in self.position.on_map(Side.AXIS) if x.hex.r < row)
