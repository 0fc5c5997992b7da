"""A club's folder that the first release accepted still loads, and follows its base."""

import shutil
import tomllib
from itertools import combinations
from pathlib import Path

import pytest

from app.catalogue.files import read_draft, scenario_files
from app.catalogue.loading import load_folder
from app.platform.resources import SCENARIOS
from tests.app.catalogue.example import loaded, write
from tests.shipped import shipped

CLUBS = Path(__file__).parents[2] / "fixtures" / "format-1" / "scenarios"
RELEASED = {
    tomllib.loads(path.read_text(encoding="utf-8"))["id"].removeprefix("whole-"): path
    for whole in sorted(CLUBS.glob("*/whole"))
    for path in scenario_files(whole)
}
PARTS = ("units.csv", "map.toml", "setups", "game.toml")


def heading(base):
    return f'based_on = "{base}"\nid = "ours"\ntitle = "Ours"\nsummary = "Our own."\n'


@pytest.mark.parametrize("club", sorted(x.name for x in CLUBS.iterdir()))
def test_every_scenario_of_a_released_folder_loads(club):
    games, mistakes = load_folder(CLUBS / club, SCENARIOS, {})
    assert mistakes == []
    assert set(games) == set(scenario_files(CLUBS / club))


@pytest.mark.parametrize("base", RELEASED)
@pytest.mark.parametrize(
    "own", [x for n in (1, 2, 3) for x in combinations(PARTS, n)], ids="+".join
)
def test_any_released_files_go_with_the_rest_of_todays_base(tmp_path, base, own):
    for name in own:
        source = RELEASED[base].parent / name
        (shutil.copytree if source.is_dir() else shutil.copy)(source, tmp_path / name)
    scenario = loaded(write(tmp_path, {"ours.toml": heading(base)})).scenario
    released = {row["id"] for row in read_draft(RELEASED[base], SCENARIOS).tree.plain()["counters"]}
    expected = released if "units.csv" in own else set(shipped(base).scenario.counters_by_id)
    assert released <= expected == set(scenario.counters_by_id)


@pytest.mark.parametrize("base", RELEASED)
def test_every_released_key_can_be_left_out_and_written_afresh(tmp_path, base):
    released = read_draft(RELEASED[base], SCENARIOS).tree
    files = ("map", "counters", "setup", "game", "id", "title", "summary")
    keys = [".".join(map(str, x)) for x, _ in released.walk() if x and x[0] not in files]
    folder = shutil.copytree(RELEASED[base].parent, tmp_path / "ours")
    for path in scenario_files(folder):
        path.unlink()
    own = RELEASED[base].read_text(encoding="utf-8")
    write(folder, {"ours.toml": f'based_on = "{base}"\nwithout = {keys}\n{own}'})
    assert loaded(folder).scenario.id == f"whole-{base}"
