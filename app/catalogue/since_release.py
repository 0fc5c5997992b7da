"""What a shipped game has gained and lost since the first release.

Its folder lists these in `changes.json`, so that a variant written before them still loads.
"""

from pathlib import Path
from typing import Self

from pydantic import Field

from app.catalogue.changing.editing import members, values
from app.catalogue.spelling import match
from app.catalogue.tree import Node
from rules.core.data import Data, Json


class SinceRelease(Data):
    added_units: frozenset[str] = frozenset()
    """Each has a turn of arrival, since a variant's own set-up will not name it."""
    removed_keys: frozenset[str] = frozenset()
    """As `without` spells them."""
    added_scenarios: frozenset[str] = frozenset()
    """The ids that a club was free to use."""
    released: dict[str, list[str] | str] = Field(default_factory=dict)
    """By id, each `fingerprint` that a scenario has had, so that a copy of it is known."""
    reversals: dict[str, Json] = Field(default_factory=dict)
    """By a base's file, the changes that take back what has since been put in a variant's way."""

    @classmethod
    def of(cls, folder: Path) -> Self:
        path = folder / "changes.json"
        return cls.model_validate_json(path.read_bytes()) if path.exists() else cls()

    def reversal(self, base: Node) -> Node | None:
        """As a table of changes to a base, at whose first line it stands."""

        def planted(value: object) -> Node:
            if isinstance(value, dict):
                return base.holding({key: planted(x) for key, x in value.items()})
            return base.holding([*map(planted, value)] if isinstance(value, list) else value)

        changes = self.reversals.get(base.file.name)
        return planted(changes) if changes else None

    def still_there(self, without: Node) -> Node:
        """What a variant leaves out, less what the base has since lost."""
        named = members(without)
        return without.holding([x for x in named if not match(str(x.value), self.removed_keys)])

    def fitted(self, inherited: Node, counters: Node | None) -> Node:
        """A part of the base, less its mentions of the added units that `counters` lacks."""
        lacking = self.added_units - values(
            x for row in members(counters) for x in members(row, "id")
        )
        texts = ((x, node.value) for x, node in inherited.walk() if isinstance(node.value, str))
        return inherited.without({place for place, text in texts if text in lacking})
