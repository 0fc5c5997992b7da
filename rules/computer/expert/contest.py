"""Successive halving: every plan is tried once, and the better half again, while work allows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from math import ceil

from rules.computer.expert.dice import FAIR
from rules.computer.expert.plans import Meter, Plan
from rules.computer.expert.trials import Trial

_FIRST_ROUND = 0.5
"""The share of an ample budget that goes on the first trial of each plan."""
_AMPLE = 12
"""The trials that it pays for. A smaller one is better spent on more plans."""
_ATTEMPTS = 24
"""The most plans that are drawn up, since many may turn out the same."""
_MOST_TRIALS = 12
_OPEN = 0.15
"""A game is open while each side's chances are at least these."""


@dataclass
class Contender:
    """`burden` is what it must gain on the usual plan to be preferred, if the chances are even."""

    plan: Plan
    burden: float = 0
    results: list[float] = field(default_factory=list)

    @property
    def score(self) -> float:
        """All differences are small where the chances are long, and so then is the burden."""
        mean = sum(self.results) / len(self.results)
        return mean - self.burden * 4 * mean * (1 - mean)


class Contest:
    """A game that is all but decided gets only the `least` share of the budget."""

    def __init__(
        self, trial: Callable[[int], Trial], meter: Meter, budget: float, least: float = 1
    ) -> None:
        self._trial, self._meter, self._budget, self._least = trial, meter, budget, least

    def winner(self, usual: Plan, rivals: Iterable[Contender]) -> Plan:
        running = self._first_round(usual, rivals)
        each, trials = self._meter.work / len(running), 1
        while running[1:] and trials < _MOST_TRIALS:
            more = FAIR - trials % FAIR
            affordable = round((self._budget - self._meter.work) / (each * more or 1))
            if (kept := min(affordable, max(ceil(len(running) / 2), 2))) < 2:
                break
            running = sorted(running, key=lambda x: -x.score)[:kept]
            trials += more
            self._try(running, trials)
        return max(running, key=lambda x: x.score).plan if running[1:] else usual

    def _first_round(self, usual: Plan, rivals: Iterable[Contender]) -> list[Contender]:
        running, seen, budget = [Contender(usual)], {frozenset(usual.orders)}, self._budget
        for rival in islice(rivals, _ATTEMPTS):
            self._meter.charge(rival.plan.game, len(rival.plan.orders))
            if (orders := frozenset(rival.plan.orders)) not in seen:
                seen.add(orders)
                running.append(rival)
                self._try(running, 1)
                doubt = max(min(x.results[0], 1 - x.results[0]) for x in running)
                self._budget = budget * min(max(doubt / _OPEN, self._least), 1)
            each = self._meter.work / len(running)
            share = _FIRST_ROUND if self._budget >= _AMPLE * each else 1
            if self._meter.work + each / 2 > share * self._budget:
                break
        return running

    def _try(self, contenders: Iterable[Contender], trials: int) -> None:
        for contender in contenders:
            for number in range(len(contender.results), trials):
                contender.results.append(self._trial(number).of(contender.plan))
