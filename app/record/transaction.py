"""The one transaction through which a match changes."""

import hashlib
from dataclasses import replace
from http import HTTPStatus
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from app.members.names import Names
from app.members.presence import hold
from app.members.schemas import SERVER, Member
from app.platform.database import Database, table_of
from app.platform.facts import publish
from app.platform.prepared import Prepared
from app.platform.problems import Problem
from app.record import history, store
from app.record.access import find_match
from app.record.change import Change, Command
from app.record.drafts import Draft, draft, new_stamp
from app.record.facts import facts_of
from app.record.history import Revision
from app.record.match import Match
from app.record.models import Snapshot, StoredRevision
from app.record.particulars import changed_particulars, particulars
from rules.core.standing import StandingOrders
from rules.core.units import Side

_DIGEST_LENGTH = 16
"""It only tells a repeat from a client's slip, and is stored with every order."""
_APPEND = Prepared(insert(table_of(StoredRevision)))
_SNAPSHOT = Prepared(insert(table_of(Snapshot)))


class Idempotency(NamedTuple):
    key: str
    request_digest: str

    @classmethod
    def of(cls, key: str | None, request: BaseModel) -> "Idempotency | None":
        if not key:
            return None
        digest = hashlib.sha256(request.model_dump_json().encode()).hexdigest()
        return cls(key, digest[:_DIGEST_LENGTH])


class Appended(NamedTuple):
    match: Match
    revision: Revision


def transact(
    database: Database,
    game_id: str,
    member: Member,
    command: Command,
    invitation: str | None = None,
) -> Match:
    """Lock, check, append and commit. Whatever is raised on the way changes nothing."""
    with database.writing() as session:
        match = find_match(session, game_id, member, invitation=invitation, lock=True)
        return record(session, match, member, command(session, match, member))


def record(session: Session, match: Match, actor: Member, change: Change) -> Match:
    """Append to a match that is locked, or new. Call it directly to change several at once."""
    return append_locked(session, draft(session, match, actor, change)).match


def append_locked(session: Session, drafted: Draft, once: Idempotency | None = None) -> Appended:
    appended = append(session, drafted, once)
    if appended is None:
        raise LookupError(f"game {drafted.match.id} was not locked, and has moved")
    return appended


def append(session: Session, drafted: Draft, once: Idempotency | None = None) -> Appended | None:
    """Write a revision and publish its facts, unless the match has moved since it was drafted."""
    before, saved = drafted.before, drafted.match
    _require_present(session, drafted)
    if not store.save(session, before, saved):
        return None
    for fact in facts_of(drafted):
        publish(session, fact)
    match = drafted.match
    if match is not saved:
        store.save(session, saved, match)

    change = drafted.change
    revision = Revision(
        number=match.revision,
        side=change.side,
        created_at=match.updated_at,
        order_given=change.order,
        rolls=change.rolls,
        events=drafted.events,
        changes=changed_particulars(before, match) if before.stamp else {},
        patch=drafted.patch,
        last_seq=match.last_seq,
        undoable=match.bookmarks.undoable,
    )
    origin = {
        "game_id": match.id,
        "user_id": None if drafted.actor is SERVER else drafted.actor.id,
        "idempotency_key": once and once.key,
        "request_digest": once and once.request_digest,
    }
    _APPEND.run(session, revision._asdict() | origin)
    if drafted.snapshot:
        whole = {"particulars": particulars(match), "position": drafted.snapshot}
        _SNAPSHOT.run(session, {"game_id": match.id, "revision": match.revision, **whole})
    store.remember(session, match)
    return Appended(match, revision)


def _require_present(session: Session, drafted: Draft) -> None:
    """Whatever the command, nobody is given a seat while they are leaving the club."""
    before, match = drafted.before, drafted.match
    if before.stamp and match.seats is before.seats:
        return
    newcomers = match.named_members - (before.named_members if before.stamp else set())
    for member_id in newcomers and newcomers - hold(session, newcomers):
        name = Names(session)[member_id].name
        raise Problem(HTTPStatus.CONFLICT, f"{name} can no longer play here.")


def first_attempt(
    session: Session, match: Match, member: Member, once: Idempotency
) -> Revision | None:
    """The revision that this same request has made already, if any."""
    query = select(StoredRevision.number, StoredRevision.request_digest).where(
        StoredRevision.game_id == match.id,
        StoredRevision.user_id == member.id,
        StoredRevision.idempotency_key == once.key,
    )
    first = session.execute(query).first()
    if first and not first.request_digest.startswith(once.request_digest):
        detail = "This Idempotency-Key has been used for a different order."
        raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, detail)
    return first and history.revisions(session, match, first.number, first.number)[0]


def keep_standing_orders(
    session: Session, match: Match, side: Side, orders: StandingOrders
) -> Match:
    """They are secret, and so make no revision. An order drafted with the old ones is redone."""
    seat = match.seats[side]._replace(standing_orders=orders.model_dump(mode="json"))
    after = replace(match.with_seat(seat), stamp=new_stamp())
    store.save(session, match, after)
    store.remember(session, after)
    return after
