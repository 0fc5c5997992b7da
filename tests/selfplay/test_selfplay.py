"""The instruments by which the computer is measured and tuned."""

from math import exp
from random import Random

import pytest
from typer.testing import CliRunner

from tests.selfplay import exploring, fitting, journal, matches, statistics
from tests.selfplay.__main__ import cli
from tests.selfplay.games import Record
from tests.selfplay.players import notches_in


def run(*arguments):
    return CliRunner().invoke(cli, [str(x) for x in arguments])


def test_a_player_scores_half_against_itself_with_the_seats_changed(tmp_path):
    result = run("match", tmp_path / "games", "regular", "regular", "wells", "--pairs", 2)
    _, won, lost, drawn, *_ = result.output.splitlines()[-1].strip("| ").split(" | ")
    assert (won, int(won) + int(lost) + int(drawn)) == (lost, 4)


def test_a_stopped_run_plays_only_what_it_lacks(tmp_path, monkeypatch):
    path, played = tmp_path / "games", []
    monkeypatch.setattr(journal, "play", lambda x: played.append(x) or Record(x, 1, 6, [], []))
    fixtures = [x.fixture for x in matches.bouts("habit", "regular", ["wells"], "ab")]
    list(journal.Journal(path).results(fixtures[:3]))
    path.write_text(path.read_text()[:-5])
    for _ in range(2):
        assert [x.fixture for x in journal.Journal(path).results(fixtures)] == fixtures
    assert played == fixtures[:3] + fixtures[2:]


def test_measuring_games_are_never_fitted_on(tmp_path):
    run("match", tmp_path / "games", "regular", "regular", "wells", "--pairs", 1)
    assert "no games of these scenarios" in run("fit", tmp_path / "games", "wells").output
    assert "Brier score" in run("calibrate", tmp_path / "games", "wells").output


@pytest.mark.parametrize(
    ("player", "scenario_id", "cause"),
    [
        ("habit:dash=1", "wells", "dash is no habit"),
        ("regular+outpost", "wells", "outpost is no trick"),
        ("regular", "kursk", "kursk is not one of"),
    ],
)
def test_an_unknown_name_is_refused_before_any_game(tmp_path, player, scenario_id, cause):
    assert cause in run("match", tmp_path / "games", player, "regular", scenario_id).output
    assert not (tmp_path / "games").exists()


@pytest.mark.parametrize(("chance", "accepted"), [(0.5, range(11)), (0.6, range(90, 101))])
def test_the_sequential_test_errs_about_as_seldom_as_it_says(chance, accepted):
    def outcome(dice):
        pairs = []
        while (verdict := statistics.verdict(pairs, gain=0.1)) is None:
            pairs += [sum(dice.random() < chance for _ in range(2)) / 2 for _ in range(10)]
        return verdict

    assert sum(outcome(Random(seed)) for seed in range(100)) in accepted


def test_tuning_finds_the_habits_that_win_for_each_seat_and_sees_through_luck():
    def played(fixture):
        first, second = notches_in(fixture.first), notches_in(fixture.second)
        luck = Random(fixture.seed).gauss(0, 8)
        lead = (second["caution"] + 1) ** 2 - (first["drive"] - 2) ** 2 + luck
        return Record(fixture, 0.5, 6, [], [], lead, {"axis attacks": luck})

    *_, (first, second) = exploring.rounds(["wells"], 400, lambda x: map(played, x))
    assert (first["drive"], second["caution"]) == pytest.approx((2, -1), abs=0.5)


def test_fitting_recovers_the_weights_by_which_games_were_decided():
    dice = Random(1)

    def course():
        first, second = dice.uniform(-1, 1), dice.uniform(-1, 1)
        is_won = dice.random() < 1 / (1 + exp(second - 3 * first))
        return fitting.Course([{"troops": (first, second)}], float(is_won))

    weights = fitting.fit([course() for _ in range(3000)], {"troops": (2, 2)})
    assert weights["troops"] == pytest.approx((3, 1), abs=0.25)


def test_calibration_sets_each_band_of_forecasts_beside_its_results():
    games = [([0.1, 0.9], 1), ([0.1, 0.1], 0)]
    low, high = fitting.calibration(games)
    assert (low, high) == (pytest.approx((0, 3, 2, 0.1, 1 / 3)), (0.8, 1, 1, 0.9, 1))
    assert fitting.brier_scores(games) == pytest.approx((0.84 / 4, 0.25))
