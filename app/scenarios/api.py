from fastapi import APIRouter
from pydantic import BaseModel

from app.club import TheClub
from rules.core.scenario import Option

router = APIRouter(tags=["Scenarios"])


class ScenarioSummary(BaseModel):
    id: str
    game: str
    game_title: str
    title: str
    summary: str
    first_turn: int
    last_turn: int
    options: list[Option]


@router.get("/scenarios")
async def list_scenarios(club: TheClub) -> list[ScenarioSummary]:
    """The scenarios from which a game can be opened."""
    return [
        ScenarioSummary.model_validate(scenario, from_attributes=True)
        for scenario in club.catalog.scenarios
    ]
