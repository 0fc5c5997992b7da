"""A position as the record holds it: JSON, which can be read and rebuilt without the rules."""

import zlib
from dataclasses import dataclass
from typing import Self

import orjson

from app.platform.wire import to_json
from app.record import patches
from rules.core import saving
from rules.core.data import Json
from rules.core.game import Game
from rules.core.view import public_view


@dataclass(slots=True)
class Position:
    """`state` is for the rules. `board` is what they showed of it, and is public."""

    state: Json
    board: Json
    game: Game | None = None
    """The state as the rules have it, once they have been asked."""
    is_fresh: bool = False
    """Whether the JSON was made from `game` by today's rules, so that the next can borrow it."""

    @classmethod
    def of(cls, game: Game, earlier: "Position | None" = None) -> Self:
        if earlier and earlier.game and earlier.is_fresh:
            state = saving.save(game, (earlier.game, earlier.state))
            return cls(state, public_view(game, (earlier.game, earlier.board)), game, is_fresh=True)
        return cls(saving.save(game), public_view(game), game, is_fresh=True)

    @classmethod
    def unpacked(cls, snapshot: bytes) -> Self:
        return cls(**orjson.loads(zlib.decompress(snapshot)))

    def packed(self) -> bytes:
        return zlib.compress(to_json(self._document))

    def patch_to(self, later: "Position") -> Json:
        return patches.between_objects(self._document, later._document)

    def patched(self, patch: Json) -> Self:
        return type(self)(**patches.applied(self._document, patch))

    @property
    def _document(self) -> Json:
        return {"state": self.state, "board": self.board}


def patched_parts(board: Json, *applied: Json) -> Json:
    """The fields of a board that some patches led to, with only the patched among its `units`."""
    fields: Json = {}
    places: set[int] = set()
    for patch in applied:
        touched = patch.get("board", {})
        fields |= {key: board[key] for key in touched if key in board}
        units = touched.get("units", {})
        places.update(map(int, units) if isinstance(units, dict) else range(len(board["units"])))
    return fields | {"units": [board["units"][place] for place in sorted(places)]}
