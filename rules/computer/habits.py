"""The figures that a doctrine keeps for the expert, which come of self-play."""

from collections.abc import Mapping
from typing import NamedTuple

Weights = Mapping[str, tuple[float, float]]
"""By the name of a feature, what it adds to the log odds of the first side, and of the second."""


class Habits(NamedTuple):
    """Each is a number of notches up or down. With all at 0 the expert keeps to the posture.

    The first ten move the figure of that name in the `Posture`.
    """

    drive: float = 0
    ambition: float = 0
    screen: float = 0
    caution: float = 0
    thrift: float = 0
    ground: float = 0
    pocket: float = 0
    hunger: float = 0
    wariness: float = 0
    breach: float = 0
    appetite: float = 0
    """The worth of the enemy's losses in an attack."""
    choosiness: float = 0
    """The odds below which an attack is not considered."""
    reserve: float = 0
    """What a unit gives up by attacking before it has moved."""
    dread: float = 0
    """How hard the enemy is expected to strike."""
    opportunism: float = 0
    """How much more an aim draws units for being weakly held."""
    stakes: float = 0
    """The worth of the aims."""
    urgency: float = 0
    """How much more they are worth in the last turns."""
    glacis: float = 0
    """The worth of the hexes round an aim that is fought for. At 0 and below they have none."""
    spoiling: float = 0
    """How much more an enemy is worth striking for standing ready to storm an aim."""
    garrison: float = 0
    """Above 0, good defenders are called from afar to the aims that are in danger."""
    vigilance: float = 0
    """How hard the enemy is expected to strike at an aim, for which he will take long odds."""
    guard: float = 0
    """The worth of clearing its own supply line, and of hunting those who come near it."""
    watch: float = 0
    """Above 0, sentries stand at the doctrine's pickets, and slow units destroy outposts."""
    muster: float = 0
    """Above 0, the best attackers gather beside the objective that is most weakly held."""
    menace: float = 0
    """The cheap units that are sent to cut the enemy's."""
    polish: float = 0
    """Above 0, each unit of the line chooses its hex twice."""

    def shifted(self, **notches: float) -> "Habits":
        """With some of them moved further.

        >>> Habits(drive=1).shifted(drive=0.5).drive
        1.5
        """
        return self._replace(**{name: getattr(self, name) + x for name, x in notches.items()})


NO_HABITS = Habits()
