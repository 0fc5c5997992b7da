"""The sea, roads, light railways, borders, villages and fortresses."""

import pytest

from app.views.board import picture as drawing
from tests.app.views.board.sample import (
    MAP,
    centre,
    encloses,
    loops,
    markup,
    numbers,
    part,
    picture,
    place,
    points,
    texts,
)
from tests.app.views.board.test_base_map import hexside, shore

LAND = {"terrain": {}, "towns": {}, "rivers": [], "railways": []}
SOUTHERN_SEA = LAND | {"sea": [f"{row}{column}" for row in "DE" for column in range(1, 6)]}


def is_sea(svg, point):
    return encloses(loops(part(svg, "ground-coast").get("d")), point)


def uses(svg, id):
    return svg.findall(f".//*[@href='#{id}']")


@pytest.mark.parametrize(
    "sea",
    [["C3"], ["A1", "B1", "E5"], ["B3", "B4", "C2", "C4", "D3", "D4"], SOUTHERN_SEA["sea"]],
    ids=["lake", "corners", "island", "coast"],
)
def test_the_coast_parts_sea_hexes_from_land_hexes(sea):
    dry, svg = picture(map=LAND), picture(map=LAND | {"sea": sea})
    labels = {hex.get("data-hex") for hex in part(dry, "hexes")}
    for offset in (0, 28, -28, 28j, -28j):
        assert {x for x in labels if is_sea(svg, centre(dry, x) + offset)} == set(sea)
    assert {hex.get("data-hex") for hex in part(svg, "hexes")} == labels - set(sea)
    assert labels & set(texts(svg)) == labels - set(sea)


def test_the_sea_fills_the_sheet_to_its_corners():
    svg = picture(map=SOUTHERN_SEA)
    *_, width, height = numbers(svg.get("viewBox"))
    assert is_sea(svg, complex(20, height - 44))
    assert is_sea(svg, complex(width - 20, height - 44))


def test_a_river_ends_in_the_sea():
    river = {"name": "Brook", "kind": "minor", "hexsides": ["B3/C3", "C2/C3"]}
    svg = picture(map=SOUTHERN_SEA | {"rivers": [river]})
    mouth = max(shore(svg, "Brook"), key=lambda point: point.imag)
    assert is_sea(svg, mouth)
    assert abs(mouth - centre(picture(), "D3")) < 15


def test_only_a_region_that_is_all_sea_or_all_of_one_wild_terrain_is_named():
    regions = {
        "Gulf": ["E2", "E3"],
        "Weald": ["A1", "A2"],
        "Plain": ["B1", "B2"],
        "Shire": ["A2", "A3"],
        "Shore": ["A1", "E1"],
        "Nowhere": [],
    }
    svg = picture(map=SOUTHERN_SEA | {"regions": regions, "terrain": {"forest": ["A1", "A2"]}})
    assert {text.title() for text in texts(svg)} & set(regions) == {"Gulf", "Weald"}


@pytest.mark.parametrize(("hexes", "angle"), [(["D1", "D2", "D3"], 0), (["D2", "E2"], 60)])
def test_a_region_is_named_along_its_length(hexes, angle):
    svg = picture(map=SOUTHERN_SEA | {"regions": {"Gulf": hexes}})
    [name] = (text for text in svg.iter() if text.text == "Gulf")
    assert place(name) == sum(centre(picture(), label) for label in hexes) / len(hexes)
    assert numbers(name.get("transform"))[2] == angle


def test_a_railway_on_the_shore_leaves_by_the_edge_and_not_by_sea():
    line = {"name": "Coast line", "hexes": ["A2", "B2", "C1"]}
    svg = picture(map=SOUTHERN_SEA | {"railways": [line]})
    assert not any(is_sea(svg, point) for point in points(svg, "ground-track"))


@pytest.mark.parametrize(
    ("key", "flags", "id"),
    [
        ("railways", {}, "ground-track"),
        ("railways", {"low_capacity": True}, "ground-light-track"),
        ("roads", {}, "ground-road"),
        ("roads", {"highway": True}, "ground-highway"),
    ],
)
def test_each_kind_of_way_has_its_own_ink(key, flags, id):
    svg = picture(map=LAND | {key: [{"name": "Way", "hexes": ["C2", "C3", "C4"], **flags}]})
    kinds = ("ground-track", "ground-light-track", "ground-road", "ground-highway")
    assert [kind for kind in kinds if points(svg, kind)] == [id]
    assert {centre(svg, "C2"), hexside(svg, "C3/C4"), centre(svg, "C4")} <= points(svg, id)


def test_a_road_keeps_beside_a_railway_with_a_bridge_of_its_own():
    svg = picture(map={"roads": MAP["railways"]})
    road, rail = (place(bridge) for bridge in svg.findall(".//*[@class='bridge']"))
    assert rail == hexside(svg, "B3/B4")
    assert road.real == rail.real
    assert 10 < abs(road - rail) < 32
    assert road in points(svg, "ground-road")


def test_a_border_follows_its_hexsides_and_is_named():
    sides = ["C2/C3", "C3/D3"]
    svg = picture(map=LAND | {"borders": [{"name": "Frost line", "hexsides": sides}]})
    path = numbers(svg.find(".//*[@data-border='Frost line']")[0].get("d"))
    ends = list(map(complex, path[::2], path[1::2]))
    middles = [(a + b) / 2 for a, b in zip(ends[::2], ends[1::2], strict=True)]
    assert middles == [hexside(svg, side) for side in sides]
    assert "Frost line" in texts(svg)


def test_a_numbered_stretch_has_the_name_of_its_river():
    river = {"name": "Brook (2)", "kind": "minor", "hexsides": ["C2/C3"]}
    assert "Brook" in texts(picture(map={"rivers": [river]}))


def test_a_village_has_houses_in_place_of_a_dot():
    towns = {"C2": "Hamlet", "C4": "Market"}
    svg = picture(map=LAND | {"terrain": {"village": ["C2"]}, "towns": towns})
    assert [float(dot.get("x")) for dot in uses(svg, "ground-town")] == [centre(svg, "C4").real]
    assert any(uses(svg, f"ground-village-{variant}") for variant in range(3))
    assert "Hamlet" in texts(svg)


def test_a_fortress_is_walled_and_says_so():
    svg = picture(map={"fortresses": ["C3"]})
    assert [place(wall) for wall in uses(svg, "ground-fortress")] == [centre(svg, "C3")]
    assert "Midtown (C3), city, fortress" in texts(svg, "title")


def test_long_names_side_by_side_do_not_overlap():
    svg = picture(map={"towns": {"C2": "Upper Long Marketplace", "C3": "Lower Long Marketplace"}})
    widths = [
        float(x.get("textLength"))
        for x in svg.iter()
        if "Long Market" in (x.text or "") and x.get("data-town")
    ]
    assert len(widths) == 2
    assert sum(widths) / 2 < abs(centre(svg, "C3") - centre(svg, "C2"))


def test_the_ground_is_drawn_once_for_each_map(monkeypatch):
    first = markup(map={"towns": {"C3": "Oldname"}})
    assert "Oldname" not in markup(map={"towns": {"C3": "Newname"}})
    monkeypatch.setattr(drawing, "base_map", None)
    assert markup(map={"towns": {"C3": "Oldname"}}) == first
