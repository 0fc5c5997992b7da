"""The computer's advice, as a member is shown it."""

from collections.abc import Sequence
from operator import not_

from pydantic import Field

from app.platform.wire import Answer
from app.play.captions import caption_of
from app.play.outlines import path_of, warnings_of
from app.play.schemas import AnyOrder
from app.play.sequences import MOST_ORDERS
from rules.computer.advice import Advice, advise
from rules.core.game import Game
from rules.core.orders import UnitOrder
from rules.mechanics.sequences import Trial, Tried


class Suggested(Answer):
    order: AnyOrder
    caption: str
    reason: str = Field(description="Why the computer would give it, in one sentence.")


class SuggestedInTurn(Suggested):
    path: list[str] = Field(description="Of an order that takes units across the map. Else empty.")


class SuggestedPhase(Answer):
    orders: list[SuggestedInTurn] = Field(description="For `/sequences`. None rolls a die.")
    roll: Suggested | None = Field(description="The order after them, if that rolls a die.")
    warnings: list[str]
    undoable: bool = Field(description="Whether `orders` could be taken back.")


class Suggestion(Suggested):
    revision: int = Field(description="The revision for which the order is meant.")
    phase: SuggestedPhase | None = Field(
        None, exclude_if=not_, description="With `whole_phase`. It begins with `order`."
    )


def suggestion(game: Game, seed: int, revision: int, *, whole_phase: bool) -> Suggestion:
    advice = advise(game, seed, MOST_ORDERS if whole_phase else 1)
    phase = _phase(game, advice) if whole_phase else None
    return Suggestion(**dict(suggested(advice[0])), revision=revision, phase=phase)


def suggested(advice: Advice) -> Suggested:
    game, order, reason = advice
    return Suggested(order=order, caption=caption_of(game, order), reason=reason)


def _phase(game: Game, advice: Sequence[Advice]) -> SuggestedPhase:
    """Only the last order can roll a die."""
    trial = Trial.of(game, (each.order for each in advice[:-1]))
    whole = trial.if_legal(advice[-1].order)
    trial = whole or trial
    orders = [
        SuggestedInTurn(**dict(suggested(each)), path=_path(tried))
        for each, tried in zip(advice, trial.tried, strict=False)
    ]
    return SuggestedPhase(
        orders=orders,
        roll=None if whole else suggested(advice[-1]),
        warnings=[*dict.fromkeys(warnings_of(trial))],
        undoable=trial.undoable,
    )


def _path(tried: Tried) -> list[str]:
    return (
        path_of(tried.outcome, tried.order.units[0]) if isinstance(tried.order, UnitOrder) else []
    )
