"""Making, listing, naming and discarding a member's plans."""

from dataclasses import replace
from http import HTTPStatus
from itertools import count

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from app.features.plans.lines import line_between
from app.features.plans.schemas import NewPlan
from app.members.facts import Departed
from app.members.schemas import Member
from app.platform.database import Database
from app.platform.problems import Problem
from app.record import history, store
from app.record.access import find_match, sides_of
from app.record.change import Change, logged
from app.record.drafts import draft
from app.record.founding import new_match
from app.record.length import require_room
from app.record.match import Attachment, Match, Seat, Terms
from app.record.models import NO_PLAN, StoredGame, StoredSeat
from app.record.transaction import append_locked
from app.views.schemas import Plan
from rules.core.data import Json
from rules.core.game import Game
from rules.core.units import Side

MOST_FOR_A_GAME = 20
MOST_IN_ALL = 200

PLAN = Attachment("plan", Plan)


def plan_in(match: Match) -> Plan:
    if plan := PLAN.of(match):
        return plan
    raise Problem(HTTPStatus.CONFLICT, "This is a game, and not a plan.")


def plans_for(session: Session, match: Match, member: Member) -> list[Match]:
    """Those for a game, or for the same game as a plan. The latest comes first."""
    query = _plans_of(member.id).where(StoredGame.plan_of == _game_of(match))
    ids = session.scalars(query.order_by(StoredGame.updated_at.desc(), StoredGame.id)).all()
    return store.load_many(session, ids)


def make(database: Database, game_id: str, member: Member, new: NewPlan) -> Match:
    """A copy of a plan is another plan for the same game."""
    with database.reading() as session:
        source = find_match(session, game_id, member)
        number = source.revision if new.revision is None else new.revision
        game = _playable_at(session, source, number)
        name = new.name or _free_name(plans_for(session, source, member))
        order: Json = {"type": "plan"}
        if parent := PLAN.of(source):
            plan = parent.model_copy(update={"name": name})
            order["line"] = [given.as_json() for given in line_between(session, source, 0, number)]
        else:
            plan = Plan(name=name, game=source.id, revision=number)
        match = PLAN.put(_match_like(source, member), plan)
        drafted = draft(session, match, member, _opening(match, game, order))
    with database.writing() as session:
        # The lock keeps two requests from both taking the last place.
        _require_place(session, find_match(session, game_id, member, lock=True), member)
        return append_locked(session, drafted).match


def rename(_session: Session, match: Match, _member: Member, name: str) -> Change:
    renamed, side = plan_in(match).model_copy(update={"name": name}), next(iter(Side))
    require_room(match, side)
    event = logged("plan", f"The plan is now called {name}.")
    return Change.aside(PLAN.put(match, renamed), "name_plan", side, event)


def discard(database: Database, plan_id: str, member: Member) -> None:
    with database.writing() as session:
        match = find_match(session, plan_id, member, lock=True)
        plan_in(match)
        store.erase(session, match)


def discard_all(session: Session, fact: Departed) -> None:
    for match in store.load_locked(session, _plans_of(fact.member.id)):
        store.erase(session, match)


def _game_of(match: Match) -> str:
    return match.terms.plan_of or match.id


def _plans_of(member_id: int) -> Select[str]:
    seated = select(StoredSeat.game_id).where(StoredSeat.user_id == member_id)
    return select(StoredGame.id).where(StoredGame.id.in_(seated), ~NO_PLAN)


def _playable_at(session: Session, source: Match, number: int) -> Game:
    history.require_reached(source, number)
    game = history.game_at(session, source, number)
    if game.state.result:
        detail = f"Nothing is left to play at revision {number}. Plan from an earlier position."
        raise Problem(HTTPStatus.CONFLICT, detail)
    return game


def _free_name(others: list[Match]) -> str:
    taken = {plan_in(other).name for other in others}
    return next(name for number in count(1) if (name := f"Plan {number}") not in taken)


def _match_like(source: Match, member: Member) -> Match:
    """It has dice of its own, and no standing orders but those that are the member's already."""
    known = {side: source.seats[side].standing_orders for side in sides_of(source, member)}
    seats = [
        Seat(side, starter_id=member.id, standing_orders=known.get(side, {})).taken_by(member.id)
        for side in Side
    ]
    billing, digest, *_ = source.terms
    terms = Terms(billing, digest, private=True, plan_of=_game_of(source))
    return new_match(terms, seats).with_fresh_dice(())


def _opening(match: Match, game: Game, order: Json) -> Change:
    """The plan for a game that has not begun goes on to its first decision."""
    if game.state.agenda:
        change = Change(match, order, None, [], game)
    else:
        change = Change.played(match, order, None, game.start)
    told = logged("plan", "The plan begins here. Nothing in it happens in the game.")
    return replace(change, side=next(iter(Side))).introduced_by(told)


def _require_place(session: Session, source: Match, member: Member) -> None:
    query = _plans_of(member.id).add_columns(StoredGame.plan_of).order_by(StoredGame.updated_at)
    kept = session.execute(query).all()
    if sum(game_id == _game_of(source) for _, game_id in kept) >= MOST_FOR_A_GAME:
        detail = f"You have {MOST_FOR_A_GAME} plans for this game, which is the limit. Discard one."
        raise Problem(HTTPStatus.CONFLICT, detail)
    if len(kept) >= MOST_IN_ALL:
        oldest = kept[0].id
        detail = (
            f"You have {MOST_IN_ALL} plans in all, which is the limit. Discard some: "
            f"the longest unused is at /games/{oldest}."
        )
        raise Problem(HTTPStatus.CONFLICT, detail, oldest=oldest)
