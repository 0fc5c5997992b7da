"""What is pasted from a spreadsheet goes where it was meant to, or the remark says why not."""

import pytest

from app.platform.problems import Problem
from tests.app.features.workshop.forces.armies import Army, posts

ROWS = 'Hex,NAME,Side,Defence,attack,Movement\nD4,"Foot, 5th",Blue,3,2,4\nC8,Lancers,red,1,2,6\n'
TABBED = ROWS.replace(",", "\t").replace("\t 5th", ", 5th")
FORMS = {
    "commas": ROWS,
    "tabs": TABBED.replace('"', ""),
    "semicolons and CRLF": TABBED.replace("\t", ";").replace("\n", "\r\n"),
    "empty rows and columns": "\n\t\t\n" + "".join(f"\t{x}\t\n\t\n" for x in TABBED.splitlines()),
    "a mark and no-break spaces": "\ufeff" + ROWS.replace("Lancers", "Lancers\u00a0"),
}


@pytest.fixture
def army():
    return Army.starter()


@pytest.mark.parametrize("form", FORMS)
def test_rows_under_a_header_are_added(army, form):
    assert army.paste(FORMS[form], row=3, column="kind") == "Added 2 units."
    scenario = army.scenario
    added = [(x.name, x.attack, x.defense, posts(scenario)[x.id]) for x in scenario.counters[-2:]]
    assert added == [("Foot, 5th", 2, 3, "D4"), ("Lancers", 2, 1, "C8")]


def test_a_header_may_be_in_a_designers_own_words(army):
    remark = army.paste("Unit\tSide\tType\tCombat\tMove\tStart\nLancers\tRed\tCavalry\t4\t6\tC8\n")
    assert remark.startswith("Added 1 unit. Read the column Unit as name.")
    added = army.scenario.counters[-1]
    assert (added.name, added.kind, added.attack, added.movement) == ("Lancers", "cavalry", 4, 6)


def test_a_row_of_a_known_name_changes_that_unit_and_keeps_its_other_cells(army):
    assert army.paste("name\tstrength\nblue guard\t9\n") == "Changed 1 unit of the same id or name."
    assert [army.cells("blue-guard")[x] for x in ("strength", "hex")] == ["9", "E2"]


def test_all_that_is_not_taken_is_named(army):
    remark = army.paste(
        "Order of battle\nname,side,strength,MP,hex,quality\n# From memory\n"
        "Reserve\nJägers,blue,2,5,D4,elite,oops\n"
    )
    assert remark == (
        "Added 1 unit. Read the column MP as movement. The column quality gives tags. "
        "Left out, above the header: “Order of battle”. Left out, as a remark: “# From memory”. "
        "Left out, alone in its row, or under no heading: “Reserve” and “oops”."
    )
    jagers = army.scenario.counter("jagers")
    assert (jagers.movement, jagers.tags) == (5, ("elite", "quality-elite"))


def test_a_block_goes_in_at_the_cursor(army):
    assert (
        army.paste("7\t3\r\n8\t2\r\n", 1, "strength") == "Pasted 2 rows into strength and movement."
    )
    assert [(x.attack, x.movement) for x in army.scenario.counters[:3]] == [(6, 4), (7, 3), (8, 2)]


def test_columns_under_a_header_with_no_names_go_to_the_rows_from_the_cursor_on(army):
    assert army.paste("movement\tstrength\n3\t7\n", 1) == "Changed 1 unit from the cursor on."
    assert [army.cells("1st-blue-brigade")[x] for x in ("strength", "movement")] == ["7", "3"]


def test_a_gap_in_a_column_is_an_empty_cell(army):
    army.paste("Steps\n3\n\n4\n", 0, "steps")
    assert [x.steps for x in army.scenario.counters[:4]] == [3, 1, 4, 2]


def test_names_with_a_comma_are_not_parted(army):
    army.paste("Guard, Old\nGuard, Young\n")
    assert [x.name for x in army.scenario.counters[:2]] == ["Guard, Old", "Guard, Young"]


def test_a_block_fills_only_the_rows_in_sight_and_adds_units_for_the_rest(army):
    remark = army.do("paste", text="A;x;y\n\nB;;\nC;;\n", rows=[2, 5], columns=["name", "label"])
    names = [x.name for x in army.roster.units]
    assert (names[2], names[3], names[5], names[-1]) == ("A", "3rd Blue Brigade", "B", "C")
    assert remark == (
        "Pasted 3 rows into name and label, adding 1 unit. Left out, beyond the last column: “y”."
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,side,Name\nA,blue,B\n", "the column name is given twice"),
        ('name,side,strength,movement\n"A,blue,1,1\nB,red,1,1\n', "a quote opens"),
        ('"A\t1\nB\t2\n', "a quote opens"),
        (" \n\t\n", "nothing to paste"),
        ("A\n" * 2001, "at most 2,000 filled rows"),
    ],
    ids=["twice", "quote", "quote in a block", "empty", "long"],
)
def test_a_paste_that_cannot_be_read_is_refused_with_the_cause(army, text, cause):
    with pytest.raises(Problem, match=cause):
        army.paste(text)


def test_rows_pasted_into_a_variant_become_its_changes():
    army = Army.variant_of("moscow")
    remark = army.paste(
        "name,label,side,nation,kind,size,attack,defense,movement,hex,morale\n"
        "Klin Garrison,Klin,Soviet,Soviet,infantry,corps,1,2,1,c7,high\n"
        "9th Army,9,axis,german,infantry,army,5,6,3,B3,\n"
    )
    assert remark == (
        "Added 1 unit and changed 1 unit of the same id or name. "
        "Left out the column morale, which this game does not have."
    )
    assert army.changes["units"]["ge-9-army"] == {"attack": 5}
    assert posts(army.scenario)["klin-garrison"] == "C7"


def test_a_deleted_unit_of_the_base_comes_back_when_its_row_is_pasted():
    army = Army.variant_of("moscow")
    cells = army.cells("ge-9-army")
    army.delete("ge-9-army")
    army.paste(f"{','.join(cells)}\n{','.join(cells.values())}\n")
    assert army.changes == {}


def test_a_further_column_gives_tags_in_a_variant_too():
    army = Army.variant_of("waterloo")
    army.paste("id\tbrave\nney\tyes\nnapoleon\tno\n")
    assert army.changes == {"units": {"ney": {"tags": ["brave"]}}}
