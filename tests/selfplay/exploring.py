"""Tuning by simultaneous perturbation: each game moves all the habits of both sides at random.

After each round the habits are centred anew, on what all the games so far have shown.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from rules.computer.habits import Habits
from tests.selfplay.games import Fixture
from tests.selfplay.players import habit

_ROUND = 20
_STRIDE = 1.2
"""The notches by which each habit is moved, up or down."""
_SLOPE, _BEND = 0.08, 0.06
"""What a notch is usually worth, and how much less the next, in standard deviations of a result."""
_FURTHEST = 3


class Experiment(NamedTuple):
    """`centre` and `push` have a row for each seat, and a column for each habit."""

    centre: np.ndarray
    push: np.ndarray
    record: tuple


def rounds(scenario_ids, games, results):
    """The best notches for each seat, after each round. `results` plays fixtures."""
    centre, experiments = np.zeros((2, len(Habits._fields))), []
    for start in range(0, games, _ROUND):
        numbers = range(start, min(start + _ROUND, games))
        pushes = [_push(number) for number in numbers]
        fixtures = [
            Fixture(scenario_ids[x % len(scenario_ids)], f"tune {x}", *_players(centre + push))
            for x, push in zip(numbers, pushes, strict=True)
        ]
        played = zip(pushes, results(fixtures), strict=True)
        experiments += [Experiment(centre, *x) for x in played]
        centre = _best(experiments)
        yield [dict(zip(Habits._fields, x.tolist(), strict=True)) for x in centre]


def _push(number):
    chance = Random(f"push {number}")
    return _STRIDE * np.array([[chance.choice((-1, 1)) for _ in Habits._fields] for _ in range(2)])


def _players(notches):
    return (habit(dict(zip(Habits._fields, x.round(1).tolist(), strict=True))) for x in notches)


def _best(experiments):
    """A step of Newton's from the mean centre, less whatever chance could explain."""
    centres, pushes, records = zip(*experiments, strict=True)
    margins = _without_luck(_margins(records), records)
    design = (np.array(pushes) * [[1], [-1]]).reshape(len(records), -1)
    noise = max(margins.var(), 0.1)
    precision = design.T @ design + np.eye(design.shape[1]) * noise / _SLOPE**2
    # To a habit that is already moved, a level slope is evidence that the move was right.
    mean = np.mean(centres, axis=0).ravel()
    slopes = np.linalg.solve(precision, design.T @ (margins + design @ mean * _BEND))
    doubt = noise * np.diag(np.linalg.inv(precision)) / 2
    notches = slopes**3 / (slopes**2 + doubt) / _BEND
    return notches.clip(-_FURTHEST, _FURTHEST).round(1).reshape(2, -1) + 0


def _margins(records):
    """The result and the lead in points, which tells more where there is one."""
    return _standard(sum(_standard([getattr(x, y) for x in records]) for y in ("score", "lead")))


def _without_luck(margins, records):
    names = sorted({name for x in records for name in x.luck or ()})
    if not names or len(records) < 5 * len(names):
        return margins
    luck = np.array([_standard([x.luck.get(name, 0) for x in records]) for name in names]).T
    return margins - luck @ np.linalg.lstsq(luck, margins)[0]


def _standard(figures):
    figures = np.array(figures, float)
    return (figures - figures.mean()) / (figures.std() or 1)
