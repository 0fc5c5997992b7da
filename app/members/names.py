"""Members are stored by id, and named when they are shown.

So a new name costs no rewriting, and a member who leaves takes their name with them.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from app.members.models import NameChange, User
from app.members.schemas import FORMER_MEMBER


class FormerName(TypedDict):
    before: int
    """The id of the `NameChange` that replaced it."""


Words = str | Sequence[str | int | FormerName]
"""A sentence. In a sequence, each number stands for the name of the member with that id."""

EDITION = select(func.count()).select_from(NameChange).scalar_subquery()
"""It rises whenever anyone's name changes, and so tells whether an answer may be out of date."""

_NAMED = select(User.id, User.name, User.deleted_at).where(
    User.id.in_(bindparam("ids", expanding=True))
)


class Named(NamedTuple):
    name: str
    has_departed: bool


class Names:
    """Looks each member up once, when they are first needed."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._known: dict[int, Named] = {}

    def look_up(self, member_ids: Iterable[int]) -> None:
        """Several in one query."""
        if unknown := {*member_ids} - self._known.keys():
            rows = self._session.connection().execute(_NAMED, {"ids": [*unknown]})
            self._known |= {key: Named(name, left is not None) for key, name, left in rows}

    def __getitem__(self, member_id: int) -> Named:
        self.look_up([member_id])
        return self._known[member_id]

    def spoken(self, words: Words) -> str:
        return words if isinstance(words, str) else "".join(map(self._spoken_part, words))

    def _spoken_part(self, part: str | int | FormerName) -> str:
        if isinstance(part, str):
            return part
        if isinstance(part, int):
            return self[part].name
        return self._session.get_one(NameChange, part["before"]).former or FORMER_MEMBER
