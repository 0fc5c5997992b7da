"""Rules 6.4 and 6.7: the attacker pushes defenders back, and their owner may pull them back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import ClassVar

from rules.core.hexes import Hex
from rules.core.prose import counted
from rules.core.standing import ASK
from rules.core.units import Unit, ids, names
from rules.dispersal.combat.battle import Battle, BattleStep
from rules.dispersal.combat.meanings import recounted
from rules.dispersal.effects import disperse
from rules.dispersal.marks import Mark
from rules.dispersal.position import DispersalPlay, DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.dispersal.scenario import Code
from rules.dispersal.standing import PULL_BACK, PULL_BACK_TOWARD, When
from rules.mechanics.paths import Path, Paths, paths_of
from rules.mechanics.retreat import Retreating, routes_away
from rules.mechanics.stacking import has_room


def can_all_retreat(position: DispersalPosition, battle: Battle, length: int) -> bool:
    """Whether every defender would find room within `length` hexes, together or apart."""
    defenders = position.units(battle.defenders)
    refuges = [routes_away(position, x, length, battle.hex, battle.origins) for x in defenders]

    def fits(choice: tuple[Hex, ...]) -> bool:
        placed = list(zip(defenders, choice, strict=True))
        return all(has_room(position, x, [u for u, hex in placed if hex == x]) for x in choice)

    return any(map(fits, product(*refuges)))


@dataclass(frozen=True)
class Push(BattleStep, Retreating[DispersalPosition]):
    """The defenders may be taken up to `length` hexes back."""

    id = "push"
    title = "Pushing the defenders back"
    rule = Rule.RETREAT
    verb = "Push"
    declining: ClassVar[str | None] = "Leave them where they are"

    length: int

    def paths(self, position: DispersalPosition, unit: Unit) -> Paths:
        return paths_of(
            routes_away(position, unit, self.length, self.battle.hex, self.battle.origins)
        )

    def explanation(self, position: DispersalPosition, unit: Unit) -> str:
        return "a retreat leads away from the attackers and their zones of control"

    def prompt(self, position: DispersalPosition) -> str:
        reach = counted(self.length, "hex", "hexes")
        return f"Push the defenders of {self.place(position)} back, up to {reach}, or leave them."


class ForcedWithdrawal(Push):
    """The defenders must go. The attacker chooses only where."""

    id = "forced_withdrawal"
    title = "The defenders withdraw"
    verb = "Withdraw"
    declining = None

    def prompt(self, position: DispersalPosition) -> str:
        return f"The defenders of {self.place(position)} must withdraw. Choose a hex for each."


@dataclass(frozen=True)
class PullBack(Push):
    """The defenders' owner chooses, and those that go are Dispersed."""

    id = "pull_back"
    title = "Pulling back"
    verb = "Pull back"
    declining = "Stay put"

    result: Code | None = None

    def proceed(self, play: DispersalPlay) -> None:
        for unit in self.movable(play.position):
            answer = play.consult(self.side, PULL_BACK, [unit])
            if answer == When.ALWAYS:
                self.go(play, [unit], self.paths(play.position, unit)[self._preferred(play, unit)])
            if answer != ASK:
                return self.strike_off(play, unit)
        return super().proceed(play)

    def prompt(self, position: DispersalPosition) -> str:
        return (
            f"{recounted(position, self.battle, self.result)} "
            f"{names(self.movable(position))} may pull back one hex, and will then be Dispersed."
        )

    def go(self, play: DispersalPlay, column: Sequence[Unit], path: Path) -> None:
        super().go(play, column, path)
        fresh = [x for x in play.position.units(ids(column)) if Mark.SHAKEN not in x.marks]
        disperse(play, fresh, self.rule, by_enemy=True)

    def _preferred(self, play: DispersalPlay, unit: Unit) -> Hex:
        position, toward = play.position, play.consult(self.side, PULL_BACK_TOWARD, [unit])
        goals = [position.board.hex(toward)] if toward else position.scenario.homes[self.side]
        return min(self.choices(position, unit), key=lambda x: (min(map(x.distance, goals)), x))
