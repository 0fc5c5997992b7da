from datetime import datetime
from typing import Annotated

from pydantic import Field, StrictInt, StringConstraints

from app.platform.plain_text import ONE_LINE
from app.platform.wire import Answer, Lenient
from app.play.schemas import AnyOrder
from app.record.history import LARGEST_NUMBER
from app.views.schemas import GameSummary
from rules.core.data import Data

LONGEST_NAME = 60

PlanName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME), ONE_LINE
]


class NewPlan(Lenient):
    revision: StrictInt | None = Field(
        None, ge=0, le=LARGEST_NUMBER, description="By default, the present one."
    )
    name: PlanName | None = None


class Naming(Data):
    name: PlanName


class ListedPlan(GameSummary):
    updated_at: datetime


class PlanList(Answer):
    plans: list[ListedPlan]
    limit: int = Field(description="How many you may keep for one game.")


class PlannedOrder(Answer):
    order: AnyOrder
    caption: str
    phase_title: str
    warnings: list[str] = Field(description="Those of its preview in the game.")


class Dispatch(Answer):
    game: str
    revision: int = Field(description="The game's, to which the orders are given.")
    orders: list[PlannedOrder]
    held_back: PlannedOrder | None = Field(
        description="The first order that could not be undone. It and the rest are not sent."
    )


class Sending(Lenient):
    revision: StrictInt | None = Field(None, description="If given, the game's must not be stale.")
