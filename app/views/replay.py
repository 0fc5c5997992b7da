"""A match's past as it was seen, put together from the record without the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from app.record import history
from app.record.history import Moment, Revision
from app.record.match import Match
from app.record.particulars import particulars
from app.views import shapes
from app.views.audience import Audience
from rules.core.data import Json

PAGE_SIZE = 200


class Step(NamedTuple):
    """A revision, with what it changed in the view and what it logged."""

    revision: Revision
    changes: Json
    events: Sequence[Json]


def view_at(audience: Audience, match: Match, revision: int) -> Json:
    """A number in the gap that a restore has left gives the revision before the gap."""
    history.require_reached(match, revision)
    if revision >= match.bookmarks.kept_from:
        return audience.fields(shapes.whole(history.moment_at(audience.session, match, revision)))
    view, first = {"sides": particulars(match)["sides"]}, 0
    while page := history.revisions(audience.session, match, first, revision, PAGE_SIZE):
        view, first = shapes.folded(view, page), page[-1].number + 1
    return view


class Replay:
    """The revisions after one, a page at a time. Each page may be read in a new transaction."""

    def __init__(self, match: Match, after: int = -1) -> None:
        self._match = match
        self._after = after
        self._moment: Moment | None = None

    def page(self, audience: Audience, limit: int = PAGE_SIZE) -> list[Step]:
        revisions = history.revisions(audience.session, self._match, self._after + 1, limit=limit)
        return [self._step(audience, revision) for revision in revisions]

    def _step(self, audience: Audience, revision: Revision) -> Step:
        self._after = revision.number
        if revision.patch is None:
            return Step(revision, revision.changes, revision.events)
        if self._moment:
            self._moment = self._moment.after(revision)
        else:
            self._moment = history.moment_at(audience.session, self._match, revision.number)
        changes = shapes.changed(self._match, self._moment, [revision])
        return Step(revision, audience.fields(changes), audience.events(revision.events))
