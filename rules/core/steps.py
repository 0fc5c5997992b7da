"""A turn is a list of steps. Each says who acts, and which orders it takes.

A step is a frozen value in the state's agenda, and its fields are its memory. Its `id` and the
names of its fields are stored with every game, so they are part of the storage format.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Generic, NamedTuple

from pydantic import AfterValidator, ValidationInfo

from rules.core.assessment import Assessment
from rules.core.events import PhaseBegan
from rules.core.hexes import Hex
from rules.core.orders import EndPhase, Order
from rules.core.play import Play
from rules.core.position import P
from rules.core.refusal import CoreRule, Refusal
from rules.core.scenario import Scenario
from rules.core.units import Side, Unit


def _scenario(info: ValidationInfo) -> Scenario:
    if not isinstance(info.context, Scenario):
        raise TypeError("a step is loaded with its scenario as the context")
    return info.context


def _known_unit(unit_id: str, info: ValidationInfo) -> str:
    return _scenario(info).counter(unit_id).id


def _known_hex(hex: Hex, info: ValidationInfo) -> Hex:
    if hex not in _scenario(info).board.hexes:
        raise ValueError(f"{hex} is not on the map")
    return hex


UnitId = Annotated[str, AfterValidator(_known_unit)]
MapHex = Annotated[Hex, AfterValidator(_known_hex)]


class Offer(NamedTuple):
    """A legal order, with the words for its button."""

    order: Order
    caption: str


@dataclass(frozen=True)
class Step(ABC, Generic[P]):
    """Offers and `apply` must agree, so a step builds both on the same rule functions."""

    id: ClassVar[str]
    title: ClassVar[str]
    rule: ClassVar[str] = CoreRule.SEQUENCE

    side: Side

    @abstractmethod
    def proceed(self, play: Play[P]) -> None:
        """Do whatever needs no order. Called each time that the step is at the top.

        The game waits for an order if this leaves the agenda as it found it.
        """

    def prompt(self, position: P) -> str:
        """What the acting player should do next."""
        return self.title

    def focus(self, position: P) -> Hex | None:
        """The hex that the decision is about, if there is one."""
        return None

    def offers(self, position: P) -> Iterable[Offer]:
        """The orders that need no unit chosen."""
        return ()

    def offers_for(self, position: P, unit: Unit) -> Iterable[Offer]:
        """The orders for one unit of either side. Lazy, since often only the first is wanted."""
        return ()

    def targets(self, position: P) -> Mapping[Hex, Sequence[Unit]]:
        """The hexes that can be attacked, each with the units from which to pick attackers."""
        return {}

    def assess(self, position: P, order: Order) -> Assessment | None:
        """What a legal order would do."""
        return None

    def warnings(self, position: P, order: Order) -> Iterable[str]:
        """What the player might regret about a legal order."""
        return ()

    def apply(self, play: Play[P], order: Order) -> None:
        """Carry out an order, or refuse it before touching dice or standing orders."""
        raise Refusal(
            CoreRule.SEQUENCE,
            f"The order '{order.type}' cannot be given now: the game is at {self.title}",
        )


@dataclass(frozen=True)
class Phase(Step[P]):
    """A step that its player ends. It passes by itself if it opens with nothing to decide.

    Once open it waits for `end_phase`, even when nothing is left, so the last move can be undone.
    """

    opened: bool = False

    def proceed(self, play: Play[P]) -> None:
        if self.opened:
            return
        if self.has_work(play.position):
            play.log(PhaseBegan(text=self.title, rule=self.rule, side=self.side, phase=self.id))
            play.finish(replace(self, opened=True))
        else:
            self.close(play)

    def has_work(self, position: P) -> bool:
        return any(any(self.offers_for(position, unit)) for unit in position.forces(self.side))

    def offers(self, position: P) -> Iterable[Offer]:
        return [Offer(EndPhase(), "End phase")]

    def apply(self, play: Play[P], order: Order) -> None:
        if isinstance(order, EndPhase):
            self.close(play)
        else:
            super().apply(play, order)

    def close(self, play: Play[P]) -> None:
        play.finish()
