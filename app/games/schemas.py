"""The bodies that the games API takes and gives."""

from datetime import datetime
from enum import StrEnum
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt, StringConstraints, model_validator

from app.accounts.schemas import Name
from app.clocks.clock import Clock
from app.games.models import GameStatus
from rules.core.assessment import Chance, Factor
from rules.core.data import Data
from rules.core.orders import Order
from rules.core.standing import Question, StandingOrders
from rules.core.state import Result
from rules.core.units import Side, Status
from rules.eastern_front import Weather
from rules.registry import order_types

if TYPE_CHECKING:
    AnyOrder = Order
else:
    AnyOrder = Annotated[reduce(or_, order_types()), Field(discriminator="type")]

Salt = Annotated[str, Field(max_length=128, description="Any text; it is mixed into every roll.")]
DaysPerTurn = Annotated[int, Field(ge=1, le=60)]
Reason = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=500),
    Field(description="The players see it in the log."),
]


class Lenient(Data):
    @model_validator(mode="before")
    @classmethod
    def _take_null_as_absent(cls, body: object) -> object:
        if isinstance(body, dict):
            return {key: value for key, value in body.items() if value is not None}
        return body


class NewGame(Lenient):
    scenario: str = Field(max_length=64)
    side: Side
    opponent: Name | None = Field(
        None, description="A member, `computer`, or yourself for a hot-seat game."
    )
    options: dict[str, bool | str] = Field(default_factory=dict)
    private: bool = False
    rated: bool = Field(True, description="A game that you play alone is never rated or timed.")
    days_per_turn: DaysPerTurn | None = None
    salt: Salt = ""


class Salted(Lenient):
    salt: Salt = ""


class Joining(Salted):
    invitation: str | None = Field(None, max_length=128)


class Resignation(Data):
    side: Side | None = Field(None, description="In a hot-seat game; by default the side on turn.")


class Successor(Data):
    name: Name


class Adjudication(Data):
    winner: Side | None
    reason: Reason


class Rewind(Data):
    revision: StrictInt = Field(ge=0, le=2**31 - 1)
    reason: Reason


class OrderRequest(Data):
    revision: StrictInt
    order: AnyOrder


class PreviewRequest(Data):
    order: AnyOrder
    revision: StrictInt | None = Field(None, description="If given, it must be the current one.")


class StandingOrdersRequest(StandingOrders):
    """What GET gave can be put back: `side` picks a hot-seat side, and `questions` is ignored."""

    side: Side | None = Field(None, exclude=True)
    questions: object = Field(None, exclude=True)


class Answer(BaseModel):
    """Games may add fields of their own to an answer."""

    model_config = ConfigDict(extra="allow")


class UnitView(Answer):
    id: str
    name: str
    side: Side
    hex: str | None
    status: Status
    due: int | None
    marks: list[str]


class SeatView(Answer):
    name: str | None
    joined: bool
    computer: bool
    departed: bool = Field(False, description="Its player has deleted their account.")
    successor: str | None = Field(description="The member to whom the seat is offered.")


class ProposalType(StrEnum):
    DRAW = "draw"
    TAKE_BACK = "take_back"


class Proposal(Data):
    type: ProposalType
    side: Side
    text: str
    to: int | None = Field(None, description="The revision to which a take-back would go.")


class CheckpointView(Answer):
    revision: int
    side: Side
    title: str


class Checkpoints(Answer):
    checkpoints: list[CheckpointView]


class EpochView(Data):
    first_roll: int = Field(ge=1, le=2**31 - 1)
    commitment: str = Field(pattern=r"^[0-9a-f]{64}$")
    salts: list[Salt]
    secret: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] | None


class LoggedEvent(Answer):
    seq: int
    revision: int
    type: str
    text: str


class TournamentLink(Answer):
    id: str
    title: str


class GameSummary(Answer):
    id: str
    revision: int
    scenario: str
    game_title: str
    title: str
    status: GameStatus
    options: dict[str, bool | str]
    private: bool
    rated: bool
    tournament: TournamentLink | None = None
    clock: Clock | None
    proposal: Proposal | None
    seats: dict[Side, SeatView]
    turn: int
    date: str
    phase_title: str | None
    active: Side | None
    result: Result | None
    you: list[Side]


class View(GameSummary):
    last_turn: int
    imported: bool
    weather: Weather
    phase: str | None
    prompt: str
    undoable: bool
    last_seq: int
    dice: list[EpochView]
    units: list[UnitView]
    rematch: str | None = Field(description="The id of the game that was offered after this one.")
    may_suggest: bool
    invitation: str | None
    invitation_url: str | None


class FullView(View):
    full: Literal[True]
    events: list[LoggedEvent]


class Delta(Answer):
    """The units that changed, whole; the new events; and any other field that changed."""

    id: str
    revision: int
    full: Literal[False]
    active: Side | None
    result: Result | None
    units: list[UnitView]
    events: list[LoggedEvent]


class ListedGame(GameSummary):
    your_turn: bool
    invited: bool = Field(description="A seat waits for you to take it.")
    unread: int = Field(description="Chat messages that you have not read.")
    updated_at: datetime


class GameList(Answer):
    games: list[ListedGame]
    next: int | None


class LegalOrders(Answer):
    units: list[str]
    orders: list[AnyOrder]
    captions: list[str] = Field(description="Words for a button, one for each of `orders`.")
    targets: dict[str, list[str]] = Field(
        description="The hexes that can be attacked, each with the units that could take part."
    )


class PreviewAnswer(Answer):
    """An attack adds `attack`, `defense`, `shift`, `column` and `modifier`; a move its `path`."""

    summary: str | None = None
    factors: list[Factor] = Field(default_factory=list)
    chances: list[Chance] = Field(default_factory=list)
    warnings: list[str]
    undoable: bool


class StandingOrdersAnswer(StandingOrders):
    side: Side
    questions: list[Question]


class Log(Answer):
    events: list[LoggedEvent]
    next: int | None
