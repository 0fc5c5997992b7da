"""The regular player's orders for the rest of a phase, each with its reason."""

from typing import NamedTuple

from rules.computer import player
from rules.computer.doctrine import doctrine_of
from rules.computer.layout import Layout
from rules.computer.outlook import BY_THE_BOOK, Outlook
from rules.computer.reasons import steps
from rules.computer.reasons.scene import Reason, Scene
from rules.computer.rehearsal import Rehearsal
from rules.computer.situation import Situation
from rules.core.game import Game, SealedError
from rules.core.orders import EndPhase, Order
from rules.core.steps import Phase


class Advice(NamedTuple):
    """`game` is the position in which the order is given."""

    game: Game
    order: Order
    reason: str


class _Briefing(Rehearsal):
    """Keeps what would explain each order, and stops at the end of the phase."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.notes: list[tuple[Game, Order, Reason | None]] = []
        phases = (x for x in game.state.agenda if isinstance(x, Phase) and x.opened)
        self._phase = next((phase.slot for phase in phases), None)

    def give(self, order: Order, reason: Reason | None = None) -> bool:
        self.notes.append((self.game, order, reason))
        before = self.game
        if not super().give(order):
            self.notes.pop()
            return False
        if isinstance(order, EndPhase):
            self.game = before
            raise SealedError
        if isinstance(step := self.game.step, Phase) and step.slot != self._phase:
            raise SealedError
        return True


def advise(
    game: Game, seed: int, most: int | None = None, outlook: Outlook = BY_THE_BOOK
) -> list[Advice]:
    """The first so many orders of `player.plan`, as far as the next die roll or the phase's end."""
    briefing = _Briefing(game)
    player.play_out(briefing, seed, outlook)
    return [
        Advice(before, order, _told(Scene(before, order, briefing.game), reason, seed))
        for before, order, reason in briefing.notes[:most]
    ]


def _told(scene: Scene, reason: Reason | None, seed: int) -> str:
    """An order that comes with no reason is the doctrine's own, or the last that was left."""
    if reason:
        return reason(scene)
    doctrine = doctrine_of(scene.before, scene.before.step.side)
    return doctrine.reason(scene.order) or steps.moving_on(Layout(Situation(doctrine, seed)), scene)
