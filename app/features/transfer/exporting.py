"""A game as one file. It is made from the record alone, so it works even if the rules fail."""

from collections.abc import Iterator

from app.catalogue.versions import kept_document
from app.members.schemas import Member
from app.platform.database import Database
from app.platform.wire import to_json
from app.record import history
from app.record.access import find_match, sides_of
from app.record.match import Match
from app.views.audience import Audience
from app.views.replay import Replay, Step
from rules.core.data import Json


def export_game(database: Database, game_id: str, viewer: Member | None) -> Iterator[bytes]:
    """A refusal is raised at once, and the rest is read only as it is sent."""
    with database.reading() as session:
        match = find_match(session, game_id, viewer)
        view = Audience(session, viewer).view(match)
        present = {
            "kind": "hexpost-game",
            "format": 1,
            "players": {side: seat["name"] for side, seat in view["seats"].items()},
            "result": view["result"],
            "dice": view["dice"],
            "standing_orders": {x: match.seats[x].standing_orders for x in sides_of(match, viewer)},
            "scenario": kept_document(session, match.terms.scenario_digest),
            "state": history.position_of(session, match).state,
        }
    return _with_history(database, match, viewer, present)


def _with_history(
    database: Database, match: Match, viewer: Member | None, present: Json
) -> Iterator[bytes]:
    """The record only grows, so a slow reader need hold no transaction between pages."""
    replay, before = Replay(match), to_json(present)[:-1] + b',"history":['
    while True:
        with database.reading() as session:
            page = replay.page(Audience(session, viewer))
        if not page:
            break
        yield before + b",".join(to_json(_exported(step)) for step in page)
        before = b","
    yield b"]}"


def _exported(step: Step) -> Json:
    revision = step.revision
    return {
        "revision": revision.number,
        "side": revision.side,
        "time": revision.created_at.isoformat(),
        "order": revision.order_given,
        "rolls": revision.rolls,
        "events": step.events,
        "changes": step.changes,
    }
