from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field, StrictInt, StringConstraints

from app.platform.plain_text import LINES
from rules.core.data import Data

LONGEST_MESSAGE = 2000
LONGEST_NOTES = 20_000


class NewMessage(Data):
    text: Annotated[
        str,
        StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_MESSAGE),
        LINES,
    ]


class Message(BaseModel):
    number: int
    author: str
    yours: bool
    text: str
    sent_at: datetime


class Messages(BaseModel):
    messages: list[Message]
    next: int | None
    unread: int = Field(description="Messages from others that come after your read mark.")


class ReadMark(Data):
    number: StrictInt = Field(ge=0, le=2**31 - 1)


class Notes(Data):
    text: Annotated[str, StringConstraints(max_length=LONGEST_NOTES), LINES]
