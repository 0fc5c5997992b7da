"""Tournaments as anyone may see them."""

from http import HTTPStatus

from sqlalchemy import case, exists, select
from sqlalchemy.orm import Session

from app.features.ladder.results import games_with_starters, score
from app.features.ladder.schemas import Player
from app.features.tournaments.models import Pairing, StoredTournament
from app.features.tournaments.schemas import (
    Tournament,
    TournamentGame,
    TournamentList,
    TournamentStatus,
)
from app.features.tournaments.standings import standings
from app.members.schemas import Member
from app.platform.problems import Problem
from app.record.match import GameStatus
from app.record.models import StoredGame
from rules.core.units import Side

PAGE_SIZE = 20


def find_tournament(session: Session, key: str, *, lock: bool = False) -> StoredTournament:
    found = session.get(StoredTournament, key, with_for_update=lock) if key.isalnum() else None
    if found is None:
        raise Problem(HTTPStatus.NOT_FOUND, "There is no such tournament.")
    return found


def may_manage(stored: StoredTournament, viewer: Member | None) -> bool:
    return viewer is not None and (viewer.admin or viewer.id == stored.organiser_id)


def list_tournaments(session: Session, viewer: Member | None, offset: int) -> TournamentList:
    """Those open for entries, then those in play, then the finished; the latest first."""
    in_play = exists().where(
        Pairing.tournament_id == StoredTournament.id,
        Pairing.game_id == StoredGame.id,
        StoredGame.status != GameStatus.FINISHED,
    )
    stage = case((StoredTournament.started_at.is_(None), 0), (in_play, 1), else_=2)
    query = select(StoredTournament).order_by(
        stage, StoredTournament.created_at.desc(), StoredTournament.id
    )
    found = session.scalars(query.offset(offset).limit(PAGE_SIZE + 1)).all()
    return TournamentList(
        tournaments=[view(session, stored, viewer) for stored in found[:PAGE_SIZE]],
        next=offset + PAGE_SIZE if len(found) > PAGE_SIZE else None,
    )


def view(session: Session, stored: StoredTournament, viewer: Member | None) -> Tournament:
    entrants = [Player(id=entry.user_id, name=entry.user.name) for entry in stored.field]
    games = _games(session, stored)
    absent = {entry.user_id for entry in stored.field if not entry.can_play}
    table = standings(entrants, games, absent) if games else []
    status = _status(games)
    leaders = [Player(id=x.id, name=x.name) for x in table if x.rank == 1]
    return Tournament(
        **stored.scenario,
        id=stored.id,
        title=stored.title,
        status=status,
        organiser=Player(id=stored.organiser_id, name=stored.organiser.name),
        rated=stored.rated,
        days_per_turn=stored.days_per_turn,
        places=stored.places,
        entrants=entrants,
        entered=viewer is not None and any(viewer.id == player.id for player in entrants),
        winners=leaders if status is TournamentStatus.FINISHED else [],
        created_at=stored.created_at,
        started_at=stored.started_at,
        may_manage=may_manage(stored, viewer),
        standings=table,
        games=games,
    )


def _games(session: Session, stored: StoredTournament) -> list[TournamentGame]:
    query = games_with_starters().join(Pairing, Pairing.game_id == StoredGame.id)
    query = query.where(Pairing.tournament_id == stored.id)
    return [
        TournamentGame(
            id=game_id,
            axis=axis,
            soviet=soviet,
            score=score(winner, Side.AXIS) if status == GameStatus.FINISHED else None,
        )
        for game_id, axis, soviet, winner, status in session.execute(query.order_by(StoredGame.id))
        if axis and soviet
    ]


def _status(games: list[TournamentGame]) -> TournamentStatus:
    if not games:
        return TournamentStatus.OPEN
    in_play = any(game.score is None for game in games)
    return TournamentStatus.PLAYING if in_play else TournamentStatus.FINISHED
