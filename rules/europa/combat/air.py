"""Rule 5.7: air points, and the defender's answer to an attack."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.orders import Pass
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.standing import ASK
from rules.core.steps import Offer
from rules.core.units import Side
from rules.eastern_front import Terrain
from rules.europa.combat.assessment import Odds
from rules.europa.combat.battle import BattleStep
from rules.europa.combat.results import resolve
from rules.europa.effects import spend
from rules.europa.orders import AirSupport
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.standing import AIR_DEFENSE, Flying


def air_limit(position: EuropaPosition, side: Side) -> int:
    """The most points that a side can put into one battle now."""
    return min(position.ledger.left(side).air, position.scenario.air_per_battle)


def air_warnings(position: EuropaPosition, defender: Side) -> Iterable[str]:
    if points := air_limit(position, defender):
        yield f"The defender may add up to {counted(points, 'air point')} (rule {Rule.AIR})."


def why_not_fly(position: EuropaPosition, side: Side, points: int) -> Refusal | None:
    if points <= air_limit(position, side):
        return None
    left, most = position.ledger.left(side).air, position.scenario.air_per_battle
    reason = f"You have {counted(left, 'air point')}, and one battle can take {most}, not {points}"
    return Refusal(Rule.AIR, reason)


class DefensiveAir(BattleStep):
    """The defender adds air points or declines. Then the die is rolled."""

    id = "defensive_air"
    title = "Air support in defence"
    rule = Rule.AIR

    def proceed(self, play: EuropaPlay) -> None:
        position = play.position
        useful = self._useful(position)
        if not useful:
            self._fly(play, 0)
            return
        answer = play.consult(self.side, AIR_DEFENSE, position.units(self.battle.defenders))
        if answer != ASK:
            in_city = position.board.terrain[self.battle.hex] is Terrain.CITY
            flies = answer == Flying.USEFUL or (answer == Flying.CITIES and in_city)
            self._fly(play, min(useful) if flies else 0)

    def prompt(self, position: EuropaPosition) -> str:
        odds = Odds(position, self.battle)
        plight = "is being overrun" if self.battle.is_overrun else "is attacked"
        return (
            f"{self.place(position)} {plight} by {odds.attacking_force}: {odds.summary()}. "
            f"Will you add air points? You have {position.ledger.left(self.side).air}."
        )

    def offers(self, position: EuropaPosition) -> Iterable[Offer]:
        yield Offer(Pass(), "No air support")
        for points, column in self._useful(position).items():
            yield Offer(AirSupport(points=points), f"{counted(points, 'air point')}, for {column}")

    def on_air_support(self, play: EuropaPlay, order: AirSupport) -> None:
        enforce(why_not_fly(play.position, self.side, order.points))
        self._fly(play, order.points)

    def on_pass(self, play: EuropaPlay, order: Pass) -> None:
        self._fly(play, 0)

    def _useful(self, position: EuropaPosition) -> dict[int, str]:
        """The fewest points that bring the odds down to each lower column."""
        odds, table = Odds(position, self.battle), position.scenario.combat_table
        fewest: dict[str, int] = {}
        for points in range(air_limit(position, self.side) + 1):
            fewest.setdefault(table.column(odds.attack, odds.defense + points), points)
        return {points: column for column, points in fewest.items() if points}

    def _fly(self, play: EuropaPlay, points: int) -> None:
        spend(play, self.side, air=points)
        play.finish(*resolve(play, replace(self.battle, defense_air=points)))
