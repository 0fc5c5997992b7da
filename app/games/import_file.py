"""From an uploaded file to a game, at a cost that is in proportion to the limit on its size."""

import threading
from http import HTTPStatus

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
    most = settings.max_import_bytes // _LEAST_BYTES_A_VALUE
    if sum(map(content.count, (b",", b"[", b"{"))) > most:
        detail = f"An import may hold at most {most:,} values."
        raise Problem(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, detail)
    if not content:
        raise Problem(_INVALID, "The file is missing or empty. Choose an exported game.")
    if b"hexpost-game" not in content:
        raise Problem(_INVALID, "This file is not an exported game. Export one from its Game tab.")
    try:
        return Export.model_validate(parse_json(content, settings))
    except ValidationError as error:
        detail = f"This export is damaged, or from a later version. {cause_of(error)}"
        raise Problem(_INVALID, detail) from error
