"""The map itself: weather, water and railways."""

import re
from itertools import accumulate
from xml.etree.ElementTree import tostring

import pytest

from rules.eastern_front import Weather
from tests.app.views.board.sample import (
    MAP,
    centre,
    markup,
    numbers,
    part,
    picture,
    place,
    points,
    texts,
)


def water(svg, name):
    return svg.find(f".//*[@data-river='{name}']")


def shore(svg, name):
    """Points on the outline of a river: the ends of the curves that make it up."""
    path = numbers(part(svg, water(svg, name).get("href")[1:]).get("d"))
    start, _control, *steps = map(complex, path[::2], path[1::2])
    return list(accumulate([start, *steps]))


def hexside(svg, text):
    return sum(centre(svg, label) for label in text.split("/")) / 2


def test_weather_changes_the_ground_and_nothing_else():
    pictures = [picture(weather=weather) for weather in Weather]
    for layer in zip(*pictures, strict=True):
        versions = {tostring(element) for element in layer}
        assert len(versions) == (len(Weather) if layer[0].get("id") == "ground" else 1)


def test_the_ground_refers_to_nothing_outside_itself():
    ground = tostring(part(picture(frozen_rivers=["Long"]), "ground"), encoding="unicode")
    wanted = set(re.findall(r'(?:href="|url\()#([\w-]+)', ground))
    assert wanted <= set(re.findall(r' id="([^"]+)"', ground))


def test_only_frozen_rivers_are_ice():
    svg = picture(weather="snow", frozen_rivers=["Short"])
    assert "ice" in water(svg, "Short").get("fill")
    assert "ice" not in water(svg, "Long").get("fill")


@pytest.mark.parametrize("river", MAP["rivers"], ids=lambda river: river["name"])
def test_water_passes_by_its_own_hexsides_and_no_others(river):
    svg = picture()
    points = shore(svg, river["name"])
    sides = {side for each in MAP["rivers"] for side in each["hexsides"]}
    near = {side for side in sides if any(abs(p - hexside(svg, side)) < 15 for p in points)}
    assert near == set(river["hexsides"])


def test_a_river_runs_off_the_sheet_only_from_the_edge():
    svg = picture()
    assert min(point.imag for point in shore(svg, "Long")) < 0
    assert min(point.imag for point in shore(svg, "Short")) > centre(svg, "A4").imag


def test_a_tributary_reaches_the_river_that_it_joins():
    svg = picture()
    assert min(abs(a - b) for a in shore(svg, "Short") for b in shore(svg, "Long")) < 8


def test_a_railway_bridges_a_river_and_leaves_by_its_exit():
    svg = picture()
    track = [point.real for point in points(svg, "ground-track")]
    assert [place(bridge) for bridge in svg.findall(".//*[@class='bridge']")] == [
        hexside(svg, "B3/B4")
    ]
    assert min(track) < 0
    assert max(track) == centre(svg, "B4").real


def test_towns_rivers_and_hexes_are_named():
    names = {"Long", "Short", "Mere", "A1", "E5"}
    assert names <= set(texts(part(picture(), "ground")))
    assert texts(part(picture(), "town-names")) == ["Upton", "Midtown"]


def test_the_same_view_gives_the_same_picture():
    assert markup() == markup()


def test_a_bare_map_of_800_hexes_stays_small():
    grid = {"rows": 32, "columns": 25, "hex_km": 10}
    bare = {"grid": grid, "terrain": {}, "towns": {}, "rivers": [], "railways": []}
    assert len(markup(map=bare)) < 250_000
