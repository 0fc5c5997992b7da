"""The course that a game took: the revisions that still count, each between two boards.

An imported or migrated past has its boards and events, but few of its states.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy.orm import Session

from app.record import history
from app.record.history import Moment, Revision
from app.record.match import Match
from app.record.position import Position
from app.views import shapes
from rules.core.data import Json
from rules.core.units import Side


class Entry(BaseModel):
    """What the review reads of an event."""

    type: str
    text: str
    side: Side | None = None
    units: tuple[str, ...] = ()
    hex: str | None = None
    defenders: tuple[str, ...] = ()
    defensive: bool = False
    column: str = ""
    also: tuple[str, ...] = ()
    roll: int | None = Field(None, ge=1, le=12)
    modifier: int = 0


class Passage(NamedTuple):
    """A revision. One in which a turn begins makes two passages, and the second `opens_turn`."""

    revision: int
    order: object
    entries: Sequence[Entry]
    before: Json
    after: Json
    opens_turn: bool


def passages(session: Session, match: Match, first: int) -> Iterator[Passage]:
    """From the revision `first`, leaving out what was undone, taken back or rewound."""
    cancelled, before = _cancelled(session, match, first), None
    for revision, after in _boards(session, match, first):
        while cancelled and cancelled[-1].stop <= revision.number:
            cancelled.pop()
        if not (cancelled and revision.number in cancelled[-1]):
            yield from _cut_at_the_turn(revision, before, after)
        before = after


def kept_positions(session: Session, match: Match) -> Iterator[tuple[int, Position]]:
    """By revision, those that count and have the rules' state behind their board."""
    first = match.bookmarks.kept_from
    cancelled = _cancelled(session, match, first)
    moments = accumulate(
        history.walk(session, match, first + 1),
        Moment.after,
        initial=history.moment_at(session, match, first),
    )
    for moment in moments:
        if not any(moment.revision in span for span in cancelled):
            yield moment.revision, moment.position


def _cancelled(session: Session, match: Match, first: int) -> list[range]:
    """The latest first. A rewind may return to before an undo, which then no longer counts."""
    returns = [(x.number, to) for x in history.walk(session, match, first) for to in x.returns()]
    spans: list[range] = []
    for revision, to in reversed(returns):
        if not spans or revision < spans[-1].start:
            spans.append(range(to + 1, revision + 1))
    return spans


def _boards(session: Session, match: Match, first: int) -> Iterator[tuple[Revision, Json]]:
    """An import's past may have no board at all."""
    shown: Json = {}
    moment: Moment | None = None
    for revision in history.walk(session, match, first):
        if moment:
            moment = moment.after(revision)
        elif revision.number >= match.bookmarks.kept_from:
            moment = history.moment_at(session, match, revision.number)
        shown = moment.position.board if moment else shapes.folded(shown, [revision])
        if "turn" in shown:
            yield revision, shown


def _cut_at_the_turn(revision: Revision, before: Json | None, after: Json) -> Iterator[Passage]:
    number, order = revision.number, revision.order_given.get("type")
    # A sentence that names members is the club's, and tells nothing of the play.
    entries = [Entry.model_validate(x) for x in revision.events if isinstance(x["text"], str)]
    cut = next((index for index, entry in enumerate(entries) if entry.type == "turn"), None)
    if cut is None:
        is_under_way = before is None and order == "import"
        yield Passage(number, order, entries, before or after, after, is_under_way)
        return
    before = before or after
    between = _between(before, after, entries[cut:])
    yield Passage(number, order, entries[:cut], before, between, opens_turn=False)
    yield Passage(number, order, entries[cut:], between, after, opens_turn=True)


def _between(before: Json, after: Json, later: Sequence[Entry]) -> Json:
    """The board as the old turn ended: without what the `later` events did to its units."""
    touched = {unit_id for entry in later for unit_id in entry.units}
    former = {unit["id"]: unit for unit in before["units"] if unit["id"] in touched}
    units = [former.get(unit["id"], unit) for unit in after["units"]]
    return before | {"units": units, "control": after["control"]}
