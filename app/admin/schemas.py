from datetime import datetime
from typing import Annotated

from fastapi import Path, Query
from pydantic import BaseModel, Field

from app.accounts.schemas import Account, Email, Key, Line
from app.games.schemas import GameSummary
from rules.core.data import Data

UserId = Annotated[int, Path(ge=1, le=2**31 - 1)]
Search = Annotated[Line, Query(description="A part of a member's name.")]


class FirstAdminClaim(Data):
    invitation: Key


class NewInvitation(Data):
    note: Line = Field("", description="Whom it is for. Only admins see it.")
    email: Email | None = Field(None, description="If given, the link is mailed there.")


class ManagedUser(Account):
    suspended_at: datetime | None


class UserList(BaseModel):
    users: list[ManagedUser]
    next: int | None


class ManagedGame(GameSummary):
    updated_at: datetime


class ManagedGameList(BaseModel):
    games: list[ManagedGame]
    next: int | None


class Invitation(BaseModel):
    id: str
    note: str
    invited_by: str | None = Field(description="Null for one from the command line.")
    expires_at: datetime


class InvitationList(BaseModel):
    invitations: list[Invitation]


class IssuedInvitation(Invitation):
    url: str = Field(description="It works once, and cannot be shown again.")
    invitation: str = Field(description="The link's secret, for POST /api/users.")
    mailed: bool
    mail_failure: str | None


class ResetLink(BaseModel):
    url: str = Field(description="It works once, and cannot be shown again.")
    key: str = Field(description="The link's secret, for POST /api/password-resets/completion.")
    expires_at: datetime
