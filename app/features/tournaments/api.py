from http import HTTPStatus

from fastapi import APIRouter

from app.catalogue.on_offer import TheCatalog
from app.features.ladder.api import MemberId
from app.features.seats.api import Salted
from app.features.tournaments import service, views
from app.features.tournaments.schemas import NewTournament, Tournament, TournamentList
from app.members.auth import Caller, KnownCaller
from app.platform.club import TheClub
from app.platform.wire import Count

router = APIRouter(prefix="/tournaments", tags=["Tournaments"])


@router.get("")
def list_tournaments(club: TheClub, viewer: Caller, offset: Count = 0) -> TournamentList:
    """Open ones first, and finished ones last. `next` is the next page's `offset`."""
    with club.database.reading() as session:
        return views.list_tournaments(session, viewer, offset)


@router.post("", status_code=HTTPStatus.CREATED)
def organise_tournament(
    club: TheClub, catalog: TheCatalog, member: KnownCaller, new: NewTournament
) -> Tournament:
    """Open a tournament for entries. To play in it yourself, enter it."""
    return read_tournament(club, member, service.organise(club.database, catalog, member, new))


@router.get("/{tournament_id}")
def read_tournament(club: TheClub, viewer: Caller, tournament_id: str) -> Tournament:
    """Its terms and entrants, and once it has begun, its games and standings."""
    with club.database.reading() as session:
        return views.view(session, views.find_tournament(session, tournament_id), viewer)


@router.delete("/{tournament_id}", status_code=HTTPStatus.NO_CONTENT)
def cancel_tournament(club: TheClub, member: KnownCaller, tournament_id: str) -> None:
    """For the organiser or an admin, before the start."""
    service.cancel(club.database, tournament_id, member)


@router.post("/{tournament_id}/entrants")
def enter_tournament(
    club: TheClub, member: KnownCaller, tournament_id: str, entry: Salted | None = None
) -> Tournament:
    """Take a place. Your `salt` goes into the dice of each of your games."""
    service.enter(club.database, tournament_id, member, entry.salt if entry else "")
    return read_tournament(club, member, tournament_id)


@router.delete("/{tournament_id}/entrants/{member_id}")
def withdraw_entry(
    club: TheClub, member: KnownCaller, tournament_id: str, member_id: MemberId
) -> Tournament:
    """Before the start, give up your place. The organiser or an admin can remove anyone."""
    service.withdraw(club.database, tournament_id, member, member_id)
    return read_tournament(club, member, tournament_id)


@router.post("/{tournament_id}/start")
def start_tournament(club: TheClub, member: KnownCaller, tournament_id: str) -> Tournament:
    """For the organiser or an admin: start every game. A repeat changes nothing."""
    service.start(club.database, tournament_id, member)
    return read_tournament(club, member, tournament_id)
