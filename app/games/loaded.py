"""A stored game as the rules need it: its position, its dice and its players' secrets."""

from sqlalchemy.orm import Session

from app.games import recent
from app.games.dice import GameDice
from app.games.models import StoredGame
from app.scenarios.versions import kept_set_up
from rules.core import saving
from rules.core.data import Json
from rules.core.game import Game
from rules.core.standing import StandingOrders
from rules.core.units import Side


class LoadedGame:
    def __init__(self, session: Session, stored: StoredGame) -> None:
        self.session = session
        self.stored = stored
        self.dice = GameDice(stored)

    @property
    def set_up(self) -> Game:
        return kept_set_up(self.session, self.stored.scenario_digest)

    def load(self, state: Json | None = None) -> Game:
        """The current position, or an earlier `state` of the same game."""
        known = None if state else recent.recall(self.stored)
        if known and known.game:
            return known.game
        game = saving.load(self.set_up.ruleset, self.set_up.scenario, state or self.stored.state)
        if state is None:
            recent.remember(self.stored, game)
        return game

    def secrets(self, side: Side) -> StandingOrders:
        return StandingOrders.model_validate(self.stored.seat(side).standing_orders)
