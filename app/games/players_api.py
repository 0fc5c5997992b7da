"""The routes for what happens around the board: resigning, proposals, seats and rulings."""

from http import HTTPStatus

from fastapi import APIRouter, Request, Response

from app.accounts.auth import KnownCaller
from app.club import TheClub
from app.games import checkpoints, schemas
from app.games.access import find_game
from app.games.answers import view_after, view_answer
from app.games.commands import Resign
from app.games.proposals import Accept, Dismiss, Propose
from app.games.rematch import OfferRematch
from app.games.rulings import Adjudicate, Rewind, require_umpire
from app.games.schemas import ProposalType, View
from app.games.seats import DismissSeatOffer, OfferSeat
from app.games.transaction import transact
from app.site.rates import Rate

router = APIRouter(prefix="/games/{game_id}", tags=["Around the board"])


@router.post("/resign", response_model=View)
def resign(
    request: Request,
    member: KnownCaller,
    game_id: str,
    resignation: schemas.Resignation | None = None,
) -> Response:
    """Resign, on turn or off. A game that has not begun is called off, with no winner."""
    return view_after(request, member, game_id, Resign(resignation.side if resignation else None))


@router.post("/proposals/{type}", response_model=View)
def propose(
    request: Request, club: TheClub, member: KnownCaller, game_id: str, type: ProposalType
) -> Response:
    """Offer a draw, or ask to take back your last turn.

    The proposal lapses if your opponent ends a turn without answering it.
    """
    club.rates.spend(Rate.CHAT, member.id)
    return view_after(request, member, game_id, Propose(type))


@router.post("/proposals/{type}/accept", response_model=View)
def accept_proposal(
    request: Request, member: KnownCaller, game_id: str, type: ProposalType
) -> Response:
    """Agree to your opponent's proposal."""
    return view_after(request, member, game_id, Accept(type))


@router.delete("/proposals/{type}", response_model=View)
def dismiss_proposal(
    request: Request, member: KnownCaller, game_id: str, type: ProposalType
) -> Response:
    """Decline your opponent's proposal, or withdraw your own."""
    return view_after(request, member, game_id, Dismiss(type))


@router.put("/successor", response_model=View)
def offer_seat(
    request: Request, club: TheClub, member: KnownCaller, game_id: str, successor: schemas.Successor
) -> Response:
    """Offer your seat to a member, who accepts by joining. The result still counts for you."""
    club.rates.spend(Rate.CHAT, member.id)
    return view_after(request, member, game_id, OfferSeat(successor.name))


@router.delete("/successor", response_model=View)
def dismiss_seat_offer(request: Request, member: KnownCaller, game_id: str) -> Response:
    """Withdraw the offer of your seat, or decline a seat that is offered to you."""
    return view_after(request, member, game_id, DismissSeatOffer())


@router.post("/rematch", status_code=HTTPStatus.CREATED, response_model=View)
def offer_rematch(
    request: Request,
    club: TheClub,
    member: KnownCaller,
    game_id: str,
    salted: schemas.Salted | None = None,
) -> Response:
    """Open the same game with the sides swapped, and answer with the new game's view."""
    old, _ = transact(club.database, game_id, member, OfferRematch(salted.salt if salted else ""))
    with club.database.reading() as session:
        new = find_game(session, old.view["rematch"], member)
        return view_answer(request, member, new, HTTPStatus.CREATED)


@router.get("/checkpoints")
def list_checkpoints(club: TheClub, member: KnownCaller, game_id: str) -> schemas.Checkpoints:
    """For an admin: the hand-overs to which the game can be rewound, the latest first."""
    with club.database.reading() as session:
        game = find_game(session, game_id, member)
        require_umpire(game, member)
        kept = {"checkpoints": checkpoints.kept(session, game)}
        return schemas.Checkpoints.model_validate(kept, from_attributes=True)


@router.post("/rewind", response_model=View)
def rewind(request: Request, member: KnownCaller, game_id: str, body: schemas.Rewind) -> Response:
    """For an admin: go back to a checkpoint. A finished game is reopened, with fresh dice."""
    return view_after(request, member, game_id, Rewind(body.reason, body.revision))


@router.post("/adjudication", response_model=View)
def adjudicate(
    request: Request, member: KnownCaller, game_id: str, body: schemas.Adjudication
) -> Response:
    """For an admin: end a game, or overrule its result. A null `winner` is a draw."""
    return view_after(request, member, game_id, Adjudicate(body.reason, body.winner))
