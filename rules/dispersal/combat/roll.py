"""Rule 6.5, and the roll that follows it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules.core.assessment import Factor
from rules.core.events import Decided, Event
from rules.core.orders import Order, Pass
from rules.core.standing import ASK
from rules.core.steps import Offer
from rules.core.units import names
from rules.dispersal.combat.assessment import MEANINGS, Odds, ordered_to_stand
from rules.dispersal.combat.battle import BattleStep, Verdict
from rules.dispersal.combat.exchange import ExchangeOffer
from rules.dispersal.effects import DispersalPlay
from rules.dispersal.orders import NoRetreat
from rules.dispersal.position import DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.dispersal.scenario import Code
from rules.dispersal.standing import STAND, When


class Combat(Event):
    """`result` is the table's cell as printed, and `outcome` what it became."""

    type: Literal["combat"] = "combat"
    defenders: tuple[str, ...]
    attack: int
    defense: int
    shift: int
    column: str
    roll: int
    modifier: int
    result: Code
    outcome: Code
    factors: tuple[Factor, ...]


@dataclass(frozen=True)
class Stand(BattleStep):
    """The defender says whether to order "No Retreat!". Then the die is rolled."""

    id = "no_retreat"
    title = '"No Retreat!"'
    rule = Rule.NO_RETREAT

    def proceed(self, play: DispersalPlay) -> None:
        standing = ordered_to_stand(play.position, self.battle)
        if standing is not None:
            self._roll(play, no_retreat=standing)
            return
        answer = play.consult(self.side, STAND, play.position.units(self.battle.defenders))
        if answer != ASK:
            self._choose(play, no_retreat=answer == When.ALWAYS)

    def prompt(self, position: DispersalPosition) -> str:
        odds = Odds(position, self.battle)
        return (
            f"{self.place(position)} is attacked by {names(odds.attackers)}, at {odds.column}. "
            'Will you order "No Retreat!"? R1 would become D, R2 would become DE, and DE BR.'
        )

    def offers(self, position: DispersalPosition) -> Iterable[Offer]:
        return [Offer(Pass(), "Allow a retreat"), Offer(NoRetreat(), "No Retreat!")]

    def apply(self, play: DispersalPlay, order: Order) -> None:
        if isinstance(order, NoRetreat | Pass):
            self._choose(play, no_retreat=isinstance(order, NoRetreat))
        else:
            super().apply(play, order)

    def _choose(self, play: DispersalPlay, *, no_retreat: bool) -> None:
        if no_retreat:
            text = f'The defenders of {self.place(play.position)} were ordered: "No Retreat!"'
            label = play.position.board.label(self.battle.hex)
            play.log(Decided(text=text, rule=self.rule, side=self.side, hex=label))
        self._roll(play, no_retreat=no_retreat)

    def _roll(self, play: DispersalPlay, *, no_retreat: bool) -> None:
        battle, odds, roll = self.battle, Odds(play.position, self.battle), play.roll()
        rolled, result, reason = odds.read(roll, no_retreat=no_retreat)
        die = f"{roll}{odds.modifier:+}" if odds.modifier else str(roll)
        cell = f"{rolled}, which becomes {result} ({reason})" if reason else rolled
        play.log(
            Combat(
                text=(
                    f"{names(odds.attackers)} attacked {self.place(play.position)}, "
                    f"{odds.attack} against {odds.defense}, at {odds.column}. "
                    f"Roll {die}: {'a blank' if rolled is Code.NONE else cell}. {MEANINGS[result]}."
                ),
                rule=Rule.RESULTS,
                side=battle.attacker,
                units=battle.attackers,
                hex=play.position.board.label(battle.hex),
                defenders=battle.defenders,
                attack=odds.attack,
                defense=odds.defense,
                shift=odds.shift,
                column=odds.column,
                roll=roll,
                modifier=odds.modifier,
                result=rolled,
                outcome=result,
                factors=tuple(odds.factors()),
            )
        )
        verdict = Verdict(rolled, result, odds.defense, no_retreat)
        play.finish(ExchangeOffer(battle.attacker, battle, verdict))
