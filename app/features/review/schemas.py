from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from app.features.computer.suggestions import Suggested
from app.platform.plain_text import LINES
from app.views.schemas import GameSummary
from rules.core.data import Data
from rules.core.units import Side

LONGEST_COMMENT = 2000


class Holding(BaseModel):
    name: str
    points: int | None = Field(description="Null where holding the place is itself the victory.")
    side: Side | None = Field(description="The side for which it counts, if any.")


class SideFigures(BaseModel):
    units: int = Field(description="On the map.")
    strength: float = Field(description="Of those units: the mean of attack and defence factors.")
    losses: float = Field(description="The strength that was lost in this turn.")
    points: int | None = Field(description="Victory points, if the side scores any in this game.")
    distance: int | None = Field(description="Hexes from its nearest unit to an objective.")
    attacks: int
    luck: float = Field(description="This turn's results less those expected, in steps.")


class Stage(BaseModel):
    """How things stood as a turn, or the set-up, ended."""

    turn: int
    date: str
    weather_title: str
    first_revision: int
    last_revision: int
    sides: dict[Side, SideFigures]
    objectives: list[Holding]
    attacked: list[str] = Field(description="The hexes that were fought for.")


class ResultCount(BaseModel):
    result: str
    text: str
    got: int
    expected: float


class Luck(BaseModel):
    """A result counts as many steps as the combat table has worse ones for the side that rolls."""

    rolls: int
    got: int
    expected: float
    luckier_than: float | None = Field(
        description="The share of games in which fair dice would do worse at the same odds. "
        "Null with too few rolls to judge by."
    )
    results: list[ResultCount] = Field(description="The best first.")


class BattleRoll(BaseModel):
    side: Side
    text: str
    roll: int
    better: int = Field(description="How many `ways` would have given the side a better result.")
    worse: int
    ways: int = Field(6, description="In which the dice could fall: 6 for one, and 36 for two.")


class Battle(BaseModel):
    revision: int = Field(description="`/games/{id}?at=REVISION` opens the replay there.")
    turn: int
    attacker: Side
    hex: str
    place: str
    objective: str | None
    defending: float = Field(description="The strength that stood in the hex.")
    losses: dict[Side, float]
    cleared: bool = Field(description="Whether the defenders lost the hex.")
    rolls: list[BattleRoll]
    sequel: list[str] = Field(description="Its losses, retreats and advances, as the log has them.")


class Findings(BaseModel):
    whole: bool = Field(description="False if an import's past is missing, or cannot be read.")
    opening: Stage
    turns: list[Stage]
    luck: dict[Side, Luck]
    battles: list[Battle] = Field(description="The decisive ones, as they were fought.")


class NewComment(Data):
    text: Annotated[
        str,
        StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_COMMENT),
        LINES,
    ]


class Comment(BaseModel):
    turn: int
    author: str
    side: Side | None = Field(description="Null unless its author has just one of the seats.")
    yours: bool
    text: str
    written_at: datetime
    changed_at: datetime | None


class Review(Findings):
    game: GameSummary
    comments: list[Comment]


class TurnChances(BaseModel):
    turn: int
    chances: dict[Side, float] | None = Field(
        description="As the turn ended. Null where the record has no state to judge."
    )


class Alternative(Suggested):
    is_key: bool = Field(description="A first attack, or a strong unit that went elsewhere.")


class Setback(BaseModel):
    """A side's turn, with the enemy's reply. The figures are that side's chances."""

    side: Side
    turn: int
    revision: int = Field(description="At which the side began the turn.")
    before: float
    after: float
    expected: float = Field(description="What the computer's `orders` would leave, on average.")
    orders: list[Alternative] = Field(description="The computer's turn, with middling dice.")


class Appraisal(BaseModel):
    """A side's chances are the probability that it wins, with a draw counted as half a win."""

    opening: dict[Side, float] | None
    turns: list[TurnChances]
    setbacks: list[Setback] = Field(description="Up to two for each side, in the order of play.")
