"""The orders that led to a position, without those that were undone or taken back."""

from typing import NamedTuple

from sqlalchemy.orm import Session

from app.record import history
from app.record.match import Match
from rules.core.data import Json
from rules.core.units import Side


class Occasion(NamedTuple):
    """Who was to decide, and at which step of which turn. In a battle, `focus` is its hex."""

    turn: int
    phase: str | None
    active: Side | None
    focus: str | None

    @classmethod
    def on(cls, board: Json) -> "Occasion":
        active = board["active"] and Side(board["active"])
        return cls(board["turn"], board["phase"], active, board["focus"])


class Given(NamedTuple):
    occasion: Occasion
    order: Json

    def as_json(self) -> Json:
        return self.occasion._asdict() | {"order": self.order}

    @classmethod
    def from_json(cls, given: Json) -> "Given":
        return cls(Occasion.on(given), given["order"])


def line_between(session: Session, match: Match, first: int, last: int) -> list[Given]:
    """A plan that was copied from another has that one's line in its first revision."""
    moment = history.moment_at(session, match, first)
    opening, *later = history.revisions(session, match, moment.revision, last)
    occasions = []
    for revision in later:
        occasions.append(Occasion.on(moment.position.board))
        moment = moment.after(revision)

    line: list[Given] = []
    for revision, occasion in reversed([*zip(later, occasions, strict=True)]):
        if revision.number > last or not revision.patch:
            continue
        if (back_to := next(revision.returns(), None)) is None:
            order = revision.order_given
            orders = order["orders"] if order["type"] == "sequence" else [order]
            line += [Given(occasion, each) for each in reversed(orders)]
        else:
            last = back_to
    inherited = opening.order_given.get("line", ())
    return [*map(Given.from_json, inherited), *reversed(line)]
