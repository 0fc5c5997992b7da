"""How a level departs from a game's doctrine, while it plays the regular player's steps."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, ClassVar

from rules.computer.doctrine import Aim, Doctrine, Forecast, Posture, Rating, Sortie
from rules.core.hexes import Hex
from rules.core.units import Unit


class Outlook:
    """Takes the doctrine at its word. A subclass alters some of its answers.

    Moves, attacks, arrivals, rail, advances and retreats all follow the outlook. The orders that
    are a game's own, such as air missions, follow its doctrine alone.
    """

    foresees_defeat: ClassVar[bool] = True
    """Whether it notices that the enemy is about to win, and looks for the move to stop him."""

    def has_second_thoughts(self, doctrine: Doctrine[Any]) -> bool:
        """Whether each unit of the line chooses its hex again, once all the others have."""
        return False

    def privation(self, doctrine: Doctrine[Any], hex: Hex) -> float:
        """The share of its worth that a unit loses in a hex without supply, beyond its hunger."""
        return 0

    def appetite(self, doctrine: Doctrine[Any], hex: Hex) -> float:
        """What a point of the enemy's losses in a hex is worth."""
        return 1

    def covets(self, hex: Hex) -> bool:
        """Whether emptying an enemy's hex is worth anything in itself."""
        return True

    def posture(self, doctrine: Doctrine[Any]) -> Posture:
        return doctrine.posture()

    def aims(self, doctrine: Doctrine[Any]) -> Iterable[Aim]:
        return doctrine.aims()

    def rating(self, doctrine: Doctrine[Any], unit: Unit) -> Rating:
        return doctrine.rating(unit)

    def destination(self, doctrine: Doctrine[Any], unit: Unit) -> Set[Hex]:
        """The hexes for which one of the side's units makes, in place of any other mission."""
        return doctrine.destination(unit)

    def errands(self, doctrine: Doctrine[Any]) -> Mapping[str, Hex]:
        """By unit, destinations that are shared out over the whole side, and come before others."""
        return {}

    def held_back(self, doctrine: Doctrine[Any]) -> Set[str]:
        """The units that are to join no attack in this step."""
        return frozenset()

    def attends_to(self, doctrine: Doctrine[Any], unit: Unit) -> bool:
        """Whether it sees to a unit's chores this turn: to bring it on, or to dig it in."""
        return True

    def poor_odds(self, doctrine: Doctrine[Any]) -> float:
        """Below these, it does not even consider an attack."""
        return doctrine.poor_odds

    def expectation(self, forecast: Forecast) -> Forecast:
        """What it makes of the doctrine's forecast for an attack."""
        return forecast

    def thinks_of(self, sorties: Sequence[Sortie], origin: Hex, *, at_an_aim: bool) -> bool:
        """Whether it thinks of adding a unit in `origin` to the attackers that it has gathered."""
        return True


BY_THE_BOOK = Outlook()
