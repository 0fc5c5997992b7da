"""Edits to a draft that has its own `units.csv`."""

import csv

import pytest

from app.platform.problems import Problem
from tests.app.features.workshop.forces.armies import Army, posts

SAVED_ABROAD = (
    "\ufeffOrder of battle;;;;;\r\n"
    "Side;Name;Movement;Strength;Hex;Notes\r\n"
    "# The attackers\r\n"
    'blue; Guard ;4;6,0;E2;"two\r\nlines"\r\n'
    ";;;;;\r\n"
    "red;Militia;3;1;E6;\r\n"
)
BARE = "game = 'classic'\ntitle = 'T'\nturns = 4\nvictory.hexes = [{ place = 'E6' }]\n"
SIDES = "sides = { blue = { home = 'west' }, red = { home = 'east' } }\n"
TWO = "name,side,strength,movement,hex\nScouts,blue,1,4,E2\nPickets,red,1,4,E6\n"


def small(units=TWO, more=""):
    grid = "grid = { rows = 8, columns = 8 }"
    return Army({"scenario.toml": BARE + SIDES + more, "map.toml": grid, "units.csv": units})


def test_an_edit_changes_one_line_and_keeps_the_way_the_file_was_saved():
    army = small(SAVED_ABROAD)
    army.enter("militia", strength="2")
    assert army.text() == SAVED_ABROAD.replace("3;1;E6", "3;2;E6")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_sheet_in_another_encoding_is_written_as_utf_8(encoding):
    army = small(TWO.replace("Scouts", "Légère").encode(encoding))
    army.enter("pickets", hex="E7")
    mark = "\ufeff" if encoding == "utf-16" else ""
    assert army.text() == mark + TWO.replace("Scouts", "Légère").replace("E6", "E7")


def test_a_new_column_leaves_every_row_as_wide_as_the_header():
    army = small(SAVED_ABROAD)
    army.move("militia", 3)
    assert army.text() == SAVED_ABROAD.replace("Notes", "Notes;arrives").replace(
        'lines"', 'lines";'
    ).replace("E6;", "E6;;3")
    assert army.scenario.counter("militia").arrives == 3


def test_a_sheet_that_left_out_its_last_cells_still_loads():
    army = small(TWO.replace("hex", "hex,notes"))
    army.do("duplicate", row=0)
    army.move("scouts-2", "D2")
    assert posts(army.scenario) == {"scouts": "E2", "scouts-2": "D2", "pickets": "E6"}


@pytest.mark.parametrize(
    ("name", "cell"),
    [("+1", "'+1"), ("-A", "'-A"), ("4.0", "'4.0"), ("'45", '="\'45"'), ('a;"b"', 'a;"b"')],
)
def test_a_name_stays_text_in_a_spreadsheet_and_reads_back_the_same(name, cell):
    army = small()
    army.enter("scouts", name=name)
    assert army.scenario.counters[0].name == name
    assert cell in [x for row in csv.reader(army.text().split("\n")) for x in row]


@pytest.mark.parametrize("name", ["=cmd|' /C calc'!A0", "@SUM(A1)", '="x"', '\'4"&A1&"'])
def test_a_name_that_a_spreadsheet_would_run_is_refused(name):
    with pytest.raises(Problem, match="for a formula"):
        small().enter("scouts", name=name)


@pytest.mark.parametrize("name", ["'=1", "'@Home", "'#1 Foot", "''45"])
def test_an_apostrophe_is_part_of_a_name_unless_a_number_or_a_sign_follows(name):
    """As the first release read it."""
    assert small(TWO.replace("Scouts", name)).scenario.counters[0].name == name


def test_a_row_whose_first_cell_is_emptied_does_not_become_a_remark():
    army = small("label,name,side,strength,movement,hex\nA,#1,blue,1,4,E2\nB,#2,red,1,4,E6\n")
    army.enter("1", name="#3", strength="2")
    assert [x.name for x in army.scenario.counters] == ["#3", "#2"]
    with pytest.raises(Problem, match="begins with #2 is a remark"):
        army.enter("2", label="")


def test_text_that_would_make_the_file_unreadable_is_refused():
    with pytest.raises(Problem, match="look garbled"):
        small().enter("scouts", name="L\u00c3\u00a9g\u00c3\u00a8re")


def test_a_tag_column_is_marked_if_it_could_be_taken_for_a_misspelling():
    army = small()
    for heading in "Guard", "speed", "Range":
        army.do("column", heading=heading)
    army.enter("scouts", **{"Guard": "yes", "tag:speed": "fast"})
    assert army.text().startswith("name,side,strength,movement,hex,Guard,tag:speed,range\n")
    assert army.scenario.counter("scouts").tags == ("guard", "fast", "speed-fast")


def test_a_game_without_tags_takes_no_column_of_ones_own():
    with pytest.raises(Problem, match="no column guard, and no tags"):
        Army.copy_of("moscow", "typhoon.toml").do("column", heading="guard")


def test_a_missing_sheet_is_begun_by_the_first_unit():
    army = small("")
    army.do("add")
    army.do("add", row=0)
    army.do("enter", cells={0: {"hex": "A1"}, 1: {"side": "red", "hex": "B4"}})
    assert posts(army.scenario) == {"new-unit": "A1", "new-unit-2": "B4"}


def test_a_unit_that_is_dragged_to_a_turn_enters_where_it_stood():
    army = small()
    army.move("scouts", 3)
    scouts = army.scenario.counter("scouts")
    assert (scouts.arrives, scouts.entry, posts(army.scenario)) == (3, ("E2",), {"pickets": "E6"})


def test_a_new_name_is_followed_wherever_the_id_that_it_gave_is_used():
    army = small(
        TWO.replace("E2", ""),
        "effects = [{ name = 'Scouts', units = 'blue not scouts', movement = 1 }]\n"
        "[setup.hexes]\nE2 = ['Scouts']  # In front.\n"
        "[[options]]\nid = 'late'\ntitle = 'Late'\nchanges.true.units.scouts.arrives = 3\n",
    )
    army.enter("scouts", name="Hussars")
    written = army.toml()
    assert written["setup"] == {"hexes": {"E2": ["hussars"]}}
    assert written["effects"] == [{"name": "Scouts", "units": "blue not hussars", "movement": 1}]
    assert written["options"][0]["changes"]["true"] == {"units": {"hussars": {"arrives": 3}}}
    assert "# In front." in army.text("scenario.toml")


def test_a_word_that_is_also_a_kind_is_not_taken_for_the_unit():
    units = "name,side,kind,strength,movement,hex\nCavalry,blue,cavalry,1,4,E2\nB,red,,1,4,E6\n"
    army = small(units, "effects = [{ name = 'Swift', units = 'cavalry', movement = 1 }]\n")
    army.enter("cavalry", name="Hussars")
    assert army.toml()["effects"][0]["units"] == "cavalry"


def test_the_second_unit_of_a_name_keeps_its_id_when_the_first_goes():
    units = TWO.replace("E2", "") + "Scouts,blue,2,4,\n"
    army = small(units, "setup.hexes = { E2 = ['scouts'], E3 = ['scouts-2'] }\n")
    army.delete("scouts")
    assert posts(army.scenario) == {"scouts-2": "E3", "pickets": "E6"}


def test_every_scenario_of_the_folder_follows_a_new_id_and_a_deletion():
    army = Army.copy_of("stalingrad", "july.toml")
    army.enter("su-3-gds-mech", id="guards")
    army.delete("ge-6-army")
    assert army.toml("game.toml")["arrivals"]["promoted"] == ["guards"]
    for army.file in "july.toml", "november.toml":
        assert {"guards", "ge-6-army"} & army.scenario.counters_by_id.keys() == {"guards"}


def test_dragging_edits_the_set_up_and_the_hex_that_is_left_stays_its_sides():
    army = Army.copy_of("moscow", "typhoon.toml")
    sheet = army.text()
    army.move("ge-9-army", "B2")
    setup = army.toml("setups/october.toml")
    assert (setup["hexes"]["B2"], "B3" in setup["hexes"]) == (["ge-9-army"], False)
    assert "B3" in setup["control"]["axis"]
    assert army.text() == sheet
    assert "# Replacement points can raise it." in army.text("setups/october.toml")


def test_the_hex_of_a_deleted_unit_stays_its_sides():
    army = Army.copy_of("moscow", "typhoon.toml")
    army.delete("ge-9-army")
    assert "B3" in army.scenario.setup.control["axis"]


def test_the_set_up_keeps_an_id_that_two_rows_had_when_one_of_them_goes():
    units = "id,side,strength,movement\na,blue,1,4\na,blue,2,4\nb,red,1,4\n"
    army = small(units, "setup.hexes = { E2 = ['a'], E6 = ['b'] }\n")
    army.delete("a")
    assert posts(army.scenario) == {"a": "E2", "b": "E6"}


def test_a_town_or_a_box_may_be_typed_for_a_hex():
    army = Army.copy_of("moscow", "typhoon.toml")
    moscow = next(x for x, town in army.scenario.map.towns.items() if town == "Moscow")
    army.enter("su-4-tank", hex="Eliminated")
    army.enter("su-4-para", hex="moscow")
    placed = posts(army.scenario)
    assert (placed["su-4-tank"], placed["su-4-para"]) == ("eliminated", moscow)


@pytest.mark.parametrize(("wanted", "cause"), [("pickets", "Another unit"), ("a b", "such as a-b")])
def test_an_id_that_cannot_be_used_is_refused(wanted, cause):
    with pytest.raises(Problem, match=cause):
        small().enter("scouts", id=wanted)
