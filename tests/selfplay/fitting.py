"""Fits the weights of `chances` to finished games, and checks its forecasts against others."""

from typing import NamedTuple

import numpy as np

from rules.computer.expert.features import features

_TRACE = 0.7
"""The lambda of TD(lambda): how far a position is judged by the result, not by what came next."""
_EVIDENCE = 0.7
"""What each position counts for, since those of one game are much alike."""
_FLOOR = 0.3
_ROUNDS, _SWEEPS = 8, 30
_FREE = {"seat": 3, "time": 1.5, "going": 1}
"""The spread allowed to the weights that only say which side a scenario favours."""
_JUDGED = {
    "seat": 0, "time": 0, "move": 0.1, "troops": 2, "odds": 4, "want": 1.5, "shock": 0.5,
    "outflanking": 0.4, "ground": 0.4, "lead": 0.1, "brink": 1, "points": 2, "progress": 1.5,
    "goals": 0.3, "footholds": 0.5, "garrison": 0.5, "siege": 0.8, "approach": 1.5,
    "late lead": 0.6, "late points": 3, "late goals": 0.3, "late want": 0.5, "late siege": 0.5,
    "late garrison": 0.5, "storm": 1, "going": 0.2,
}  # fmt: skip
PRIOR = {name: (weight, weight) for name, weight in _JUDGED.items()}
"""Where every fit begins."""


class Course(NamedTuple):
    """One game: the features of each position, and the first seat's score."""

    positions: list[dict]
    score: float

    @classmethod
    def of(cls, record):
        return cls([features(game) for game in record.games()], record.score)

    def mirrored(self):
        """With the seats changed."""
        swapped = [{name: pair[::-1] for name, pair in x.items()} for x in self.positions]
        return Course(swapped, 1 - self.score)


def fit(courses, prior, *, alike=False):
    """The likeliest weights near the `prior`, and `alike` for both seats if that is asked.

    None falls far below the prior. Each feature favours its side, whatever it happens to go with
    in these games, and a search would give away whatever counted for nothing.
    """
    courses = [*courses, *(x.mirrored() for x in courses if alike)]
    rows = [[[x[name] for name in prior] for x in course.positions] for course in courses]
    games = [(np.array(x) * [1, -1]).reshape(len(x), -1) for x in rows]
    design, centre = np.concatenate(games), np.array([*prior.values()], float).ravel()
    spreads = [_FREE.get(name) or 0.4 + 0.6 * x for name, pair in prior.items() for x in pair]
    stiffness = (1 + alike) / _EVIDENCE / np.array(spreads) ** 2
    weights, floor = centre.copy(), _FLOOR * centre
    for number in range(_ROUNDS):
        trace = _TRACE if number else 1
        targets = np.concatenate(
            [_returns(x @ weights, y.score, trace) for x, y in zip(games, courses, strict=True)]
        )
        for _ in range(2):
            weights = _step(design, targets, weights, centre, stiffness, floor)
    pairs = weights.reshape(-1, 2)
    if alike:
        pairs = pairs.mean(axis=1, keepdims=True).repeat(2, axis=1)
    return {name: tuple(x.round(2).tolist()) for name, x in zip(prior, pairs, strict=True)}


def _logistic(log_odds):
    return 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))


def _returns(log_odds, score, trace):
    targets = [score]
    for later in _logistic(log_odds)[:0:-1]:
        targets.append((1 - trace) * later + trace * targets[-1])
    return targets[::-1]


def _step(design, targets, weights, centre, stiffness, floor):
    """One of Newton's, on a bound of the curvature so that it cannot overshoot far."""
    forecasts = _logistic(design @ weights)
    slope = design.T @ (forecasts - targets) + stiffness * (weights - centre)
    bend = np.maximum(forecasts * (1 - forecasts), 0.1)
    curvature = design.T * bend @ design + np.diag(stiffness)
    free = np.ones(len(weights), bool)
    for _ in range(_SWEEPS):
        change = floor - weights
        pull = slope[free] + curvature[np.ix_(free, ~free)] @ change[~free]
        change[free] = -np.linalg.solve(curvature[np.ix_(free, free)], pull)
        if (weights + change >= floor)[free].all():
            break
        free &= weights + change >= floor
    return np.maximum(weights + change, floor)


class Band(NamedTuple):
    """The positions whose forecasts fell within some range, and how they turned out."""

    least: float
    positions: int
    games: int
    forecast: float
    score: float


def calibration(games, bands=5):
    """Each of the `games` is its forecasts and its score."""
    rows = np.array(
        [(x, score, n) for n, (forecasts, score) in enumerate(games) for x in forecasts]
    )
    places = np.minimum((rows[:, 0] * bands).astype(int), bands - 1)
    found = ((band, rows[places == band]) for band in range(bands))
    return [
        Band(band / bands, len(x), len(set(x[:, 2])), *map(float, x[:, :2].mean(axis=0)))
        for band, x in found
        if len(x)
    ]


def brier_scores(games):
    """The mean squared error of the forecasts, and that of always giving the mean score."""
    rows = np.array([(x, score) for forecasts, score in games for x in forecasts])
    return float(np.mean((rows[:, 0] - rows[:, 1]) ** 2)), float(rows[:, 1].var())
