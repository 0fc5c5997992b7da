"""Rule 9.3: calling the Siberians early, at the risk of a Japanese invasion."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from rules.core.assessment import DIE
from rules.core.events import Event
from rules.core.orders import Order
from rules.core.prose import counted
from rules.core.refusal import Refusal
from rules.core.standing import ASK, Question
from rules.core.steps import Offer, Step
from rules.core.units import Side
from rules.dispersal.strategic.position import StrategicPlay, StrategicPosition
from rules.dispersal.strategic.rulebook import StrategicRule

NUMBER = Question(
    id="siberian_number",
    title="The roll on which Japan invades, if the Siberians come early (by lot if not chosen)",
    rule=StrategicRule.GAMBLE,
    choices={**{str(face): str(face) for face in DIE}, ASK: "Ask me, and wait for my answer"},
    side_wide=True,
)


class Gamble(Order):
    """Call the Siberian Reserve before its safe turn."""

    type: Literal["gamble"] = "gamble"


class PickNumber(Order):
    """Name the roll on which Japan invades Siberia."""

    type: Literal["pick_number"] = "pick_number"
    number: int = Field(ge=min(DIE), le=max(DIE))


GAMBLE_ORDERS: tuple[type[Order], ...] = (Gamble, PickNumber)


class SiberianDie(Event):
    """`number` is the Axis's. A `siberian_lot` draws it, for a player who chose none."""

    type: Literal["siberian_lot", "siberian_roll"]
    rule: str = StrategicRule.GAMBLE
    roll: int
    number: int


def why_not_gamble(position: StrategicPosition) -> Refusal | None:
    rule = StrategicRule.GAMBLE
    if not position.may_gamble:
        return Refusal(rule, "This game was opened without the Siberian gamble")
    if position.state.turn >= position.siberians_from_turn:
        return Refusal(rule, "The Siberian Reserve has already been released")
    return None


def risk(position: StrategicPosition) -> str:
    safe = position.scenario.siberians_safe_from_turn
    rolls = safe - position.state.turn
    chance = 1 - (1 - 1 / len(DIE)) ** rolls
    return (
        f"The Siberian Reserve is yours now, instead of on turn {safe}. But from the turn in which "
        "any of it enters until then, you will roll a die at the end of this phase. If it shows "
        "the Axis's secret number, Japan invades and you lose the game at once. Entry now means "
        f"{counted(rolls, 'roll')}: a {chance:.0%} chance of losing (rule {StrategicRule.GAMBLE})."
    )


@dataclass(frozen=True)
class SiberianRoll(Step[StrategicPosition]):
    """The Axis's step, since the number is its choice. The die follows at once."""

    id = "siberian_roll"
    title = "The Siberian gamble"
    rule = StrategicRule.GAMBLE

    def proceed(self, play: StrategicPlay) -> None:
        answer = play.consult(self.side, NUMBER, [])
        if answer != ASK:
            self._roll(play, int(answer) if answer else self._draw_lots(play))

    def prompt(self, position: StrategicPosition) -> str:
        return "The Siberians have left the Far East. Pick a number: if it is rolled, you win."

    def offers(self, position: StrategicPosition) -> Iterable[Offer]:
        return [Offer(PickNumber(number=face), str(face)) for face in DIE]

    def apply(self, play: StrategicPlay, order: Order) -> None:
        if isinstance(order, PickNumber):
            self._roll(play, order.number)
        else:
            super().apply(play, order)

    def _draw_lots(self, play: StrategicPlay) -> int:
        roll = play.roll()
        text = f"The Axis side had chosen no number, so a die chose {roll} for it."
        play.log(
            SiberianDie(type="siberian_lot", text=text, side=self.side, roll=roll, number=roll)
        )
        return roll

    def _roll(self, play: StrategicPlay, number: int) -> None:
        roll = play.roll()
        japan = "invades" if roll == number else "keeps the peace"
        text = f"The Axis's number was {number}, and the Soviet side rolled {roll}: Japan {japan}."
        play.log(
            SiberianDie(type="siberian_roll", text=text, side=Side.SOVIET, roll=roll, number=number)
        )
        if roll == number:
            play.end_game(self.side, "Japan invaded a Siberia stripped of its reserve.", self.rule)
        else:
            play.finish()
