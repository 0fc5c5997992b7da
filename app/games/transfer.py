"""Exporting a game, and importing one."""

from http import HTTPStatus

from sqlalchemy import insert
from sqlalchemy.orm import Session

from app.accounts.models import User
from app.accounts.schemas import Member
from app.database import Database
from app.games import history
from app.games.access import sides_of
from app.games.dice import begin_epoch, commitment_event
from app.games.export_format import Export
from app.games.loaded import LoadedGame
from app.games.models import DiceEpoch, Revision, Seat, StoredGame
from app.games.opening import Terms, blank_game
from app.games.transaction import record
from app.problems import Problem, cause_of
from app.scenarios.versions import kept_document
from rules.core import saving
from rules.core.data import Json
from rules.core.events import Event
from rules.core.game import Game
from rules.core.standing import StandingOrders
from rules.core.units import Side
from rules.core.view import public_view
from rules.registry import set_up


def export_game(session: Session, game: StoredGame, viewer: Member | None) -> Json:
    """Built from stored rows alone, so it works even if the game's rules fail."""
    return {
        "kind": "hexpost-game",
        "format": 1,
        "players": {side: seat["name"] for side, seat in game.view["seats"].items()},
        "result": game.view["result"],
        "dice": game.view["dice"],
        "standing_orders": {x: game.seat(x).standing_orders for x in sides_of(game, viewer)},
        "scenario": kept_document(session, game.scenario_digest),
        "state": game.state,
        "history": [
            {
                "revision": revision.number,
                "side": revision.side,
                "time": revision.created_at.isoformat(),
                "order": revision.order,
                "rolls": revision.rolls,
                "events": revision.events,
                "changes": revision.changes,
            }
            for revision in history.revisions_after(session, game, -1)
        ],
    }


def import_game(database: Database, member: Member, export: Export) -> StoredGame:
    """A private copy with the importer in both seats. An unfinished one gets fresh dice."""
    position = _validated_position(export)
    result = export.result or position.state.result
    past = _revision_rows(export)
    with database.writing() as session:
        user = session.get_one(User, member.id)
        seats = [Seat(side=x, computer=False, standing_orders=_orders(export, x)) for x in Side]
        for seat in seats:
            seat.sit(user)
        game = blank_game(session, Terms(set_up=position, private=True), seats)
        _carry_on(game, export, past[-1]["last_seq"])
        events = [Event(type="import", text=f"{member.name} imported the game.")]
        loaded = LoadedGame(session, game)
        if result is None:
            events.append(commitment_event(begin_epoch(game, [])))
            if not position.state.agenda:
                position, opening, _ = position.start(loaded.dice, loaded.secrets)
                events += opening
        change = history.Change(
            order={"type": "import"},
            side=None,
            events=events,
            game=position,
            result=result,
            rolls=loaded.dice.rolls,
        )
        record(loaded, member, change)
        session.execute(insert(Revision).values(game_id=game.id), past)
    return game


def _validated_position(export: Export) -> Game:
    try:
        opening = set_up(export.scenario)
        game = saving.load(opening.ruleset, opening.scenario, export.state)
        for fault in game.ruleset.faults(game.position):
            raise ValueError(fault.cause)
        for side, orders in export.standing_orders.items():
            orders.check(game.position, side, game.ruleset.questions[side])
        _require_playable(game)
    except ValueError as error:
        detail = f"This file cannot be imported: {cause_of(error)}"
        raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, detail) from error
    return game


def _require_playable(game: Game) -> None:
    """Each step can be valid by itself, and still be about units that are not there."""
    try:
        public_view(game)
        side = game.state.active if game.state.agenda else None
        stuck = side is not None and not game.actors(side) and not game.offers(side)
    except LookupError as error:
        raise ValueError(f"its current step does not fit its position: {error}") from error
    if stuck:
        raise ValueError("its current step allows no order")


def _orders(export: Export, side: Side) -> Json:
    return export.standing_orders.get(side, StandingOrders()).model_dump(mode="json")


def _carry_on(game: StoredGame, export: Export, last_seq: int) -> None:
    """Give the new row the old game's dice and counters."""
    game.epochs = [DiceEpoch(number=n, **x.model_dump()) for n, x in enumerate(export.dice, 1)]
    game.rolls_made, game.revision = len(export.rolls), len(export.history) - 1
    game.view |= {"imported": True, "last_seq": last_seq}


def _revision_rows(export: Export) -> list[Json]:
    """They are made before the transaction, which other writers may have to wait for."""
    rows, last_seq = [], 0
    for exported in export.history:
        last_seq += len(exported.events)
        rows.append(
            {"number": exported.revision, "last_seq": last_seq, "created_at": exported.time}
            | exported.model_dump(mode="json", exclude={"revision", "time"})
        )
    return rows
