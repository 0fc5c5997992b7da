"""Rules 6.4 and 6.7: the attacker pushes defenders back, and their owner may pull them back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import ClassVar

from rules.core.hexes import Hex
from rules.core.orders import Order, Pass, Retreat
from rules.core.prose import counted, listing
from rules.core.refusal import Refusal
from rules.core.standing import ASK
from rules.core.steps import Offer, UnitId
from rules.core.units import Unit, ids
from rules.dispersal.combat.battle import Battle, BattleStep
from rules.dispersal.effects import DispersalPlay, disperse, relocate
from rules.dispersal.marks import Mark
from rules.dispersal.position import DispersalPosition, denied_to
from rules.dispersal.rulebook import Rule
from rules.dispersal.stacking import has_room, require_room
from rules.dispersal.standing import PULL_BACK, PULL_BACK_TOWARD, When
from rules.mechanics.retreats import paths_away


def _paths(
    position: DispersalPosition, battle: Battle, unit: Unit, length: int
) -> dict[Hex, tuple[Hex, ...]]:
    closed = denied_to(position, battle.attacker.enemy, position.zone_of_control(battle.attacker))
    closed |= position.off_limits(unit)
    shunned = battle.origins if position.scenario.combat.retreat_shuns_attackers else ()
    return paths_away(position.board, unit.hex, length, battle.hex, shunned, closed)


def can_all_retreat(position: DispersalPosition, battle: Battle, length: int) -> bool:
    """Whether every defender would find room within `length` hexes, together or apart."""
    defenders = position.units(battle.defenders)
    refuges = [_paths(position, battle, unit, length) for unit in defenders]

    def fits(choice: tuple[Hex, ...]) -> bool:
        placed = list(zip(defenders, choice, strict=True))
        return all(has_room(position, x, [u for u, hex in placed if hex == x]) for x in choice)

    return any(map(fits, product(*refuges)))


@dataclass(frozen=True)
class Withdrawal(BattleStep):
    """`pending` are the defenders that may still be taken up to `length` hexes back."""

    rule = Rule.RETREAT
    verb: ClassVar[str]
    declining: ClassVar[str]

    pending: tuple[UnitId, ...]
    length: int

    def refuges(self, position: DispersalPosition, unit: Unit) -> list[Hex]:
        if unit.id not in self.pending:
            return []
        paths = _paths(position, self.battle, unit, self.length)
        return [hex for hex in paths if has_room(position, hex, [unit])]

    def movable(self, position: DispersalPosition) -> list[Unit]:
        return [unit for unit in position.units(self.pending) if self.refuges(position, unit)]

    def offers(self, position: DispersalPosition) -> Iterable[Offer]:
        return [Offer(Pass(), self.declining)]

    def offers_for(self, position: DispersalPosition, unit: Unit) -> Iterable[Offer]:
        for label in position.board.labels(self.refuges(position, unit)):
            yield Offer(Retreat(units=(unit.id,), to=label), f"{self.verb} to {label}")

    def apply(self, play: DispersalPlay, order: Order) -> None:
        match order:
            case Retreat():
                units = [play.position.unit(unit_id) for unit_id in order.units]
                self.withdraw(play, units, play.position.board.hex(order.to))
            case Pass():
                play.finish()
            case _:
                super().apply(play, order)

    def withdraw(self, play: DispersalPlay, units: Sequence[Unit], target: Hex) -> None:
        position = play.position
        for unit in units:
            if unit.id not in self.pending:
                raise Refusal(self.rule, f"{unit.name} is not one of the units that may retreat")
            if unit.hex != units[0].hex:
                raise Refusal(self.rule, "Units that retreat together must start in the same hex")
        confined = max(units, key=lambda unit: len(position.off_limits(unit)))
        paths = _paths(position, self.battle, confined, self.length)
        if target not in paths:
            roomy = (hex for hex in paths if has_room(position, hex, units))
            ways = listing(position.board.labels(roomy), "or") or "no hex"
            raise Refusal(
                self.rule,
                f"{position.board.label(target)} is no way back: a retreat leads away from the "
                f"attackers and their zones of control. It can end in {ways}",
            )
        require_room(position, target, units)
        relocate(play, units, paths[target], "retreat", self.rule)
        self.settle(play, units)

    def settle(self, play: DispersalPlay, units: Sequence[Unit]) -> None:
        play.finish(replace(self, pending=tuple(x for x in self.pending if x not in ids(units))))


@dataclass(frozen=True)
class Push(Withdrawal):
    id = "push"
    title = "Pushing the defenders back"
    verb = "Push"
    declining = "Leave them where they are"

    def proceed(self, play: DispersalPlay) -> None:
        if not self.movable(play.position):
            play.finish()

    def prompt(self, position: DispersalPosition) -> str:
        reach = counted(self.length, "hex", "hexes")
        return f"Push the defenders of {self.place(position)} back, up to {reach}, or leave them."


@dataclass(frozen=True)
class ForcedWithdrawal(Push):
    """The defenders must go. The attacker chooses only where."""

    id = "forced_withdrawal"
    title = "The defenders withdraw"
    verb = "Withdraw"

    def prompt(self, position: DispersalPosition) -> str:
        return f"The defenders of {self.place(position)} must withdraw. Choose a hex for each."

    def offers(self, position: DispersalPosition) -> Iterable[Offer]:
        return ()

    def apply(self, play: DispersalPlay, order: Order) -> None:
        if isinstance(order, Pass):
            raise Refusal(self.rule, "The defenders must withdraw; choose a hex for each")
        super().apply(play, order)


@dataclass(frozen=True)
class PullBack(Withdrawal):
    id = "pull_back"
    title = "Pulling back"
    verb = "Pull back"
    declining = "Stay put"

    def proceed(self, play: DispersalPlay) -> None:
        movable = self.movable(play.position)
        if not movable:
            play.finish()
        for unit in movable:
            answer = play.consult(self.side, PULL_BACK, [unit])
            if answer == When.ALWAYS:
                self.withdraw(play, [unit], self._preferred_refuge(play, unit))
                return
            if answer != ASK:
                self.settle(play, [unit])
                return

    def prompt(self, position: DispersalPosition) -> str:
        return (
            f"After the attack on {self.place(position)}, your units may pull back one hex. "
            "Those that do are Dispersed."
        )

    def withdraw(self, play: DispersalPlay, units: Sequence[Unit], target: Hex) -> None:
        super().withdraw(play, units, target)
        fresh = [x for x in play.position.units(ids(units)) if Mark.SHAKEN not in x.marks]
        disperse(play, fresh, self.rule, by_enemy=True)

    def _preferred_refuge(self, play: DispersalPlay, unit: Unit) -> Hex:
        position = play.position
        toward = play.consult(self.side, PULL_BACK_TOWARD, [unit])
        goals = [position.board.hex(toward)] if toward else position.home(self.side)
        return min(
            self.refuges(position, unit), key=lambda hex: (min(map(hex.distance, goals)), hex)
        )
