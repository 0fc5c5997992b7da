"""The review's figures by turn, laid out for `templates/review/plot.html` to draw."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from typing import ClassVar

from app.features.review.schemas import Appraisal, Findings, SideFigures, Stage
from rules.core.prose import listing
from rules.core.units import Side

_MOST_RULES = 5
_MOST_LABELS = 13

Series = Mapping[Side, Sequence[float | None]]


@dataclass(frozen=True)
class Plot:
    """Each side has a value for the opening, and then one for each turn."""

    LEFT: ClassVar = 40
    RIGHT: ClassVar = 432
    TOP: ClassVar = 12
    BOTTOM: ClassVar = 202

    id: str
    title: str
    measure: str
    series: Series
    has_bars: bool = False
    reaches: int = 1
    """A value that it has room for, whatever the figures."""

    @cached_property
    def rules(self) -> range:
        """The values at which it is ruled: round ones, which take in zero and every figure."""
        values = [x for figures in self.series.values() for x in figures if x is not None]
        least, most = min([0, *values]), max([self.reaches, *values])
        rough = max(1, (most - least) / _MOST_RULES)
        power = 10 ** math.floor(math.log10(rough))
        step = next(x * power for x in (1, 2, 5, 10) if x * power >= rough)
        return range(math.floor(least / step) * step, math.ceil(most / step) * step + 1, step)

    @cached_property
    def stages(self) -> int:
        return max(map(len, self.series.values()))

    @property
    def labelled(self) -> range:
        """The stages that are named along the foot."""
        every = math.ceil(self.stages / _MOST_LABELS)
        return range(0, self.stages, every)

    @property
    def pitch(self) -> float:
        return (self.RIGHT - self.LEFT) / self.stages

    def x(self, stage: int) -> float:
        return round(self.LEFT + self.pitch * (stage + 0.5), 1)

    def y(self, value: float) -> float:
        share = (value - self.rules[0]) / (self.rules[-1] - self.rules[0])
        return round(self.BOTTOM - share * (self.BOTTOM - self.TOP), 1)

    def points(self, side: Side) -> list[tuple[float, float]]:
        values = enumerate(self.series[side])
        return [(self.x(stage), self.y(value)) for stage, value in values if value is not None]


def plots(findings: Findings) -> list[Plot]:
    return [plot for plot in _plots([findings.opening, *findings.turns]) if plot.series]


def chances_plot(appraisal: Appraisal) -> Plot:
    stages = [appraisal.opening, *(turn.chances for turn in appraisal.turns)]
    series = {side: [round(100 * x[side]) if x else None for x in stages] for side in Side}
    measure = "In 100, with a draw as half a win"
    return Plot("chances", "Chances", measure, series, reaches=100)


def tenures(findings: Findings) -> list[list[tuple[Side | None, int]]]:
    """For each objective: the sides for which it counted in turn, and for how many stages."""
    rows = zip(*(stage.objectives for stage in [findings.opening, *findings.turns]), strict=True)
    return [[(side, len([*run])) for side, run in groupby(x.side for x in row)] for row in rows]


def _plots(stages: Sequence[Stage]) -> Iterator[Plot]:
    def series(figure: Callable[[SideFigures], float | None]) -> Series:
        values = {side: [figure(stage.sides[side]) for stage in stages] for side in Side}
        return {side: x for side, x in values.items() if any(value is not None for value in x)}

    yield Plot("strength", "Strength", "Combat factors on the map", series(lambda x: x.strength))
    lost = series(lambda x: x.losses)
    yield Plot("losses", "Losses", "Combat factors lost in each turn", lost, has_bars=True)
    if scores := series(lambda x: x.points):
        title = "Objectives" if stages[0].objectives else "Score"
        yield Plot("objectives", title, "Victory points", scores)
    else:
        places = listing((x.name for x in stages[0].objectives), "or")
        measure = f"Hexes from the nearest unit to {places}"
        yield Plot("objectives", "Objectives", measure, series(lambda x: x.distance))
    luck = {side: _so_far(stage.sides[side].luck for stage in stages) for side in Side}
    yield Plot("luck", "Luck", "Steps on the combat table above those expected, so far", luck)


def _so_far(values: Iterable[float]) -> list[float]:
    """Rounded, so that sixths which cancel out make nought."""
    return [round(total, 2) for total in accumulate(values)]
