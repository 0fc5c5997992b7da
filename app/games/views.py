"""The stored public view: how it changes, and the one filter that fits it to a viewer."""

from collections.abc import Iterable
from urllib.parse import urlencode

from app.accounts.schemas import Member
from app.games.access import sides_of
from app.games.models import GameStatus, Revision, Seat, StoredGame
from app.games.schemas import GameSummary
from rules.core.data import Json

COMPUTER_NAME = "Computer"

_ALWAYS_SENT = ("revision", "active", "result")


def table_fields(game: StoredGame, status: GameStatus) -> Json:
    """The part of the view that the server keeps, rather than the rules."""
    return {
        "status": status.value,
        "seats": {str(seat.side): _seat(seat) for seat in game.seats},
        "dice": [
            {
                "first_roll": epoch.first_roll,
                "commitment": epoch.commitment,
                "salts": epoch.salts,
                "secret": epoch.secret if status is GameStatus.FINISHED else None,
            }
            for epoch in game.epochs
        ],
    }


def _seat(seat: Seat) -> Json:
    return {
        "name": COMPUTER_NAME if seat.computer else seat.user and seat.user.name,
        "joined": seat.joined,
        "computer": seat.computer,
        "departed": bool(seat.user and seat.user.deleted_at),
        "successor": seat.successor and seat.successor.name,
    }


def summary(view: Json) -> Json:
    """What a list of games shows of each."""
    return {key: view[key] for key in GameSummary.model_fields if key in view}


def difference(before: Json, after: Json) -> Json:
    """The fields that changed, with only the changed units among `units`."""
    earlier = {unit["id"]: unit for unit in before.get("units", ())}
    return {
        **{
            key: value
            for key, value in after.items()
            if key in _ALWAYS_SENT or key not in before or before[key] != value
        },
        "units": [unit for unit in after["units"] if earlier.get(unit["id"]) != unit],
    }


def delta(game_id: str, revisions: Iterable[Revision]) -> Json:
    """What some consecutive revisions changed, taken together."""
    fields: Json = {}
    units: Json = {}
    events: list[Json] = []
    for revision in revisions:
        fields |= revision.changes
        units |= {unit["id"]: unit for unit in revision.changes["units"]}
        events += revision.events
    return {**fields, "id": game_id, "full": False, "units": [*units.values()], "events": events}


def seen_by(game: StoredGame, viewer: Member | None, base_url: str) -> Json:
    """All that a viewer gets beyond the public view. Standing orders are in no view."""
    sides = sides_of(game, viewer)
    invitation = game.invitation if sides and game.status == GameStatus.OPEN else None
    query = f"?{urlencode({'invitation': invitation})}" if invitation else ""
    shareable = sides and game.status == GameStatus.OPEN
    return {
        "you": sides,
        "may_suggest": bool(sides) and game.is_solitaire,
        "invitation": invitation,
        "invitation_url": f"{base_url}/games/{game.id}{query}" if shareable else None,
    }


def view_for(game: StoredGame, viewer: Member | None, base_url: str) -> Json:
    return {**game.view, **seen_by(game, viewer, base_url)}


def etag(revision: int, viewer_id: int | None) -> str:
    return f'"{revision}-{viewer_id or 0}"'
