"""Edits to a variant, which are written as the least changes to its base."""

import pytest

from app.platform.problems import Problem
from app.platform.resources import SCENARIOS
from tests.app.features.workshop.forces.armies import Army, posts


@pytest.fixture
def moscow():
    return Army.variant_of("moscow")


def test_a_cell_is_one_key_until_it_is_the_bases_again(moscow):
    moscow.enter("ge-9-army", attack="5")
    assert moscow.changes == {"units": {"ge-9-army": {"attack": 5}}}
    moscow.enter("ge-9-army", attack="6")
    assert moscow.changes == {}


def test_a_move_is_one_place_until_the_unit_is_home_again(moscow):
    for to, changes in [
        ("B2", {"place": {"B2": ["ge-9-army"]}}),
        (3, {"units": {"ge-9-army": {"arrives": 3}}}),
        ("eliminated", {"place": {"eliminated": ["ge-9-army"]}}),
        (None, {"without": ["setup.hexes.B3.ge-9-army"]}),
        ("B3", {}),
    ]:
        moscow.move("ge-9-army", to)
        assert moscow.changes == changes


def test_a_unit_in_the_tray_keeps_its_row_though_it_is_out_of_the_game(moscow):
    assert moscow.move("ge-9-army", None) == "9th Army is out of the game until it has a place."
    assert "ge-9-army" not in moscow.scenario.counters_by_id
    assert moscow.cells("ge-9-army")["name"] == "9th Army"


def test_deleting_a_unit_takes_its_other_changes_with_it(moscow):
    moscow.enter("ge-9-army", attack="5", hex="B2")
    moscow.delete("ge-9-army")
    assert moscow.changes == {"without": ["units.ge-9-army"]}


def test_a_new_unit_takes_its_id_and_label_from_its_first_name(moscow):
    moscow.do("add", row=moscow.row("su-4-para"))
    moscow.move("new-unit", "C7")
    moscow.enter("new-unit", name="Klin Garrison")
    klin = moscow.scenario.counter("klin-garrison")
    assert (klin.label, klin.side, moscow.changes["place"]) == ("Klin", "soviet", {"C7": [klin.id]})
    moscow.delete("klin-garrison")
    assert moscow.changes == {}


def test_a_bases_unit_keeps_its_id(moscow):
    with pytest.raises(Problem, match="9th Army keeps the id ge-9-army"):
        moscow.enter("ge-9-army", id="ninth")


def test_changes_that_were_written_by_hand_are_shown_and_kept():
    army = Army.variant_of(
        "moscow",
        'without = ["setup.hexes.D3"]\n[Units]\n"9th Army".Defence = 2  # Worn out.\n'
        "ge-2-army.strength = 3\n",
    )
    assert [army.cells(x)["defense"] for x in ("ge-9-army", "ge-2-army")] == ["2", "3"]
    army.enter("ge-9-army", defense="4")
    army.enter("ge-2-army", attack="6")
    army.move("ge-3-pz-group", "D3")
    assert '"9th Army".Defence = 4  # Worn out.' in army.text("scenario.toml")
    scenario = army.scenario
    second = scenario.counter("ge-2-army")
    assert (second.attack, second.defense, scenario.setup.hexes["D3"]) == (6, 3, ("ge-3-pz-group",))


def test_an_emptied_cell_of_the_base_is_left_out():
    army = Army.variant_of("waterloo")
    army.enter("ney", bonus="")
    army.move("napoleon", "M9")
    assert army.changes == {"without": ["units.ney.bonus"], "place": {"M9": ["napoleon"]}}
    army.enter("ney", bonus="1")
    army.move("napoleon", "L9")
    assert army.changes == {}


def test_a_sheet_of_its_own_over_the_bases_set_up_leaves_that_naming_nothing_lost():
    army = Army.variant_of("moscow", **{"units.csv": (SCENARIOS / "moscow/units.csv").read_bytes()})
    army.enter("ge-9-army", id="ninth")
    army.delete("ge-2-army")
    army.move("ge-4-army", 2)
    scenario = army.scenario
    placed = posts(scenario)
    assert (placed["ninth"], scenario.counter("ge-4-army").arrives) == ("B3", 2)
    assert not {"ge-9-army", "ge-2-army", "ge-4-army"} & placed.keys()


def test_a_set_up_of_its_own_is_edited_in_the_place_of_place():
    setup = (SCENARIOS / "moscow/setups/october.toml").read_bytes()
    army = Army.variant_of("moscow", **{"setups/october.toml": setup})
    army.move("ge-9-army", "B2")
    assert (army.changes, posts(army.scenario)["ge-9-army"]) == ({}, "B2")


def test_a_bases_set_up_that_the_variant_names_is_copied_to_take_a_unit_from_it():
    army = Army.variant_of("moscow", 'setup = "october"\n')
    army.move("ge-9-army", None)
    assert "B3" not in army.toml("setups/october.toml")["hexes"]


def test_a_variant_in_its_bases_folder_leaves_the_bases_files_alone():
    army = Army.starter(late='based_on = "starter"\ntitle = "Late"\n')
    army.file, before = "late.toml", army.folio.files
    army.enter("blue-guard", strength="7")
    army.delete("red-battery")
    assert [x for x in before if before[x] != army.folio.files[x]] == ["late.toml"]
    assert army.scenario.counter("blue-guard").attack == 7
