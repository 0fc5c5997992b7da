"""What the bodies and parameters of many routes have in common."""

from http import HTTPStatus
from typing import Annotated

import orjson
from fastapi import Query, Response
from pydantic import BaseModel, ConfigDict, model_validator

from rules.core.data import Data

Count = Annotated[int, Query(ge=0, le=2**31 - 1)]


class Lenient(Data):
    @model_validator(mode="before")
    @classmethod
    def _take_null_as_absent(cls, body: object) -> object:
        if isinstance(body, dict):
            return {key: value for key, value in body.items() if value is not None}
        return body


class Answer(BaseModel):
    """Games may add fields of their own to an answer."""

    model_config = ConfigDict(extra="allow")


def to_json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)


def json_answer(
    value: object, status: HTTPStatus = HTTPStatus.OK, headers: dict[str, str] | None = None
) -> Response:
    """For an answer that is plain JSON already, and that its route's model only documents."""
    return Response(to_json(value), status, headers, "application/json")
