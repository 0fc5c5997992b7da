"""Rule 6.5, and the roll that follows it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.events import Decided
from rules.core.orders import Pass
from rules.core.refusal import Refusal
from rules.core.standing import ASK
from rules.core.steps import Offer, UnitId
from rules.core.units import Unit, force_name, ids, names
from rules.dispersal.combat.assessment import Odds, able_to_stand, ordered_to_stand
from rules.dispersal.combat.battle import BattleStep, Verdict
from rules.dispersal.combat.exchange import ExchangeChoice, ExchangeOffer
from rules.dispersal.combat.meanings import MEANINGS, spoken
from rules.dispersal.orders import NoRetreat, StandFast
from rules.dispersal.position import DispersalPlay, DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.dispersal.scenario import Code
from rules.dispersal.standing import STAND, When
from rules.mechanics.combat import report_roll
from rules.mechanics.odds import Fought


class Combat(Fought):
    outcome: Code
    """What the table's cell became."""


@dataclass(frozen=True)
class Stand(BattleStep):
    """The defender says whether to order "No Retreat!". Then the die is rolled.

    Where only some defenders ask their player, the standing orders have settled the others: those
    are `holding`, or `yielding`.
    """

    id = "no_retreat"
    title = '"No Retreat!"'
    rule = Rule.NO_RETREAT

    holding: tuple[UnitId, ...] = ()
    yielding: tuple[UnitId, ...] = ()

    def proceed(self, play: DispersalPlay) -> None:
        position = play.position
        standing = ordered_to_stand(position, self.battle)
        if standing is not None:
            self._roll(play, self.battle.defenders if standing else ())
            return
        if self.holding or self.yielding:
            return
        able = able_to_stand(position, self.battle)
        groups = [[x] for x in able] if position.scenario.combat.stand_unit_by_unit else [able]
        answers = [(group, play.consult(self.side, STAND, group)) for group in groups]
        holders = [x for group, said in answers if said == When.ALWAYS for x in group]
        others = [x for group, said in answers if said not in (When.ALWAYS, ASK) for x in group]
        if len(holders) + len(others) == len(able):
            self._choose(play, holders)
        elif holders or others:
            play.finish(replace(self, holding=ids(holders), yielding=ids(others)))

    def asked(self, position: DispersalPosition) -> list[Unit]:
        settled = self.holding + self.yielding
        return [unit for unit in able_to_stand(position, self.battle) if unit.id not in settled]

    def prompt(self, position: DispersalPosition) -> str:
        odds, terms = Odds(position, self.battle), position.scenario.combat
        sentences = [
            f"{self.place(position)} is attacked by {force_name(odds.attackers)}, "
            f"{odds.attack} against {odds.defense}, at {odds.column}."
        ]
        for settled, fate in (self.holding, "will stand"), (self.yielding, "may retreat"):
            if settled:
                sentences.append(f"By standing order, {names(position.units(settled))} {fate}.")
        sentences.append(f'Will you order "No Retreat!" for {names(self.asked(position))}?')
        if changes := odds.in_words(terms.no_way_back):
            sentences.append(f"If so, {changes}.")
        if terms.exchange_by_consent:
            sentences.append("The attacker could then force an exchange.")
        return " ".join(sentences)

    def offers(self, position: DispersalPosition) -> Iterable[Offer]:
        yield Offer(Pass(), "Allow a retreat")
        yield Offer(NoRetreat(), "No Retreat!")
        asked = self.asked(position)
        if position.scenario.combat.stand_unit_by_unit and len(asked) > 1:
            for unit in asked:
                yield Offer(StandFast(units=(unit.id,)), f"Only {unit.name} stands")

    def on_no_retreat(self, play: DispersalPlay, order: NoRetreat) -> None:
        self._answer(play, self.asked(play.position))

    def on_pass(self, play: DispersalPlay, order: Pass) -> None:
        self._answer(play, [])

    def on_stand_fast(self, play: DispersalPlay, order: StandFast) -> None:
        if not play.position.scenario.combat.stand_unit_by_unit:
            self.refuse(order)
        units = play.position.own_units(self.side, order.units)
        able = able_to_stand(play.position, self.battle)
        if any(unit not in able for unit in units):
            raise Refusal(self.rule, f"Only {names(able)} can be ordered to stand")
        self._answer(play, units)

    def _answer(self, play: DispersalPlay, chosen: list[Unit]) -> None:
        kept = [unit for unit in play.position.units(self.holding) if unit not in chosen]
        self._choose(play, [*chosen, *kept])

    def _choose(self, play: DispersalPlay, holders: list[Unit]) -> None:
        if holders:
            place = self.place(play.position)
            if len(holders) == len(self.battle.defenders):
                text = f'The defenders of {place} were ordered: "No Retreat!"'
            else:
                text = f'{names(holders)}, in {place}, was ordered: "No Retreat!"'
            play.report(Decided, text, self.rule, self.side, self.battle.hex)
        self._roll(play, ids(holders))

    def _roll(self, play: DispersalPlay, holders: tuple[str, ...]) -> None:
        battle, odds, roll = self.battle, Odds(play.position, self.battle), play.roll()
        no_retreat = len(holders) == len(battle.defenders)
        rolled, result, reason = odds.read(roll, no_retreat=no_retreat)
        die = f"{roll}{odds.modifier:+}" if odds.modifier else str(roll)
        cell = f"{rolled}, which becomes {spoken(result)} ({reason})" if reason else spoken(rolled)
        text = (
            f"{names(odds.attackers)} attacked {self.place(play.position)}, "
            f"{odds.attack} against {odds.defense}, at {odds.column}. "
            f"Roll {die}: {cell}. {MEANINGS[result]}."
        )
        verdict = Verdict(rolled, result, odds.defense, no_retreat)
        if holders and not no_retreat:
            own = odds.read(roll, no_retreat=True).result
            verdict = replace(verdict, holders=holders, holders_result=own)
            if own is not result and result is not Code.DE:
                stood = names(play.position.units(holders))
                text += f" For {stood}, which stood, it is {spoken(own)}."
        told = {"roll": roll, "result": rolled, "outcome": result, "factors": [*odds.factors()]}
        report_roll(play, Combat, text, Rule.RESULTS, battle, odds.assessment(), **told)
        by_consent = play.position.scenario.combat.exchange_by_consent
        bargain = ExchangeOffer if by_consent else ExchangeChoice
        play.finish(bargain(battle.attacker, battle, verdict))
