"""Errors with a cause that a person can act on, and their RFC 9457 form."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any

from pydantic import BaseModel, ValidationError

_MOST_ERRORS = 10_000
"""Pydantic describes all of its findings or none, at a kilobyte each."""


class Problem(Exception):  # noqa: N818 - the RFC's own noun
    def __init__(self, status: HTTPStatus, detail: str, **extensions: object) -> None:
        super().__init__(detail)
        self.status = status
        # It may quote a request, and JSON can spell text that UTF-8 cannot.
        self.detail = detail.encode(errors="backslashreplace").decode()
        self.extensions = extensions
        self.headers: dict[str, str] = {}

    def document(self) -> dict[str, object]:
        return {
            "type": "about:blank",
            "title": self.status.phrase,
            "status": self.status.value,
            "detail": self.detail,
            **self.extensions,
        }


class ProblemDocument(BaseModel):
    """`rule` is there when a rule refused, and `revision` when an order was stale."""

    type: str
    title: str
    status: int
    detail: str
    rule: str | None = None
    revision: int | None = None


def describe_errors(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's first findings as a sentence. It never repeats an input, such as a password."""
    lines = []
    for error in list(errors)[:5]:
        if error["type"] == "json_invalid":
            return f"This is not valid JSON: {error['ctx']['error']}."
        place = ".".join(str(part) for part in error["loc"] if part != "body")
        if tuple(error["loc"]) == ("body",) and error["type"] != "value_error":
            return "The body should be a JSON object, sent as Content-Type: application/json."
        cause = error["msg"].removeprefix("Value error, ")
        lines.append(f"{place}: {cause}" if place else cause)
    return "; ".join(lines) + "."


def cause_of(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return f"{error}."
    if error.error_count() > _MOST_ERRORS:
        return f"it has {error.error_count():,} mistakes."
    return describe_errors(error.errors())
