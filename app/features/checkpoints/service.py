from collections.abc import Collection, Sequence

from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session

from app.features.checkpoints.models import Checkpoint
from app.members.names import Words
from app.platform.database import table_of
from app.record import history
from app.record.change import Change, logged
from app.record.facts import HandedOver
from app.record.match import Match
from rules.core.units import Side

_INSERT = insert(table_of(Checkpoint))


def note_hand_over(session: Session, fact: HandedOver) -> None:
    match, (turn, date, phase_title, _) = fact.match, fact.match.heading
    title = f"turn {turn} ({date}), {match.side_name(fact.side)} side, {phase_title}"
    row = {"game_id": match.id, "revision": match.revision, "side": fact.side, "title": title}
    session.connection().execute(_INSERT, row)


def of(session: Session, match: Match) -> Sequence[Checkpoint]:
    """The latest first."""
    query = select(Checkpoint).where(Checkpoint.game_id == match.id)
    return session.scalars(query.order_by(Checkpoint.revision.desc())).all()


def last_turn_of(session: Session, match: Match, sides: Collection[Side]) -> Checkpoint | None:
    """Where a player's latest turn began, not counting one in which they have done nothing yet."""
    present = history.position_of(session, match).state
    for point in of(session, match):
        if point.side in sides:
            then = history.moment_at(session, match, point.revision).position.state
            if then != present:
                return point
    return None


def go_back(
    session: Session, match: Match, point: Checkpoint, order: str, side: Side | None, text: Words
) -> Change:
    """The dice do not go back: whatever is fought again gets new rolls."""
    revision = point.revision
    game = history.game_at(session, match, revision)
    later = (Checkpoint.game_id == match.id) & (Checkpoint.revision >= revision)
    session.execute(delete(Checkpoint).where(later))
    events = [logged("rewind", text, side, to=revision)]
    return Change(match, {"type": order, "to": revision}, side, events, game, restarts_turn=True)
