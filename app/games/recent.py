"""The views and positions of the games last played on this worker, so as not to parse them again.

An entry is used only for the very row that it was made from, which its revision and time identify.
So one from a transaction that failed, or that another worker has overtaken, is never used.
"""

import threading
from dataclasses import dataclass
from datetime import datetime

from cachetools import LRUCache

from app.games.models import StoredGame
from rules.core.data import Json
from rules.core.game import Game

MOST_GAMES = 100


@dataclass
class Recent:
    revision: int
    updated_at: datetime
    view: Json
    game: Game | None


_entries: LRUCache[str, Recent] = LRUCache(MOST_GAMES)
_lock = threading.Lock()


def recall(stored: StoredGame) -> Recent | None:
    with _lock:
        entry = _entries.get(stored.id)
    fits = entry and (entry.revision, entry.updated_at) == (stored.revision, stored.updated_at)
    return entry if fits else None


def remember(stored: StoredGame, game: Game | None) -> None:
    entry = Recent(stored.revision, stored.updated_at, stored.view, game)
    with _lock:
        _entries[stored.id] = entry
