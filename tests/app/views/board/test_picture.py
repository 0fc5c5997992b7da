"""The structure that the browser code relies on."""

import re
from itertools import product

import pytest

from rules.eastern_front import Kind, Nation, Size
from tests.app.views.board.sample import centre, counter, markup, part, picture, place, texts, unit


def test_the_layers_come_in_order():
    svg = picture()
    layers = [child.get("id") or child.tag.split("}")[1] for child in svg]
    assert svg.get("id") == "map"
    assert layers == [
        "title",
        "defs",
        "ground",
        "control",
        "hexes",
        "town-names",
        "units",
        "overlay",
    ]
    assert len(part(svg, "overlay")) == 0
    assert set(part(svg, "hex-outline").attrib) == {"id", "d"}


def test_every_reference_has_exactly_one_target():
    every = product(Kind, Nation, Size)
    counters = [counter(f"{k}-{n}-{s}", kind=k, nation=n, size=s) for k, n, s in every]
    svg = markup(
        counters=[*counters, "foot"],
        units=[unit("foot", "C3", "shaken", "dug_in")],
        control={"axis": ["A1"], "soviet": ["A2"]},
        frozen_rivers=["Long"],
    )
    ids = re.findall(r' id="([^"]+)"', svg)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', svg)) <= set(ids)


def test_nothing_needs_a_script_a_style_or_a_filter():
    assert not re.search("script|style=|<style|filter", markup().replace("font-style", ""))


def test_a_hex_tells_its_place_and_terrain():
    hexes = {hex.get("data-hex"): hex for hex in part(picture(), "hexes")}
    city = hexes["C3"]
    assert len(hexes) == 25
    assert texts(city, "title") == ["Midtown (C3), city"]
    assert texts(hexes["C2"], "title") == ["C2, clear"]
    assert place(city) == complex(float(city.get("data-x")), float(city.get("data-y")))


def test_only_railways_and_edges_are_contested():
    svg = picture()
    inland = {hex.get("data-hex") for hex in svg.findall(".//*[@class='hex']")}
    assert inland == {"C2", "C3", "C4", "D2", "D3", "D4"}


@pytest.mark.parametrize("shares", [[0], [-0.5, 0.5], [-0.5, 0, 0.5]])
def test_a_stack_spreads_evenly_about_the_centre(shares):
    ids = ["foot", "horse", "guns"][: len(shares)]
    svg = picture(units=[unit(id, "C3") for id in ids])
    units = part(svg, "units")
    offset = complex(float(units.get("data-stack-x")), float(units.get("data-stack-y")))
    assert [each.get("data-unit") for each in units] == ids
    assert [place(each) for each in units] == [centre(svg, "C3") + s * offset for s in shares]


@pytest.mark.parametrize(
    ("stack", "borne"),
    [
        (["foot"], [[]]),
        (["foot", "horse"], [[], ["2", "8-3"]]),
        (["guns", "foot", "horse"], [[], [], ["3", "14-9-2"]]),
    ],
)
def test_the_top_counter_of_a_stack_bears_its_number_and_totals(stack, borne):
    guns = counter("guns", attack=6, defense=1, movement=2)
    svg = picture(
        counters=["foot", counter("horse", movement=6), guns], units=[unit(x, "C3") for x in stack]
    )
    assert [texts(each) for each in part(svg, "units")] == borne


def test_totals_add_up_the_factors_that_losses_have_left():
    worn = unit("foot", "C3") | {"attack": 1, "defense": 2, "movement": 3}
    assert texts(part(picture(units=[worn, unit("horse", "C3")]), "units")) == ["2", "5-6-3"]


def test_badges_run_down_the_counter():
    units = part(picture(units=[unit("foot", "C3", "shaken", "dug_in")]), "units")
    x, y, step = (float(units.get(f"data-badge-{name}")) for name in ("x", "y", "step"))
    badges = units.findall(".//*[@class='badge']")
    assert [(b.get("href"), float(b.get("x")), float(b.get("y"))) for b in badges] == [
        ("#badge-shaken", x, y),
        ("#badge-dug_in", x, y + step),
    ]


def test_a_unit_off_the_map_has_a_counter_but_no_place():
    svg = picture(units=[unit("foot", None)])
    assert len(part(svg, "units")) == 0
    assert texts(part(svg, "counter-foot"))


@pytest.mark.parametrize(
    ("printed", "expected"),
    [({}, ["1", "4-3"]), ({"attack": 6}, ["1", "6-4-3"]), ({"kind": "air"}, ["1"])],
)
def test_a_counter_shows_its_label_and_factors(printed, expected):
    assert texts(part(picture(counters=[counter("one", **printed)]), "counter-one")) == expected


def test_markup_in_names_stays_text():
    name = '"><b>&</b>'
    svg = picture(
        title=name,
        counters=[counter("foot", label=name)],
        map={
            "towns": {"C3": name},
            "rivers": [{"name": name, "kind": "minor", "hexsides": ["C2/C3"]}],
        },
        units=[unit("foot", "C3") | {"name": name}],
    )
    assert svg.find(".//{*}b") is None
    assert texts(svg).count(name) == 3
    assert texts(part(svg, "units"), "title") == [name]
    assert texts(part(svg, "badge-shaken"), "title") == ["Shaken & stirred"]
