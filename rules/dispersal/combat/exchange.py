"""Rule 6.6: an exchange of losses in place of the result: agreed, demanded or bought."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil

from rules.core.orders import Pass
from rules.core.prose import counted
from rules.core.standing import ASK
from rules.core.steps import Offer
from rules.core.units import Side, attack_total, defense_total
from rules.dispersal.combat.battle import BattleStep, Verdict
from rules.dispersal.combat.losses import payers
from rules.dispersal.combat.meanings import MEANINGS, recounted
from rules.dispersal.combat.results import exchange_losses, take_effect
from rules.dispersal.orders import Exchange
from rules.dispersal.position import DispersalPlay, DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.dispersal.scenario import Code
from rules.dispersal.standing import EXCHANGE, When
from rules.eastern_front import Terrain
from rules.mechanics.effects import announce


@dataclass(frozen=True)
class ExchangeStep(BattleStep):
    title = "Exchange"
    rule = Rule.EXCHANGE

    verdict: Verdict

    def is_exchangeable(self, position: DispersalPosition) -> bool:
        rolled = self.verdict.rolled
        return rolled is Code.AD or rolled in position.scenario.exchange_rates

    def price(self, position: DispersalPosition) -> int | None:
        """What the attacker pays for the defenders, or None if an exchange would be an AE."""
        rate = position.scenario.exchange_rates.get(self.verdict.rolled)
        if self.verdict.rolled is Code.X:
            price = self.verdict.defense
        elif rate is not None:
            price = ceil(rate * defense_total(position.units(self.battle.defenders)))
        else:
            return None
        return price if price <= attack_total(payers(position, self.battle)) else None

    def terms(self, position: DispersalPosition) -> str:
        price = self.price(position)
        if price is None:
            return "the result becomes AE"
        return f"the defenders are eliminated, and the attacker loses {counted(price, 'factor')}"

    def situation(self, position: DispersalPosition) -> str:
        if self.is_defending:
            return recounted(position, self.battle, self.verdict.result)
        return f"{self.place(position)}: {MEANINGS[self.verdict.result]}."

    def exchange(self, play: DispersalPlay, how: str) -> None:
        self.announce(play, f"{how} an exchange: {self.terms(play.position)}")
        price = self.price(play.position)
        if price is None:
            take_effect(play, self.battle, replace(self.verdict, result=Code.AE))
        else:
            exchange_losses(play, self.battle, self.verdict, price)

    def announce(self, play: DispersalPlay, what: str) -> None:
        announce(play, self.side, what, self.rule, self.battle.hex)

    @abstractmethod
    def decline(self, play: DispersalPlay) -> None: ...

    def on_pass(self, play: DispersalPlay, order: Pass) -> None:
        self.decline(play)


class ExchangeChoice(ExchangeStep):
    """Where an exchange needs no consent, an attacker who can pay decides alone."""

    id = "exchange_choice"

    def proceed(self, play: DispersalPlay) -> None:
        result = self.verdict.result
        optional = self.side in play.position.weather.exchange and result is not Code.DE
        if not (result is Code.X or optional) or self.price(play.position) is None:
            self.decline(play)

    def prompt(self, position: DispersalPosition) -> str:
        return (
            f"{self.situation(position)} Will you pay for an exchange? Then {self.terms(position)}."
        )

    def offers(self, position: DispersalPosition) -> Iterable[Offer]:
        declining = "Take AE" if self.verdict.result is Code.X else "Take the result"
        return [Offer(Pass(), declining), Offer(Exchange(), "Pay for the exchange")]

    def on_exchange(self, play: DispersalPlay, order: Exchange) -> None:
        self.exchange(play, "paid for")

    def decline(self, play: DispersalPlay) -> None:
        verdict = self.verdict
        if verdict.result is Code.X:
            self.announce(play, "did not pay for the exchange, so the result is AE")
            verdict = replace(verdict, result=Code.AE)
        take_effect(play, self.battle, verdict)


class ExchangeOffer(ExchangeStep):
    """The attacker speaks first, unless an exchange could only cost him."""

    id = "exchange_offer"

    def proceed(self, play: DispersalPlay) -> None:
        if self.price(play.position) is None or self.verdict.result is Code.DE:
            self.decline(play)

    def prompt(self, position: DispersalPosition) -> str:
        verb = "demand" if self.verdict.no_retreat else "offer"
        return (
            f"{self.situation(position)} Take that result, or {verb} an exchange: "
            f"{self.terms(position)}."
        )

    def offers(self, position: DispersalPosition) -> Iterable[Offer]:
        verb = "Demand" if self.verdict.no_retreat else "Offer"
        return [Offer(Pass(), "Take the result"), Offer(Exchange(), f"{verb} an exchange")]

    def on_exchange(self, play: DispersalPlay, order: Exchange) -> None:
        if self.verdict.no_retreat:
            self.exchange(play, "demanded")
        else:
            self.announce(play, "offered an exchange")
            play.finish(ExchangeAnswer(self.side.enemy, self.battle, self.verdict, True))

    def decline(self, play: DispersalPlay) -> None:
        position = play.position
        under_orders = self.side is Side.SOVIET and position.ledger.soviet_no_retreat
        if under_orders and self.is_exchangeable(position):
            play.finish(ExchangeAnswer(self.side.enemy, self.battle, self.verdict, False))
        else:
            take_effect(play, self.battle, self.verdict)


@dataclass(frozen=True)
class ExchangeAnswer(ExchangeStep):
    """The defender answers an offer, or may demand one of an attacker under "No Retreat!"."""

    id = "exchange_answer"

    offered: bool

    def proceed(self, play: DispersalPlay) -> None:
        position = play.position
        defenders = position.units(self.battle.defenders)
        answer = play.consult(self.side, EXCHANGE, defenders)
        if answer == ASK:
            return
        price = self.price(position)
        free = price is None or self.verdict.result is Code.DE
        in_city = position.board.terrain[self.battle.hex] is Terrain.CITY
        favourable = free or (not in_city and (price or 0) > defense_total(defenders))
        wanted: dict[str | None, bool] = {
            When.FREE: free,
            When.FAVOURABLE: favourable,
            When.ALWAYS: True,
        }
        self.apply(play, Exchange() if wanted.get(answer) else Pass())

    def prompt(self, position: DispersalPosition) -> str:
        opening = "The attacker offers" if self.offered else "You may demand"
        return f"{self.situation(position)} {opening} an exchange instead: {self.terms(position)}."

    def offers(self, position: DispersalPosition) -> Iterable[Offer]:
        verb = "Accept the" if self.offered else "Demand an"
        return [Offer(Pass(), "Take the result"), Offer(Exchange(), f"{verb} exchange")]

    def on_exchange(self, play: DispersalPlay, order: Exchange) -> None:
        self.exchange(play, "accepted" if self.offered else "demanded")

    def decline(self, play: DispersalPlay) -> None:
        if self.offered:
            self.announce(play, "declined the exchange")
        take_effect(play, self.battle, self.verdict)
