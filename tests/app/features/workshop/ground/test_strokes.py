"""What each stroke writes, in a draft's own map and in a variant."""

import pytest

from app.features.workshop.ground.editor import state
from app.platform.problems import Problem
from tests.app.features.workshop.drafts import Designer
from tests.app.features.workshop.ground.easel import Easel

ASH = Easel.starter().toml("map.toml")["rivers"][0]["hexsides"]


def changes(easel):
    return {x: y for x, y in easel.toml().items() if x in ("map", "without")}


def test_a_stroke_changes_only_its_own_lines():
    easel = Easel.starter()
    before = easel.text("map.toml")
    easel.stroke("paint", kind="hill", hexes=["A2", "A1"])
    after = before.replace('["A2", "A3"', '["A3"').replace('"G8"]', '"G8", "A2", "A1"]')
    assert easel.text("map.toml") == after


def test_a_list_with_comments_keeps_them_and_stays_filled():
    easel = Easel.copy("waterloo")
    before = easel.text("map.toml")
    hexes = [f"{row}{column}" for row in "PQ" for column in range(14, 22)]
    easel.stroke("paint", kind="ridge", hexes=["L5", *hexes])
    after = easel.text("map.toml")
    assert '  # Hougoumont\n  "L6",\n' in after
    assert '  # Rossomme\n  "O8", "O9",\n' in after
    assert after.count("\n") == before.count("\n") + 2
    assert max(map(len, after.split("\n"))) <= 100


def test_a_map_keeps_its_own_spelling_and_its_mistakes():
    easel = Easel.starter().edit("map.toml", 'hill = ["C3",', 'Hill = ["c3", "Z99",')
    easel.stroke("paint", kind="hill", hexes=["C3", "A1"])
    assert easel.toml("map.toml")["terrain"]["Hill"] == ["c3", "Z99", "D8", "G7", "G8", "A1"]


@pytest.mark.parametrize(
    ("easel", "file"),
    [(Easel.starter(), "scenario.toml"), (Easel.copy("waterloo"), "game.toml")],
)
def test_a_new_terrain_is_declared_beside_the_others(easel, file):
    declared = easel.toml(file)["terrain"]
    assert "Marsh is now part of this game" in easel.stroke("paint", kind="marsh", hexes=["A1"])
    assert easel.toml(file)["terrain"] == declared | {"marsh": {"look": "marsh"}}
    assert easel.stroke("paint", kind="marsh", hexes=["B1"]) is None
    assert easel.scenario().map.terrain["marsh"] == ("A1", "B1")


@pytest.mark.parametrize("base", [None, "stalingrad-july"])
def test_no_brush_on_offer_makes_a_mistake(base):
    easel = Easel.variant(base) if base else Easel.starter()
    offered = easel.look(state).brushes
    spots = [(f"{row}{column}", f"{row}{column + 1}") for row in "ABC" for column in range(1, 11)]
    for brush, (hex, _) in zip(offered.terrain, spots, strict=False):
        easel.stroke("paint", kind=brush.kind, hexes=[hex])
    for brush, side in zip(offered.rivers + offered.hexsides, map("/".join, spots), strict=False):
        if brush in offered.rivers:
            easel.stroke("draw", family="rivers", kind=brush.kind, name="New", course=[side])
        else:
            easel.stroke("edge", kind=brush.kind, hexsides=[side])
    map_ = easel.scenario().map
    assert map_.terrains == {x.kind for x in offered.terrain}
    assert {x.kind for x in map_.rivers} == {x.kind for x in offered.rivers}


def test_the_whole_map_can_be_wiped():
    easel = Easel.starter()
    easel.stroke("erase", layers=["terrain", "hexsides", "ways"], everywhere=True)
    left = {key for key, value in easel.toml("map.toml").items() if value}
    assert left == {"grid", "towns"}


def test_the_sea_says_what_it_takes():
    easel = Easel.starter()
    remark = easel.stroke("flood", hexes=["E9"])
    assert remark == "The sea has taken Ashford and part of the High road."
    assert [(x.name, x.hexes[0], x.hexes[-1]) for x in easel.map().roads][:2] == [
        ("High road", "E1", "E8"),
        ("High road (2)", "E10", "E11"),
    ]


def test_a_river_that_is_cut_and_redrawn_is_one_again():
    easel = Easel.starter()
    before = easel.toml("map.toml")
    easel.stroke("erase", layers=["hexsides"], hexsides=["D6/C5"])
    assert [x.name for x in easel.map().rivers] == ["Ash", "Ash (2)"]
    easel.stroke("draw", family="rivers", kind="river", name="River", course=ASH[3:8])
    assert easel.toml("map.toml") == before


def test_a_road_grows_at_either_end_and_a_branch_is_another():
    easel = Easel.starter()
    for course in (["D3", "E3"], ["E7", "D7"], ["G4", "G3"]):
        easel.stroke("draw", family="roads", name="Road", course=course)
    _, lane, branch = easel.map().roads
    assert (lane.hexes[0], lane.hexes[-1]) == ("D3", "D7")
    assert (branch.name, branch.hexes) == ("Road", ("G4", "G3"))


def test_a_slope_is_turned_by_drawing_it_the_other_way():
    easel = Easel.starter()
    for side in ("A1/A2", "A2/A1"):
        easel.stroke("edge", kind="slope", hexsides=[side])
    assert easel.scenario().map.hexsides == {"slope": ("A2/A1",)}


def test_the_rules_and_the_units_follow_a_renamed_town():
    easel = Easel.starter().edit("units.csv", ",E6,", ",millbridge,")
    remark = easel.stroke("name", hex="E6", name="St Ann's")
    assert remark == "Players will still read of Millbridge in hints.md."
    scenario = easel.scenario()
    assert scenario.victory.hexes[0].place == ("St Ann's",)
    assert scenario.setup.hexes["E6"] == ("1st-red-brigade",)


@pytest.mark.parametrize(
    ("stroke", "written"),
    [
        (
            {"do": "paint", "kind": "forest", "hexes": ["A3", "A2"]},
            {"map": {"terrain": {"forest": ["A2"]}}},
        ),
        ({"do": "flood", "hexes": ["A4"]}, {"map": {"sea": ["A4"]}}),
        (
            {"do": "erase", "layers": ["terrain", "names"], "hexes": ["A4"]},
            {"without": ["map.towns.A4"], "map": {"terrain": {"clear": ["A4"]}}},
        ),
        (
            {"do": "erase", "layers": ["ways"], "hexes": ["G8"]},
            {"without": ["map.roads.Kursk road.G8"]},
        ),
        (
            {"do": "erase", "layers": ["hexsides"], "hexsides": ["L11/L10"]},
            {"without": ["map.rivers.Don.L10/L11"]},
        ),
        (
            {"do": "amend", "family": "rivers", "index": 9, "was": "Don", "kind": "major"},
            {"map": {"rivers": [{"name": "Don", "kind": "major"}]}},
        ),
        ({"do": "rezone", "was": "Meshchera", "name": ""}, {"without": ["map.regions.Meshchera"]}),
        (
            {"do": "grid", "grid": {"rows": 13, "columns": 12}},
            {"without": ["map.grid.hex_km"], "map": {"grid": {"rows": 13}}},
        ),
    ],
)
def test_a_variant_gets_the_least_change(stroke, written):
    easel = Easel.variant("moscow")
    easel.stroke(**stroke)
    assert changes(easel) == written


def test_a_variant_that_is_painted_back_has_no_change_left():
    easel = Easel.variant("moscow", 'without = ["units.su-4-para"]  # Too late.\n')
    before = easel.text()
    easel.stroke("erase", layers=["terrain", "names"], hexes=["A4"])
    easel.stroke("paint", kind="forest", hexes=["A4"])
    easel.stroke("name", hex="A4", name="Ostashkov")
    assert easel.text() == before


def test_changes_to_a_folders_own_map_stay_changes():
    easel = Easel.starter().edit("scenario.toml", "turns = 8", 'turns = 8\nmap.sea = ["A1"]')
    before = easel.text("map.toml")
    easel.stroke("paint", kind="hill", hexes=["A1"])
    assert (easel.text("map.toml"), changes(easel)) == (
        before,
        {"map": {"terrain": {"hill": ["A1"]}}},
    )


@pytest.mark.parametrize(
    ("stroke", "cause"),
    [
        ({"do": "paint", "kind": "forest", "hexes": ["Z9"]}, "no hex Z9"),
        ({"do": "paint", "kind": "jungle", "hexes": ["A1"]}, "no terrain jungle"),
        ({"do": "edge", "kind": "wall", "hexsides": ["A1/A2"]}, "no such hexside as wall"),
        ({"do": "bridge", "hexsides": ["A1/A2"]}, "only where a road"),
        ({"do": "draw", "family": "roads", "name": "A", "course": ["A1", "A3"]}, "broken between"),
        ({"do": "draw", "family": "rivers", "name": "A", "course": ["A1/A2"]}, "of that kind"),
        ({"do": "amend", "family": "rivers", "index": 0, "was": "Oka"}, "no longer"),
        ({"do": "amend", "family": "rivers", "index": 1, "was": "Oka", "name": "don"}, "already"),
    ],
)
def test_a_stroke_that_does_not_fit_is_refused(stroke, cause):
    with pytest.raises(Problem, match=cause):
        Easel.variant("moscow").stroke(**stroke)


@pytest.mark.parametrize(
    ("old", "new", "tab", "at"),
    [
        ('"B5/B6", ', '"b5 / i1", ', "map", ["B5", "I1"]),
        ('"E4", "E5"', '"E5"', "map", ["E5"]),
        ("hill =", "fell =", "map", ["C3"]),
        ("rows = 9", "rows = 0", "map", ["grid"]),
        ('"C3"', '"Z99"', "files", ["map.toml", 13]),
    ],
)
def test_a_mistake_shows_at_its_hex_if_it_has_one(old, new, tab, at):
    mistakes = Easel.starter().edit("map.toml", old, new).mistakes()
    assert [(x.tab, x.at) for x in mistakes] == [(tab, at)]


def test_a_stroke_is_one_step_of_undo(axis):
    designer = Designer.begin(axis)
    before = designer.folio().files
    designer.send("map", stroke={"do": "paint", "kind": "marsh", "hexes": ["A1", "B1"]})
    assert "B1, marsh" in designer.look("drawing")["svg"]
    designer.send("undo")
    assert designer.folio().files == before
    refused = designer.post("map", stroke={"do": "name", "hex": "A1", "name": "a\u202eb"})
    assert (refused.status_code, "can be printed" in refused.text) == (422, True)
