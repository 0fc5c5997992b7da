import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from rules.core.data import Data

COMPUTER = "computer"
"""Names the computer as an opponent, so no member may take it."""


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _printable(text: str) -> str:
    # Unicode counts its invisible fillers as letters.
    if not text.isprintable() or any("FILLER" in unicodedata.name(x, "") for x in text):
        raise ValueError("only printable characters are allowed")
    return text


def _unreserved(name: str) -> str:
    if name_key(name) == COMPUTER:
        raise ValueError("this name is reserved for the computer opponent")
    return name


def _address(email: str) -> str:
    mailbox, _, domain = email.rpartition("@")
    if not mailbox or not domain or " " in email:
        raise ValueError("an address looks like name@example.org")
    return email


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=40),
    AfterValidator(_printable),
]
Email = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=254),
    AfterValidator(_printable),
    AfterValidator(_address),
]


class Credentials(Data):
    name: Name
    password: str = Field(max_length=1024)


class NewUser(Data):
    name: Annotated[Name, AfterValidator(_unreserved)]
    password: str = Field(min_length=8, max_length=1024)
    email: Email | None = None


class Member(Data):
    id: int
    name: str
    admin: bool = False


class IssuedToken(BaseModel):
    token: str
