"""What a player may have overlooked in any game, beyond the `warnings` of a step's own rules."""

from collections.abc import Iterator
from contextlib import suppress

from rules.core.game import Game, SealedError, sealed
from rules.core.orders import EndPhase, Order
from rules.core.play import Play
from rules.core.steps import Phase
from rules.core.supply import Supply
from rules.core.units import Side, Unit
from rules.mechanics.policies import Ruled
from rules.mechanics.wording import abridged

_BEST_FIRST = (Supply.SUPPLIED, Supply.UNSUPPLIED, Supply.ISOLATED)
_WANTS = {Supply.ISOLATED: "isolated", Supply.UNSUPPLIED: "out of supply"}


def cautions(game: Game, order: Order) -> list[str]:
    """For a legal order of the side on turn."""
    step, before = game.step, game.position
    if isinstance(order, EndPhase) and isinstance(step, Phase):
        return list(step.left_undone(before))
    play = Play(before, sealed, sealed)
    with suppress(SealedError):
        step.apply(play, order)
        return list(supply_lost(before, play.position, step.side))
    return []


def supply_lost(before: Ruled, after: Ruled, side: Side) -> Iterator[str]:
    """Names the units of a side whose supply is the worse for its moves."""
    former = before.state.units
    if all(unit.location == former[unit.id].location for unit in after.on_map(side)):
        return

    def is_worse(unit: Unit) -> bool:
        was = before.supply(former[unit.id]) if former[unit.id].location else Supply.SUPPLIED
        return _BEST_FIRST.index(after.supply(unit)) > _BEST_FIRST.index(was)

    losers, rule = [*filter(is_worse, after.on_map(side))], after.rules.supply.effects_rule
    for status, want in _WANTS.items():
        if names := [unit.name for unit in losers if after.supply(unit) is status]:
            yield f"This would leave {abridged(names)} {want} (rule {rule})."
