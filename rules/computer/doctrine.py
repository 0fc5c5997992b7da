"""What a game tells the computer player: its goals, and its estimates of units and battles.

A doctrine states no rule. The player asks the mechanics about those, and whatever it decides goes
through the engine's checks. Every value is in strength points, so that a city can be weighed
against the losses of taking it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple

from rules.computer.habits import NO_HABITS, Habits, Weights
from rules.computer.umpire import Umpire
from rules.core.assessment import Assessment
from rules.core.game import Game
from rules.core.hexes import Hex
from rules.core.orders import Attack, Order
from rules.core.standing import StandingOrders
from rules.core.units import Side, Unit, ids
from rules.mechanics.policies import P, Ruled

Sortie = tuple[Unit, Hex]
"""An attacker, and the hex from which it would attack."""


class Aim(NamedTuple):
    """A hex to take or to keep. One that must be `manned` is worth nothing while it is empty.

    `lure` scales how strongly it draws units from afar, while it is still to be taken. `alarm`
    scales the attack that its garrison must reckon with.
    """

    hex: Hex
    worth: float
    manned: bool = False
    lure: float = 1
    alarm: float = 1


class Rating(NamedTuple):
    """What a unit of either side counts for."""

    attack: float
    """What it will be able to attack with when its turn comes."""
    worth: float
    pace: int
    """Its movement points in a turn. A unit of the player's own that has none is left in place."""
    effort: float = 0
    """The share of its worth that it gives up by attacking in this step."""


class Forecast(NamedTuple):
    """The losses to expect of an attack, and the chance that it empties the hex."""

    inflicted: float
    suffered: float
    cleared: float


class Posture(NamedTuple):
    """How a side weighs its choices at present. Most are shares of a unit's worth."""

    drive: float = 0.4
    """What a full move toward its mission is worth."""
    ambition: float = 1.0
    """How strongly the aims that are still to be taken draw units, beside those that are held."""
    screen: float = 1.0
    """Likewise for the enemy's stacks, which must be faced if there is to be a line."""
    horizon: float = 100
    """The turns that the longest journey takes, which are few for a side with trains to spare."""
    caution: float = 0.4
    """The share that it fears of what the enemy could destroy next turn."""
    thrift: float = 1.0
    """What its own loss of a point weighs against the enemy's."""
    wariness: float = 0
    """How far an attack must also repay the danger in which its moves would leave the line."""
    ground: float = 0.1
    """The worth of a hex that lies safe behind its line."""
    breach: float = 0
    """What a hole in the enemy's line is worth to each unit whose mission leads through it."""
    pocket: float = 0.4
    """What being cut off costs a unit, of either side."""
    hunger: float = 0.25
    """What standing out of supply costs."""
    lifeline: tuple[Hex, ...] = ()
    """The railway on which the side depends, if it is cut by any enemy unit beside it."""
    lifeline_cost: float = 0
    """What it costs that the enemy can get at one hex of that."""


class Doctrine(ABC, Generic[P]):
    """One side's view of one position."""

    usual_stack: ClassVar[int] = 2
    reluctance: ClassVar[float] = 1
    """Scales what an attack must repay. It is low where each only wears the enemy down a little."""
    poor_odds: ClassVar[float] = 1.2
    """Below these, an attack is not even considered."""
    throws: ClassVar[int] = 6
    """The equally likely throws into which the chances of an attack are divided."""
    lifeline_name: ClassVar[str] = "the supply railway"
    starvation: ClassVar[float] = 0
    """The share of its worth that a unit can expect to lose by ending its turn isolated."""
    budget: ClassVar[int] = 6_500
    """The work that the expert may spend on a whole movement phase, as its `Meter` counts."""

    def __init__(self, position: P, side: Side) -> None:
        self.position = position
        self.side = side
        self.step = next(iter(position.state.agenda), None)

    @cached_property
    def umpire(self) -> Umpire:
        return Umpire(self.position, self.side)

    # Goals

    @abstractmethod
    def aims(self) -> Iterable[Aim]: ...

    @abstractmethod
    def posture(self) -> Posture: ...

    @abstractmethod
    def landmarks(self) -> Mapping[str, bool | None]:
        """The events to compare with history, and whether each is so, if that is clear."""

    def destination(self, unit: Unit) -> Set[Hex]:
        """The hexes for one of which a unit is to make, in place of any other task."""
        return frozenset()

    # Estimates

    @abstractmethod
    def rating(self, unit: Unit) -> Rating: ...

    @abstractmethod
    def defense(self, unit: Unit, hex: Hex) -> float:
        """What a unit would defend a hex with, cover included."""

    @abstractmethod
    def ford(self, origin: Hex, hex: Hex) -> float:
        """The share of its strength that an attack keeps over a hexside, in this weather."""

    @abstractmethod
    def results(self, sorties: Sequence[Sortie], target: Hex, trapped: bool) -> tuple[str, ...]:
        """The likely result of an attack for each throw; none if it is too weak."""

    @abstractmethod
    def forecast(
        self, results: tuple[str, ...], attackers: Sequence[Unit], target: Hex, trapped: bool
    ) -> Forecast:
        """What such results come to, whether they are a guess or the engine's assessment."""

    @abstractmethod
    def peril(self, attack: float, defense: float) -> tuple[float, float]:
        """The share of a stack that such an attack destroys, and the chance that it is ousted."""

    def exposed(self, sorties: Sequence[Sortie], target: Hex) -> list[Unit]:
        """The attackers who share the result."""
        return [unit for unit, _ in sorties]

    def station(self, unit: Unit, hex: Hex) -> float:
        """What a unit that has no part in an attack gains, or loses, by ending its move there."""
        return 0

    # Orders that are the game's own

    def decide(self) -> Order | None:
        """The next order, if it is to come before the player's own."""
        return None

    def follow_up(self, idle: Sequence[Unit]) -> Order | None:
        """The next order once the units have moved. The `idle` neither move nor attack."""
        return None

    def prelude(self, attack: Attack) -> Order | None:
        """What to order just before an attack."""
        return None

    def preference(self, order: Order) -> float:
        """What one way of arriving or travelling is worth beyond the hex that it leads to."""
        return 0

    def standing_orders(self) -> StandingOrders:
        return StandingOrders()

    # Reasons, which are asked for only as advice

    def reason(self, order: Order) -> str | None:
        """Why it gives an order that is the game's own, or ends such a step, in one sentence."""
        return None

    def station_purpose(self, unit: Unit, hex: Hex) -> str:
        """What a better `station` is for, as the end of a sentence."""
        return "where it is better placed"

    # For the expert

    def habits(self) -> Habits:
        """How the expert departs from the posture, as self-play has tuned it."""
        return NO_HABITS

    def weights(self) -> Weights | None:
        """For judging the sides' chances, if they have been fitted to this game."""
        return None

    def pickets(self) -> Iterable[Hex]:
        """The hexes in which any unit at all, by standing there, keeps the enemy from its rear."""
        return ()

    def strength(self, unit: Unit) -> float:
        """What a unit counts for in the field, whatever its loss would mean for victory."""
        return self.rating(unit).worth

    def progress(self) -> float:
        """How near the side is to an outright win that needs no places, from 0 to 1."""
        return 0

    def jeopardy(self) -> float:
        """The chance that the side loses by a wager that it has made, whatever the armies do."""
        return 0


def doctrine_of(game: Game, side: Side) -> Doctrine[Any]:
    doctrine = game.ruleset.doctrine(game.position, side)
    if not isinstance(doctrine, Doctrine):
        raise TypeError(f"{game.ruleset.id} gives the computer no doctrine")
    return doctrine


class Garrisons:
    """The side's stacks that stand on its aims, which are the doctrine's unless they are given."""

    def __init__(self, doctrine: Doctrine[Any], aims: Iterable[Aim] | None = None) -> None:
        aims = doctrine.aims() if aims is None else aims
        stacks = ((doctrine.position.stack(aim.hex), aim.worth) for aim in aims)
        self._held = [
            (set(ids(x)), worth) for x, worth in stacks if x and x[0].side is doctrine.side
        ]

    def forsaken(self, lost: Iterable[Unit]) -> float:
        """The worth of the aims that would be left empty, if the side lost these units."""
        gone = {unit.id for unit in lost}
        return sum([worth for garrison, worth in self._held if garrison <= gone])


def results_in(assessment: Assessment | None, throws: int) -> tuple[str, ...]:
    """The engine's chances for an attack, as a result for each throw."""
    chances = assessment.chances if assessment else ()
    return tuple(x.result for x in chances for _ in range(round(x.probability * throws)))


def patience(position: Ruled) -> float:
    """How much it matters to have an army left: 1 for most of a game, and little at its end."""
    return min(0.25 + 0.3 * position.turns_left, 1)


def rising(ratio: float, midpoint: float) -> float:
    """A smooth stand-in for a combat table: a chance that is even at the `midpoint` odds.

    >>> rising(3, 3), rising(6, 3)
    (0.5, 0.8)
    """
    return ratio * ratio / (ratio * ratio + midpoint * midpoint)
