from functools import partial

from fastapi import APIRouter, Request, Response

from app.features.proposals import service
from app.members.auth import KnownCaller
from app.platform.club import TheClub
from app.platform.rates import Rate
from app.play.answers import view_after
from app.views.schemas import ProposalType, View

router = APIRouter(prefix="/games/{game_id}/proposals/{type}", tags=["Around the board"])


@router.post("", response_model=View)
def propose(
    request: Request, club: TheClub, member: KnownCaller, game_id: str, type: ProposalType
) -> Response:
    """Offer a draw, or ask to take back your last turn.

    The proposal lapses if your opponent ends a turn without answering it.
    """
    club.rates.spend(Rate.CHAT, member.id)
    return view_after(request, member, game_id, partial(service.propose, type=type))


@router.post("/accept", response_model=View)
def accept_proposal(
    request: Request, member: KnownCaller, game_id: str, type: ProposalType
) -> Response:
    """Agree to your opponent's proposal."""
    return view_after(request, member, game_id, partial(service.accept, type=type))


@router.delete("", response_model=View)
def dismiss_proposal(
    request: Request, member: KnownCaller, game_id: str, type: ProposalType
) -> Response:
    """Decline your opponent's proposal, or withdraw your own."""
    return view_after(request, member, game_id, partial(service.dismiss, type=type))
