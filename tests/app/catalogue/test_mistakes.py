"""Each mistake is named once, with its file, its line and its cause."""

import pytest

from tests.app.catalogue.example import FILES, edit, line_of, mistakes, write

JULY, GAME, MAP, UNITS = "july.toml", "game.toml", "map.toml", "units.csv"
SETUP = "setups/july.toml"

INDEPENDENT = [
    (SETUP, "D1 =", "Z1 =", "there is no hex Z1"),
    (SETUP, "D2 =", "D22 =", "there is no hex D22"),
    (SETUP, '"A1", "B1"', '"A1", "B0"', "there is no hex B0"),
    (SETUP, '"su-63-army"', '"su-63-armee"', "no unit su-63-armee; did you mean su-63-army?"),
    (SETUP, '"su-112-div"', '"su-112-div", "su-13-gds"', "G9 is overstacked"),
    (SETUP, '"su-64-army"', '"su-64-army", "su-57-army"', "K4 is overstacked"),
    (SETUP, '"su-51-army"', '"su-51-army", "ge-4-corps"', "both sides in N3"),
    (UNITS, "corps,6,7,6", "corps,six,7,6", "attack: `six` should be a whole number"),
    (UNITS, "romanian,cavalry", "romanian,cavalery", "did you mean cavalry?"),
    (UNITS, "division,1,1,6,12", "division,1,,6,12", "defense is missing"),
    (UNITS, "su-2-air,2nd", "su-17-air,2nd", "su-17-air is listed more than once"),
    (UNITS, "army,4,4,6,11", "army,4,6,11", "this row has 10 cells for 11 columns"),
    (UNITS, "Group Chuikov", "Chuikov, Group", "is in no named column"),
    (UNITS, "movement,arrives", "movment,arrives", "no column movment; did you mean movement?"),
    (UNITS, "Cavalry Corps,4,", "Cavalry Corps,#REF!,", "#REF! is a spreadsheet's error"),
    (MAP, '"L10"]', '"L19"]', "there is no hex L19"),
    (MAP, "B1 = ", "B12 = ", "there is no hex B12"),
    (MAP, '"D10/D11", "D11/E10"', '"D11/E10"', "the Volga is broken between C10/D11 and D11/E10"),
    (MAP, '"A6", "B7", "C7"', '"A6", "C7"', "the Povorino line is broken between A6 and C7"),
    (MAP, 'kind = "lake"', 'kind = "pond"', "`pond` should be minor, major, great or lake"),
    (GAME, 'rows.3  = ["AE",   "AE",', 'rows.3  = ["AE",', "row 3 has 11 cells for 12 columns"),
    (GAME, 'rows.5  = ["AE",   "AD",', 'rows.5  = ["AD",', "row 5 has 11 cells for 12 columns"),
    (GAME, 'open = ["flier knocked out",', "open = [", "has 5 entries, and should have at least 6"),
    (GAME, "airdrop_radius", "airdrop_raduis", "did you mean airdrop_radius?"),
    (GAME, "entrenchment_defense = 50", "entrenchment_defense = true", "should be a number"),
    (GAME, 'factory = "G9"', 'factory = "G19"', "there is no hex G19"),
    (GAME, '"L1", "M1"', '"L1", "Q1"', "there is no hex Q1"),
    (GAME, '["su-3-gds-mech"]', '["nobody"]', "there is no unit nobody"),
    (JULY, "last_turn = 12", "last_turn = 21", "turns 1-21 are not on the calendar"),
]
OTHERS = [
    (JULY, 'title = "The drive to the Volga"', "title = The drive", "text needs straight quotes"),
    (JULY, 'setup = "july"', 'setup = "jully"', "no file setups/jully.toml; did you mean july?"),
    (JULY, 'id = "stalingrad-july"', 'id = "my game!"', "letters a to z, digits and hyphens"),
    (JULY, '"The drive to the Volga"', '" "', "title is empty"),
    (JULY, "[victory]", "[victroy]", "did you mean victory?"),
    (JULY, 'otherwise = "soviet"', 'otherwise = "tie"', "`tie` should be axis, soviet or draw"),
    (JULY, '= "soviet"', '= "soviet"\nairdrop_radius = 1', "move it above the [heading]"),
    (JULY, 'setup = "july"', 'setup = "july"\nmap = "other"', "map should be a table"),
    (GAME, 'game = "stalingrad"', 'game = "chess"', "not chess"),
    (GAME, '"11 August 1942", weather = "good"', '"11 August", weather = "hail"', "`hail` should"),
    (GAME, '"1 August 1942"', "1942-08-01", "`1942-08-01` should be text in quotes"),
    (GAME, "Volga = 16", "Dnieper = 16", "there is no river Dnieper"),
    (GAME, 'river = "Volga"', 'river = "Neva"', "there is no river Neva"),
    (
        GAME,
        '"DE",  "BR",  "BR",  "BR",  "BR"]',
        '"", "BR", "BR", "BR", "BR"]',
        "empty text should be BR",
    ),
    (GAME, "[weather.frost]", "[weather.forst]", "did you mean frost?"),
    (GAME, "[terrain]\nclear = { cost = 1, defense = 0 }", "[terrain]", "no entry for clear"),
    (GAME, "[supply]\nedge_line = 4", "[supply]", "supply: edge_line is missing"),
    (MAP, '"D5/E5"', '"D5/E5x"', "there is no hex E5x"),
    (MAP, "rows = 15", "rows = 1500", "less than or equal to 100"),
    (MAP, "hex_km = 24", "hex_km = 24 km", "is not valid TOML"),
    (SETUP, "[hexes]", "[hexs]", "did you mean hexes?"),
    (SETUP, '["su-51-army"]', '["su-51-army"]\nn3 = []', "N3 is given twice"),
    (SETUP, '["su-51-army"]', '["su-51-army"]\nN3 = [ ]', "this key is given twice"),
    (SETUP, '["su-51-army"]', '"su-51-army"', "should be a list in [ ]"),
    (UNITS, "label,side", "label,notes", "no column gives side"),
    (UNITS, "movement,arrives", "movement,arrives,Attack", "the column Attack is given twice"),
    (UNITS, "su-2-air,2nd", 'su-2-air,"2nd', "a quote opens in this row"),
    (UNITS, "army,0,0,0,13", "army,0,0,0,13\nTotals", "this row holds only `Totals`"),
    (UNITS, "corps,6,7,6", "corps,6.5,7,6", "`6.5` should be a whole number"),
    (UNITS, "army,7,8,6,3", "army,7,8,6,", "4th Panzer Army is not in the set-up"),
]


@pytest.mark.parametrize(("name", "old", "new", "cause"), INDEPENDENT + OTHERS)
def test_a_mistake_is_named_once(whole, name, old, new, cause):
    before = line_of(whole / name, old)
    edit(whole / name, old, new)
    (mistake,) = mistakes(whole)
    assert mistake[:2] == (whole / name, before + new.count("\n"))
    assert cause in mistake.cause


def test_independent_mistakes_are_named_together(whole):
    expected = {}
    for name, old, new, cause in INDEPENDENT:
        expected[whole / name, line_of(whole / name, old)] = cause
        edit(whole / name, old, new)
    found = mistakes(whole)
    assert [mistake[:2] for mistake in found] == sorted(expected)
    assert all(expected[mistake[:2]] in mistake.cause for mistake in found)


def test_a_file_that_cannot_be_read_hides_no_mistake_in_another(whole):
    edit(whole / MAP, "[grid]", "[grid")
    edit(whole / SETUP, "su-63-army", "su-36-army")
    assert [mistake.file for mistake in mistakes(whole)] == [whole / MAP, whole / SETUP]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"stalingrad-july"', '"stalingrad-juli"', "did you mean stalingrad-july?"),
        ("based_on", "base_on", "did you mean based_on?"),
        ('based_on = "stalingrad-july"', "", "based_on is missing"),
        ('title = "A dash for the city"', "", "title is missing"),
        ("based_on", 'without = ["victroy"]\nbased_on', "did you mean victory?"),
    ],
)
def test_a_mistake_about_the_base_is_named(dash, old, new, cause):
    edit(dash / "dash.toml", old, new)
    (mistake,) = mistakes(dash)
    assert mistake[:2] == (dash / "dash.toml", 1)
    assert cause in mistake.cause


def test_two_scenarios_cannot_share_an_id(dash):
    other = write(dash.parent / "other", FILES)
    ((file, line, cause, *_),) = mistakes(dash.parent)
    assert (file, line) == (other / "dash.toml", 3)
    assert f"{dash / 'dash.toml'} has the id club-dash too" in cause


@pytest.mark.parametrize("name", ["unit.csv", "units.csv.txt", "Units.xlsx", "map.toml.txt"])
def test_a_misnamed_file_is_not_passed_over_for_the_bases(tmp_path, name):
    scenario = 'based_on = "stalingrad-july"\nid = "a"\ntitle = "A"\nsummary = "A."'
    (mistake,) = mistakes(write(tmp_path, {"a.toml": scenario, name: ""}))
    assert mistake.file.name == name
    assert mistake.cause.startswith("this is not read")
