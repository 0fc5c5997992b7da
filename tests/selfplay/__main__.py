"""Measures and tunes the computer by self-play. No part of the suite.

Each command keeps its games in FILE, and plays only those that are not there yet. So a run can be
stopped and taken up again. After a change to a player or a game, begin a new file.
"""

from functools import partial
from pathlib import Path
from pprint import pformat
from statistics import fmean
from typing import Annotated

import typer

from rules.computer.doctrine import doctrine_of
from rules.computer.expert.chances import chances
from rules.core.standing import StandingOrders
from rules.core.units import Side
from tests.selfplay import exploring, fitting, matches, players, statistics
from tests.selfplay.games import SCENARIOS, opening_of
from tests.selfplay.journal import Journal

cli = typer.Typer(help=f"{__doc__}\n\b\n{players.__doc__}", rich_markup_mode=None)


def _known(scenario_ids):
    if unknown := [x for x in scenario_ids if x not in SCENARIOS]:
        raise typer.BadParameter(f"{unknown[0]} is not one of {', '.join(SCENARIOS)}")
    return scenario_ids


Scenarios = Annotated[list[str], typer.Argument(callback=_known)]
Count = Annotated[int, typer.Option(min=1)]


def _played(file, bouts, jobs):
    for scenario_id, _, *names in (bout.fixture for bout in bouts):
        for side, name in zip(Side, names, strict=True):
            try:
                players.player(name, scenario_id, side)
            except ValueError as error:
                raise typer.BadParameter(str(error)) from None
    return zip(bouts, Journal(file).results([x.fixture for x in bouts], jobs), strict=True)


def _kept(file, scenario_ids, *, measuring):
    records = [
        record
        for (scenario_id, seed, *_), record in Journal(file).records.items()
        if scenario_id in scenario_ids and seed.startswith(matches.MEASURING) == measuring
    ]
    if not records:
        source = "match" if measuring else "tune or test"
        raise typer.BadParameter(f"{file} has no games of these scenarios from {source}")
    return records


@cli.command()
def match(
    file: Path,
    player: str,
    opponent: str,
    scenarios: Scenarios,
    pairs: Count = 10,
    seat: Annotated[Side | None, typer.Option(help="Keep PLAYER in this seat.")] = None,
    jobs: Count = 1,
):
    """Measure PLAYER against OPPONENT, on seeds that nothing is tuned on."""
    seeds = [f"{matches.MEASURING} {number}" for number in range(pairs)]
    seats = [number for number, side in enumerate(Side) if seat in (None, side)]
    bouts = matches.bouts(player, opponent, scenarios, seeds, seats)
    typer.echo(matches.table(list(_played(file, bouts, jobs))))


@cli.command("test")
def sequential_test(
    file: Path,
    player: str,
    opponent: str,
    scenarios: Scenarios,
    gain: Annotated[float, typer.Option(min=0.001, max=0.5)] = 0.05,
    most: Annotated[int, typer.Option(min=1, help="Pairs of each scenario.")] = 1000,
    jobs: Count = 1,
):
    """Play pairs until PLAYER is shown to score GAIN more than half, or no more than half."""
    bouts = matches.bouts(player, opponent, scenarios, [f"test {x}" for x in range(most)])
    played, results, pairs = _played(file, bouts, jobs), [], []
    for pair in zip(played, played, strict=True):
        results += pair
        pairs.append(fmean(bout.score(record) for bout, record in pair))
        if statistics.verdict(pairs, gain) is not None:
            break
    word = {True: "Accepted", False: "Rejected", None: "Undecided"}[statistics.verdict(pairs, gain)]
    ratio = statistics.log_likelihood_ratio(pairs, gain)
    typer.echo(matches.table(results))
    typer.echo(f"{word} after {len(pairs)} pairs, with a log likelihood ratio of {ratio:.2f}.")


@cli.command()
def tune(file: Path, scenarios: Scenarios, games: Count = 200, jobs: Count = 1):
    """Tune both sides' habits in one game's scenarios, and print them for its doctrine."""
    *_, best = exploring.rounds(scenarios, games, partial(Journal(file).results, jobs=jobs))
    for side, notches in zip(Side, best, strict=True):
        habits = doctrine_of(_under_way(scenarios[0]), side).habits().shifted(**notches)
        figures = ", ".join(f"{x}={y:.2g}" for x, y in habits._asdict().items() if abs(y) > 0.15)
        typer.echo(f"Side.{side.name}: Habits({figures}),")


def _under_way(scenario_id):
    """A doctrine's habits may depend on the weather."""
    return opening_of(scenario_id).start(lambda: 1, lambda _: StandingOrders()).game


@cli.command()
def fit(
    file: Path,
    scenarios: Scenarios,
    alike: Annotated[bool, typer.Option(help="The same for both sides.")] = False,
):
    """Fit the weights of the chances to the games that `tune` and `test` left, and print them."""
    courses = [fitting.Course.of(x) for x in _kept(file, scenarios, measuring=False)]
    weights = fitting.fit(courses, fitting.PRIOR, alike=alike)
    typer.echo(f"# Fitted to {len(courses)} games.\n{pformat(weights, sort_dicts=False)}")


@cli.command()
def calibrate(file: Path, scenarios: Scenarios):
    """Set the chances beside the results of the games that `match` left."""
    records = _kept(file, scenarios, measuring=True)
    games = [([chances(game) for game in x.games()], x.score) for x in records]
    typer.echo(
        "| Chances from | Positions | Games | Mean forecast | Mean score |\n" + "|---" * 5 + "|"
    )
    for least, positions, count, forecast, score in fitting.calibration(games):
        typer.echo(f"| {least:.0%} | {positions} | {count} | {forecast:.0%} | {score:.0%} |")
    error, naive = fitting.brier_scores(games)
    typer.echo(f"Brier score {error:.3f} in {len(games)} games, and {naive:.3f} by the mean score.")


if __name__ == "__main__":
    cli()
