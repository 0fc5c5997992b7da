"""The positions at a game's last few hand-overs, and going back to one."""

from collections.abc import Collection, Sequence
from typing import Literal

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import Checkpoint, StoredGame
from rules.core.events import Event
from rules.core.units import Side

KEPT = 8


class Rewound(Event):
    type: Literal["rewind"] = "rewind"
    to: int
    """The revision whose position is back on the board. The orders since then no longer count."""


def kept(session: Session, game: StoredGame) -> Sequence[Checkpoint]:
    """The latest first."""
    query = select(Checkpoint).where(Checkpoint.game_id == game.id)
    return session.scalars(query.order_by(Checkpoint.revision.desc())).all()


def keep(session: Session, game: StoredGame, earlier: Sequence[Checkpoint]) -> None:
    """Add the present position to those that `kept` gave, and drop the oldest."""
    for old in earlier[KEPT - 1 :]:
        session.delete(old)
    view, side = game.view, Side(game.view["active"])
    title = f"turn {view['turn']} ({view['date']}), {side.label} side, {view['phase_title']}"
    session.add(
        Checkpoint(
            game_id=game.id, revision=game.revision, side=side, title=title, state=game.state
        )
    )


def last_turn_of(loaded: LoadedGame, sides: Collection[Side]) -> Checkpoint | None:
    """Where a player's latest turn began, not counting one in which they have done nothing yet."""
    own = (x for x in kept(loaded.session, loaded.stored) if x.side in sides)
    return next((x for x in own if x.state != loaded.stored.state), None)


def go_back(
    loaded: LoadedGame, point: Checkpoint, order: str, side: Side | None, text: str
) -> Change:
    """The dice do not go back: whatever is fought again gets new rolls."""
    game = loaded.load(point.state)
    later = (Checkpoint.game_id == point.game_id) & (Checkpoint.revision >= point.revision)
    loaded.session.execute(delete(Checkpoint).where(later))
    return Change(
        order={"type": order, "to": point.revision},
        side=side,
        events=[Rewound(text=text, side=side, to=point.revision)],
        game=game,
        fields={"proposal": None},
        restarts_turn=True,
    )
