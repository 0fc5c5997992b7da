from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from app.features.ladder.schemas import Player
from app.features.lobby.schemas import DaysPerTurn
from app.platform.plain_text import ONE_LINE
from app.platform.wire import Lenient
from rules.core.units import Belligerent, Side

MOST_PLACES = 8
"""That is 56 games, of which each entrant plays 14 at once."""


class NewTournament(Lenient):
    title: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80), ONE_LINE
    ]
    scenario: str = Field(max_length=64)
    options: dict[str, bool | str] = Field(default_factory=dict)
    rated: bool = True
    days_per_turn: DaysPerTurn | None = None
    places: int = Field(MOST_PLACES, ge=2, le=MOST_PLACES)


class TournamentStatus(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"


class Standing(Player):
    rank: int
    points: float
    head_to_head: float = Field(description="Points scored against those with equal points.")
    sonneborn_berger: float
    wins: int
    draws: int
    losses: int
    absent: bool = Field(description="The member has left the club, or is suspended.")


class TournamentGame(BaseModel):
    id: str
    axis: int = Field(description="The id of the entrant who began on this side.")
    soviet: int
    score: float | None = Field(description="That of `axis`: 1, 0.5 or 0. Null while in play.")


class TournamentSummary(BaseModel):
    id: str
    title: str
    status: TournamentStatus
    organiser: Player
    scenario: str
    game_title: str
    scenario_title: str
    sides: dict[Side, Belligerent]
    options: dict[str, bool | str]
    rated: bool
    days_per_turn: int | None
    places: int
    entrants: list[Player]
    entered: bool = Field(description="Whether you are among the entrants.")
    winners: list[Player] = Field(description="Empty until the end. More than one share the win.")
    created_at: datetime
    started_at: datetime | None


class Tournament(TournamentSummary):
    may_manage: bool = Field(description="Whether you are its organiser, or an admin.")
    standings: list[Standing]
    games: list[TournamentGame]


class TournamentList(BaseModel):
    tournaments: list[TournamentSummary]
    next: int | None
