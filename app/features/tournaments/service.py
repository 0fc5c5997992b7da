"""Organising, entering and starting a tournament. Each change locks the tournament's row."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.catalogue.catalog import Catalog
from app.catalogue.versions import keep
from app.features.notices.queue import Notice, Topic, notify
from app.features.tournaments.games import RoundRobin
from app.features.tournaments.models import Entry, StoredTournament
from app.features.tournaments.schemas import NewTournament
from app.features.tournaments.views import find_tournament, may_manage
from app.members.schemas import Member
from app.platform.database import Database, now
from app.platform.problems import Problem
from app.record.match import Billing

MOST_OPEN = 5
"""An organiser's tournaments that have not begun."""


def organise(database: Database, catalog: Catalog, member: Member, new: NewTournament) -> str:
    """Returns the tournament's id. The organiser is not entered."""
    scenario = catalog.with_options(new.scenario, new.options).scenario
    waiting = select(func.count()).where(
        StoredTournament.organiser_id == member.id, StoredTournament.started_at.is_(None)
    )
    with database.writing() as session:
        if session.execute(waiting).scalar_one() >= MOST_OPEN:
            detail = f"You have {MOST_OPEN} tournaments that have not begun. Start or cancel one."
            raise Problem(HTTPStatus.CONFLICT, detail)
        tournament = StoredTournament(
            id=secrets.token_hex(6),
            organiser_id=member.id,
            scenario_digest=keep(session, scenario),
            scenario={
                "scenario": scenario.id,
                "game_title": scenario.game_title,
                "scenario_title": scenario.title,
                "options": scenario.settings,
                "sides": Billing.of(scenario).as_json["sides"],
            },
            **new.model_dump(exclude={"scenario", "options"}),
        )
        session.add(tournament)
    return tournament.id


def enter(database: Database, key: str, member: Member, salt: str) -> None:
    """Entering again changes nothing."""
    with _before_the_start(database, key) as (_, tournament):
        if any(entry.user_id == member.id for entry in tournament.entries):
            return
        if len(tournament.field) >= tournament.places:
            raise Problem(HTTPStatus.CONFLICT, f"All {tournament.places} places are taken.")
        # Those who cannot play make way for good, or their return would overfill the field.
        tournament.entries = [*tournament.field, Entry(user_id=member.id, salt=salt)]


def withdraw(database: Database, key: str, member: Member, entrant_id: int) -> None:
    with _before_the_start(database, key) as (session, tournament):
        if entrant_id != member.id:
            _require_manager(tournament, member)
        entry = next((x for x in tournament.entries if x.user_id == entrant_id), None)
        if entry is None:
            raise Problem(HTTPStatus.NOT_FOUND, "This member has not entered.")
        tournament.entries.remove(entry)
        text = f"{member.name} took you off the list of entrants."
        _tell(session, tournament, member, [entry], "Your entry is withdrawn", text)


def cancel(database: Database, key: str, member: Member) -> None:
    with _before_the_start(database, key) as (session, tournament):
        _require_manager(tournament, member)
        text = f"{member.name} cancelled the tournament."
        _tell(session, tournament, member, tournament.field, "Cancelled", text, "/tournaments")
        session.delete(tournament)


def start(database: Database, key: str, member: Member) -> None:
    """Make every game, or none. Starting again changes nothing."""
    games = RoundRobin()
    with database.reading() as session:
        tournament = find_tournament(session, key)
        _require_manager(tournament, member)
        if not tournament.started_at:
            games.prepare(session, tournament)
    with database.writing() as session:
        tournament = find_tournament(session, key, lock=True)
        if tournament.started_at:
            return
        field = tournament.field
        if len(field) < 2:
            raise Problem(HTTPStatus.CONFLICT, "A tournament needs at least two entrants.")
        tournament.entries, tournament.started_at = field, now()
        text = f"You play {2 * (len(field) - 1)} games: against each opponent, one on each side."
        _tell(session, tournament, member, field, "Begun", text)
        games.begin(session, tournament)


@contextmanager
def _before_the_start(database: Database, key: str) -> Iterator[tuple[Session, StoredTournament]]:
    with database.writing() as session:
        tournament = find_tournament(session, key, lock=True)
        if tournament.started_at:
            raise Problem(HTTPStatus.CONFLICT, "The tournament has already begun.")
        yield session, tournament


def _require_manager(tournament: StoredTournament, member: Member) -> None:
    if not may_manage(tournament, member):
        raise Problem(HTTPStatus.FORBIDDEN, "Only the organiser or an admin can do this.")


def _tell(
    session: Session,
    tournament: StoredTournament,
    actor: Member,
    entries: list[Entry],
    subject: str,
    text: str,
    path: str | None = None,
) -> None:
    notice = Notice(
        topic=Topic.INVITATION,
        subject=f"{subject}: {tournament.title}",
        text=text,
        path=path or f"/tournaments/{tournament.id}",
    )
    for entry in entries:
        if entry.user_id != actor.id:
            notify(session, entry.user_id, notice)
