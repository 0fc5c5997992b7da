"""From an uploaded file to a game, at a cost that is in proportion to the limit on its size."""

import threading
from http import HTTPStatus

import orjson
from pydantic import ValidationError

from app.accounts.schemas import Member
from app.club import Club
from app.games.export_format import Export
from app.games.models import StoredGame
from app.games.transfer import import_game
from app.problems import Problem, cause_of
from app.settings import Settings
from app.site.limits import parse_json

_INVALID = HTTPStatus.UNPROCESSABLE_ENTITY
_LEAST_BYTES_A_VALUE = 16
"""A file of nothing but `[],` would take over twenty times its size in memory."""

_one_at_a_time = threading.Lock()


def import_file(club: Club, member: Member, content: bytes) -> StoredGame:
    with _one_at_a_time:
        return import_game(club.database, member, _read_export(content, club.settings))


def _read_export(content: bytes, settings: Settings) -> Export:
    _require_within(content, settings.max_import_bytes, "An import")
    if not content:
        raise Problem(_INVALID, "The file is missing or empty. Choose an exported game.")
    if b"hexpost-game" not in content:
        raise Problem(_INVALID, "This file is not an exported game. Export one from its Game tab.")
    document = parse_json(content, settings)
    if isinstance(document, dict):
        # This part is held in memory for as long as the game is played, and the rules work on it.
        present = orjson.dumps(document | {"history": None})
        _require_within(present, settings.max_position_bytes, "Apart from its history, an import")
    try:
        return Export.model_validate(document)
    except ValidationError as error:
        detail = f"This export is damaged, or from a later version. {cause_of(error)}"
        raise Problem(_INVALID, detail) from error


def _require_within(json: bytes, most_bytes: int, what: str) -> None:
    most_values = most_bytes // _LEAST_BYTES_A_VALUE
    if len(json) > most_bytes or sum(map(json.count, (b",", b"[", b"{"))) > most_values:
        detail = f"{what} may hold at most {most_bytes:,} bytes and {most_values:,} values."
        raise Problem(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, detail)
