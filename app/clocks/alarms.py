"""The job that tells a player of a low clock, and then both that it has run out."""

from datetime import datetime

from app.clocks.clock import Clock, in_words
from app.database import Database, now
from app.games.access import SERVER, find_game
from app.games.announcements import tell
from app.jobs.queue import Claim, release
from app.notices.queue import Topic
from rules.core.units import Side


def ring(database: Database, claim: Claim) -> datetime | None:
    """The job is settled along with its notices, so that no crash can repeat them."""
    with database.writing() as session:
        game = find_game(session, claim.key, SERVER, lock=True)
        clock = Clock.of(game.view)
        if clock is None or clock.deadline is None:
            return None
        side = Side(game.view["active"])
        late, waiting = game.seat(side).user_id, game.seat(side.enemy).user_id
        has_run_out = clock.has_run_out
        if not release(session, claim, None if has_run_out else clock.deadline):
            return None
        if has_run_out:
            text = "You can still move, unless your opponent claims the game first."
            tell(session, game, late, Topic.CLOCK, "Your time has run out", text)
            text = "You may claim the game, or wait for as long as you like."
            tell(session, game, waiting, Topic.CLOCK, "Your opponent's time has run out", text)
        else:
            text = f"You have about {in_words(clock.deadline - now())} left for your turn."
            tell(session, game, late, Topic.CLOCK, "Your clock is low", text)
    return None
