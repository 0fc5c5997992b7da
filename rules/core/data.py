"""The base of every validated, immutable value that crosses the package's boundary."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict

Json = dict[str, Any]


class Data(BaseModel):
    """Frozen, and strict about its keys, so that a misspelt one is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def require_distinct(values: Iterable[Hashable], what: str) -> None:
    """Raise ValueError, naming the first value that is repeated."""
    for value, count in Counter(values).items():
        if count > 1:
            raise ValueError(f"{what} {value} is listed more than once")
