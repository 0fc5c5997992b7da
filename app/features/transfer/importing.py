"""Making a new game of an export."""

from dataclasses import replace
from http import HTTPStatus

from app.catalogue.versions import digest_of, keep
from app.features.transfer.export_format import Export
from app.members.schemas import Member
from app.platform.database import Database
from app.platform.problems import Problem, cause_of
from app.record.change import Change, commitment_event, logged
from app.record.dice import Epoch
from app.record.founding import following, new_match, storing_past
from app.record.history import Revision
from app.record.match import Billing, Match, Seat, Terms, Verdict
from app.record.transaction import record
from rules.core import saving
from rules.core.data import Json
from rules.core.game import Game
from rules.core.standing import StandingOrders
from rules.core.state import Result
from rules.core.units import Side
from rules.core.view import public_view
from rules.registry import set_up


def import_game(database: Database, member: Member, export: Export, weight: int) -> Match:
    """A private copy with the importer in both seats. An unfinished one gets fresh dice."""
    game, past = _validated_position(export), _revisions(export)
    seats = [Seat(x, standing_orders=_orders(export, x)).taken_by(member.id) for x in Side]
    epochs = [Epoch(x.first_roll, x.commitment, tuple(x.salts), x.secret) for x in export.dice]
    terms = Terms(Billing.of(game.scenario, imported=True), digest_of(game.scenario), private=True)
    match = replace(following(new_match(terms, seats), past, weight), epochs=tuple(epochs))
    change = _taken_up(match, game, export.result or game.state.result)
    change = change.introduced_by(logged("import", (member.id, " imported the game.")))
    store_past = storing_past(database, match, past)
    with database.writing() as session:
        keep(session, game.scenario)
        match = record(session, match, member, change)
        store_past(session)
    return match


def _taken_up(match: Match, game: Game, result: Result | None) -> Change:
    order = {"type": "import"}
    if result:
        return Change(match, order, None, [], game, Verdict(result.winner, result.reason))
    match = match.with_fresh_dice(())
    if game.state.agenda:
        return Change(match, order, None, [commitment_event(match)], game)
    return Change.played(match, order, None, game.start).introduced_by(commitment_event(match))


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


def _revisions(export: Export) -> list[Revision]:
    revisions, last_seq = [], 0
    for exported in export.history:
        last_seq += len(exported.events)
        shown = exported.model_dump(mode="json", exclude={"revision", "time", "order"})
        revisions.append(
            Revision(
                number=exported.revision,
                created_at=exported.time,
                order_given=exported.order,
                patch=None,
                last_seq=last_seq,
                undoable=None,
                **shown,
            )
        )
    return revisions
