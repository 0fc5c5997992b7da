"""A document in which every value knows the file and line that it came from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from app.scenarios.mistakes import Mistake
from rules.core.data import Place


@dataclass(frozen=True)
class Node:
    """`value` is a dict of nodes, a list of nodes, or a plain value."""

    value: Any
    file: Path
    line: int

    @property
    def table(self) -> dict[str, "Node"]:
        """Empty unless this is a table."""
        return self.value if isinstance(self.value, dict) else {}

    @property
    def children(self) -> dict[str | int, "Node"]:
        pairs = enumerate(self.value) if isinstance(self.value, list) else self.table.items()
        return dict(pairs)

    def holding(self, value: object) -> "Node":
        return replace(self, value=value)

    def mistake(self, cause: str) -> Mistake:
        return Mistake(self.file, self.line, cause)

    def plain(self) -> Any:  # noqa: ANN401 - whatever TOML can hold
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.plain() for child in self.value]
        return self.value

    def nearest(self, place: Place) -> tuple[Place, "Node"]:
        """The steps of `place` that exist, and where they lead.

        Pydantic's places also have steps for the members of a union, which are passed over.
        """
        node, found = self, []
        for step in place:
            if step in node.children:
                node = node.children[step]
                found.append(step)
        return tuple(found), node

    def walk(self, place: Place = ()) -> Iterator[tuple[Place, "Node"]]:
        yield place, self
        for step, child in self.children.items():
            yield from child.walk((*place, step))

    def without(self, places: set[Place]) -> "Node":
        if not places:
            return self
        kept = {
            step: child.without({place[1:] for place in places if place[:1] == (step,)})
            for step, child in self.children.items()
            if (step,) not in places
        }
        if isinstance(self.value, list):
            return self.holding(list(kept.values()))
        return self.holding(kept) if isinstance(self.value, dict) else self
