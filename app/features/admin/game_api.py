"""The routes by which an admin rules on a game."""

from functools import partial

from fastapi import APIRouter, Request, Response

from app.features.admin import rulings
from app.features.admin.schemas import Adjudication, Checkpoints, Rewind
from app.features.checkpoints import service as checkpoints
from app.members.auth import KnownCaller
from app.platform.club import TheClub
from app.play.answers import view_after
from app.record.access import find_match
from app.views.schemas import View

router = APIRouter(prefix="/games/{game_id}", tags=["Around the board"])


@router.get("/checkpoints")
def list_checkpoints(club: TheClub, member: KnownCaller, game_id: str) -> Checkpoints:
    """For an admin: the hand-overs to which the game can be rewound, the latest first."""
    with club.database.reading() as session:
        match = find_match(session, game_id, member)
        rulings.require_umpire(match, member)
        kept = {"checkpoints": checkpoints.of(session, match)}
        return Checkpoints.model_validate(kept, from_attributes=True)


@router.post("/rewind", response_model=View)
def rewind(request: Request, member: KnownCaller, game_id: str, body: Rewind) -> Response:
    """For an admin: go back to a checkpoint. A finished game is reopened, with fresh dice."""
    return view_after(request, member, game_id, partial(rulings.rewind, ruling=body))


@router.post("/adjudication", response_model=View)
def adjudicate(request: Request, member: KnownCaller, game_id: str, body: Adjudication) -> Response:
    """For an admin: end a game, or overrule its result. A null `winner` is a draw."""
    return view_after(request, member, game_id, partial(rulings.adjudicate, ruling=body))
