"""`hexpost check`, and the page that describes it."""

import pytest
from typer.testing import CliRunner

from app.cli import cli
from tests.app.catalogue.example import PAGE, edit, loaded
from tests.random_play import RandomPlay
from tests.shipped import DOCUMENTS


def check(*arguments, setting=None):
    environment = {"HEXPOST_SCENARIO_FOLDER": setting}
    return CliRunner().invoke(cli, ["check", *map(str, arguments)], env=environment)


@pytest.mark.parametrize("seed", range(3))
def test_the_worked_example_plays_to_its_end(dash, monkeypatch, seed):
    monkeypatch.setattr("tests.random_play.shipped", lambda _: loaded(dash))
    play = RandomPlay("club-dash", seed, ask=seed == 1)
    assert play.play_to_the_end().winner in ("axis", "soviet")
    assert play.game.scenario.id == "club-dash"
    assert play.orders["move"] > 0


def test_the_page_shows_what_is_printed_for_its_mistakes(dash, monkeypatch):
    monkeypatch.chdir(dash.parents[1])
    edit(dash / "dash.toml", "I6", "I66")
    edit(dash / "dash.toml", "nkvd", "nkdv")
    result = check("my-scenarios")
    assert result.exit_code == 1
    assert f"```text\n{result.stderr}```" in PAGE


def test_the_shipped_scenarios_are_checked_by_default():
    result = check()
    assert result.exit_code == 0
    assert set(result.stdout.splitlines()) == {f"{x}: fine" for x in DOCUMENTS}


def test_the_hosts_folder_is_checked_when_it_is_set(dash):
    result = check(setting=str(dash.parent))
    assert (result.exit_code, result.stdout) == (0, "club-dash: fine\n")


def test_a_copy_of_a_shipped_scenario_needs_its_own_id_once_it_differs(whole):
    assert check(whole).exit_code == 0
    edit(whole / "july.toml", "last_turn = 12", "last_turn = 11")
    result = check(whole)
    assert result.exit_code == 1
    assert "july.toml:1: a shipped scenario has the id stalingrad-july" in result.stderr


@pytest.mark.parametrize(("name", "cause"), [("", "holds no scenario"), ("gone", "cannot be read")])
def test_a_folder_with_nothing_to_check_fails(tmp_path, name, cause):
    result = check(tmp_path / name)
    assert result.exit_code == 1
    assert cause in result.stderr
