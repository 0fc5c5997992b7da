"""A club's folder that the first release accepted still loads, and follows its base."""

import gzip
import json
import shutil
import tomllib
from itertools import combinations
from pathlib import Path

import pytest

from app.catalogue.catalog import Catalog
from app.catalogue.files import read_draft, scenario_files
from app.catalogue.loading import load_folder
from app.platform.resources import SCENARIOS
from rules.registry import set_up
from tests.app.catalogue.example import edit, loaded, write
from tests.app.commands.test_check import check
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


def as_released(tmp_path):
    """The first release's own folder of scenarios, which a club may have copied whole."""
    for whole in CLUBS.glob("*/whole"):
        folder = shutil.copytree(whole, tmp_path / whole.parent.name)
        for file in scenario_files(folder):
            edit(file, 'id = "whole-', 'id = "')
    return tmp_path


def test_a_copy_of_the_first_releases_own_scenarios_passes_and_todays_are_played(tmp_path):
    result = check(as_released(tmp_path))
    assert (result.exit_code, result.stdout.count(": fine")) == (0, len(RELEASED))
    assert "a copy of an earlier release's lost-victories" in result.stderr
    assert Catalog(SCENARIOS, tmp_path).set_ups["moscow"].scenario.handicap
    edit(tmp_path / "moscow" / "typhoon.toml", "last_turn = 6", "last_turn = 5")
    assert "a shipped scenario has the id moscow" in check(tmp_path / "moscow").stderr


@pytest.mark.parametrize(
    ("base", "changes", "unit_id", "label"),
    [
        ("moscow", 'place.E7 = ["su-16-army"]', "su-49-army", "D5"),
        ("moscow", 'without = ["setup.hexes.D5"]', "su-16-army", "E4"),
        ("barbarossa-free", 'place.H12 = ["su-28-army"]', "su-20-army", "I10"),
        ("stalingrad-november", 'place.G10 = ["su-64-army"]\nplace.I9 = ["su-112-div"]',
         "su-62-army", "G9"),
    ],
)  # fmt: skip
def test_a_variant_that_clashes_with_a_new_set_up_is_played_on_the_old(
    tmp_path, base, changes, unit_id, label
):
    game = loaded(write(tmp_path, {"ours.toml": heading(base) + changes}))
    assert game.position.board.label(game.position.unit(unit_id).hex) == label
    result = check(tmp_path)
    assert (result.exit_code, "as an earlier release had" in result.stderr) == (0, True)


def test_a_variant_that_fits_is_played_on_todays_and_one_that_never_did_is_refused(tmp_path):
    game = loaded(write(tmp_path, {"ours.toml": heading("moscow") + 'place.F7 = ["su-16-army"]'}))
    assert game.position.board.label(game.position.unit("su-5-army").hex) == "E7"
    assert "earlier release" not in check(tmp_path).stderr
    write(tmp_path, {"ours.toml": heading("moscow") + 'place.F4 = ["su-16-army"]'})
    assert check(tmp_path).exit_code == 1


def test_a_club_keeps_an_id_that_has_been_shipped_since(tmp_path):
    write(tmp_path, {"ours.toml": heading("moscow").replace('"ours"', '"waterloo"')})
    result = check(tmp_path)
    assert result.exit_code == 0
    assert "notice: this hides the shipped scenario waterloo" in result.stderr
    assert Catalog(SCENARIOS, tmp_path).set_ups["waterloo"].scenario.game == "moscow"


ODD = {
    "moscow": [
        'game_title = ""\nfirst_side = "SOVIET"\nblitzkrieg_weather = []',
        'options = [{ id = "A b", title = "", choices = ["", "x", "x"], default = "" }]',
        'siberians_safe_from_turn = -1\nroad_bonus = "2"\nlast_turn = 2.0\nweather.mud = {}',
        "zones_of_control = [{ kinds = [] }, {}, {}]\nlate_freezes.OKA = 0",
    ],
    "stalingrad-november": [
        'without = "city.ruins.13"\ncity.ruins.99 = 1\narrivals.promoted = ["ge-6-army"]',
        'setup = "JULY.toml"\nfirst_turn = 1\nlast_turn = 1\nexchange_rates = {}',
    ],
    "barbarossa-free": ["chosen.siberian_gamble = false\nsoviet.siberian_reserve = [{}]"],
    "korsun": ['game = "KORSUN"\nfronts.nowhere = -5\nvictory.levels."" = 99'],
    "lost-victories": ["objectives = []\noptions = []\nreduced_armor = []\nair_per_battle = 0"],
}
"""Each of these was tried on the first release, and accepted."""
STRAYS = {"changes.json": "{", "rulebook.md": "{{none}} {% x", "hints.md": "", "setups/x.toml": "["}


def test_odd_folders_that_the_first_release_accepted_pass_with_notices_at_most(tmp_path):
    cases = [(base, keys) for base, odd in ODD.items() for keys in odd]
    for number, (base, keys) in enumerate(cases):
        scenario = heading(base).replace('"ours"', f'"odd-{number}"') + keys
        write(tmp_path / str(number), {"ours.toml": scenario, **STRAYS})
    result = check(tmp_path)
    assert (result.exit_code, result.stdout.count(": fine")) == (0, len(cases)), result.stderr


@pytest.mark.parametrize(
    "path", sorted(CLUBS.parents[1].glob("*/*.json.gz")), ids=lambda x: f"{x.parent.name}-{x.name}"
)
def test_every_stored_version_of_a_scenario_is_set_up_as_it_was_stored(path):
    stored = json.loads(gzip.decompress(path.read_bytes()))["scenario"]
    assert set_up(stored).scenario.model_dump(mode="json", exclude_unset=True) == stored
