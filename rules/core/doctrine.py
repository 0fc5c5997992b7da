"""What the computer player is told about a game: its goals, and rules of thumb for its rules.

A doctrine only estimates. Whatever the player decides still goes through the engine's checks.
Every value is in strength points, so that a city can be weighed against the losses of taking it.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from enum import Flag, auto
from functools import cached_property
from typing import ClassVar, Generic, NamedTuple

from rules.core.hexes import Hex
from rules.core.orders import Attack, Move, Order
from rules.core.position import P
from rules.core.standing import StandingOrders
from rules.core.units import Side, Unit, ids

Path = tuple[Hex, ...]
Sortie = tuple[Unit, Hex]
"""An attacker, and the hex from which it would attack."""


class Work(Flag):
    """What a step is for. One that is for none of these asks a single question."""

    NONE = 0
    ARRIVE = auto()
    RAIL = auto()
    MOVE = auto()
    ATTACK = auto()


class Aim(NamedTuple):
    """A hex to take or to keep. One that must be `manned` is worth nothing while it is empty.

    `lure` scales how strongly it draws units from afar, while it is still to be taken.
    """

    hex: Hex
    worth: float
    manned: bool = False
    lure: float = 1


class Forecast(NamedTuple):
    """The losses to expect of an attack, and the chance that it empties the hex."""

    inflicted: float
    suffered: float
    cleared: float


class Temper(NamedTuple):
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
    ground: float = 0.1
    """The worth of a hex that lies safe behind its line."""
    breach: float = 0
    """What a hole in the enemy's line is worth to each unit whose mission leads through it."""
    pocket: float = 0.4
    """What being cut off costs a unit, of either side."""
    hunger: float = 0.25
    """What standing out of supply costs."""
    lifeline: float = 0
    """What it costs that the enemy can get at one hex of the side's lifeline."""


class Doctrine(ABC, Generic[P]):
    """One side's view of one position."""

    zone_toll: ClassVar[int | None] = None
    """The points that it costs to leave a zone of control, where zones do not halt a unit."""
    friends_open_zones: ClassVar[bool] = True
    """Whether a line of supply may pass an enemy zone where a friendly unit stands."""
    stack_size: ClassVar[int] = 2
    reluctance: ClassVar[float] = 1
    """Scales what an attack must repay. It is low where each only wears the enemy down a little."""

    def __init__(self, position: P, side: Side) -> None:
        self.position = position
        self.side = side

    # Goals

    @abstractmethod
    def aims(self) -> Iterable[Aim]: ...

    @abstractmethod
    def temper(self) -> Temper: ...

    @abstractmethod
    def landmarks(self) -> Mapping[str, bool | None]:
        """The events to compare with history, and whether each is so, if that is clear."""

    def score(self) -> int | None:
        """The side's victory points, in a game that counts them."""
        return None

    def faces_defeat(self) -> bool:
        """Whether the enemy will win at his next victory check, if the position stays as it is."""
        return False

    def patience(self) -> float:
        """How much it matters to have an army left: 1 for most of a game, and little at its end."""
        return min(0.25 + 0.3 * (self.position.last_turn - self.position.state.turn), 1)

    def forsaken(self, lost: Iterable[Unit]) -> float:
        """The worth of the aims that would be left empty, if the side lost these units."""
        gone = {unit.id for unit in lost}
        return sum([worth for garrison, worth in self._garrisons if garrison <= gone])

    @cached_property
    def _garrisons(self) -> list[tuple[set[str], float]]:
        stacks = ((self.position.stack(aim.hex), aim.worth) for aim in self.aims())
        return [(set(ids(x)), worth) for x, worth in stacks if x and x[0].side is self.side]

    # Units

    def attack(self, unit: Unit) -> float:
        """What a unit of either side will be able to attack with when its turn comes."""
        return unit.counter.attack

    @abstractmethod
    def defense(self, unit: Unit, hex: Hex) -> float:
        """What a unit would defend a hex with, cover included."""

    def worth(self, unit: Unit) -> float:
        return (unit.counter.attack + unit.counter.defense) / 2

    @abstractmethod
    def pace(self, unit: Unit) -> int:
        """How far a unit of either side can go in a turn, in the points of `step_cost`."""

    @abstractmethod
    def has_zone(self, unit: Unit) -> bool: ...

    @abstractmethod
    def fits(self, stack: Sequence[Unit]) -> bool: ...

    # Ground

    @abstractmethod
    def season(self) -> Hashable:
        """Equal in all of a scenario's positions that have the same `step_cost` and `ford`."""

    @abstractmethod
    def step_cost(self, origin: Hex, hex: Hex) -> int: ...

    @abstractmethod
    def ford(self, origin: Hex, hex: Hex) -> float:
        """The share of its strength that an attack keeps over this hexside."""

    @abstractmethod
    def sources(self, side: Side) -> Set[Hex]:
        """Where a side's lines of supply begin."""

    def is_fed(self, hex: Hex) -> bool:
        return True

    def lifeline(self) -> Iterable[Hex]:
        """The railway on which the side depends, if it is cut by any enemy unit beside it."""
        return ()

    def depots(self) -> Set[Hex]:
        """The enemy's hexes that would carry this side's supply, once a unit had passed."""
        return frozenset()

    # The current step

    @abstractmethod
    def work(self) -> Work: ...

    def is_under_way(self) -> bool:
        """In a step that is for both: whether units have moved up, and may be waiting to attack."""
        return False

    @abstractmethod
    def paths(self, unit: Unit) -> Mapping[Hex, Path]:
        """Where one of the side's units can go in a step that is for moving, stacking aside."""

    def march(self, unit: Unit, path: Path) -> Order:
        *_, to = labels = tuple(map(self.position.board.label, path[1:]))
        return Move(units=(unit.id,), to=to, path=labels)

    def dig_in(self, unit: Unit) -> Order | None:
        """The order for a unit that neither moves nor attacks."""
        return None

    def decide(self) -> Order | None:
        """The next order, where the step asks for something that is the game's own."""
        return None

    def follow_up(self) -> Order | None:
        """The next order that depends on where the units have gone, once they have moved."""
        return None

    def preference(self, order: Order) -> float:
        """What one way of arriving or travelling is worth beyond the hex that it leads to."""
        return 0

    def standing_orders(self) -> StandingOrders:
        return StandingOrders()

    # Combat

    @abstractmethod
    def may_attack(self, unit: Unit) -> bool:
        """Whether one of the side's units can attack in this step, or after this movement."""

    def effort(self, unit: Unit) -> float:
        """The share of its worth that a unit gives up by attacking in this step."""
        return 0

    def guards(self) -> Set[Hex]:
        """The enemy hexes that must be attacked if a unit beside them attacks at all."""
        return frozenset()

    def owed(self) -> Set[Hex]:
        """The hexes that must be attacked before the step can end."""
        return frozenset()

    def prelude(self, attack: Attack) -> Order | None:
        """What to order just before an attack."""
        return None

    @abstractmethod
    def results(self, sorties: Sequence[Sortie], target: Hex, trapped: bool) -> tuple[str, ...]:
        """The likely result of an attack for each face of the die; none if it is too weak."""

    @abstractmethod
    def forecast(
        self, results: tuple[str, ...], attackers: Sequence[Unit], target: Hex, trapped: bool
    ) -> Forecast:
        """What such results come to, whether they are a guess or the engine's assessment."""

    @abstractmethod
    def peril(self, attack: float, defense: float) -> tuple[float, float]:
        """The share of a stack that such an attack destroys, and the chance that it is ousted."""


def rising(ratio: float, midpoint: float) -> float:
    """A smooth stand-in for a combat table: a chance that is even at the `midpoint` odds.

    >>> rising(3, 3), rising(6, 3)
    (0.5, 0.8)
    """
    return ratio * ratio / (ratio * ratio + midpoint * midpoint)
