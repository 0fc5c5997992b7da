"""A tiny scenario with one of everything, and ways to read its picture."""

import re
from itertools import accumulate, pairwise
from xml.etree import ElementTree

from app.views.board.picture import draw
from rules.core.ruleset import Badge
from rules.eastern_front import EasternScenario

BADGES = {
    "shaken": Badge("S", "Shaken & stirred", "bad", "1"),
    "dug_in": Badge("D", "Dug in", "good", "2"),
}

MAP = {
    "grid": {"rows": 5, "columns": 5, "hex_km": 10},
    "terrain": {"city": ["C3"], "forest": ["A1", "A2"], "rough": ["E1"], "marsh": ["E5"]},
    "towns": {"C3": "Midtown", "B2": "Upton"},
    "rivers": [
        {"name": "Long", "kind": "major", "hexsides": ["A3/A4", "A3/B4", "B3/B4", "C3/B4"]},
        {"name": "Short", "kind": "minor", "hexsides": ["A4/B4", "B4/B5"]},
        {"name": "Mere", "kind": "lake", "hexsides": ["D2/D3"]},
    ],
    "railways": [{"name": "Main line", "hexes": ["B1", "B2", "B3", "B4"]}],
}


def counter(id, **printed):
    plain = {"name": id.title(), "label": "1", "side": "axis", "nation": "german", "arrives": 1}
    factors = {"kind": "infantry", "size": "corps", "attack": 4, "defense": 4, "movement": 3}
    return {"id": id, **plain, **factors, **printed}


def unit(id, hex, *marks):
    return {"id": id, "name": id.title(), "hex": hex, "marks": list(marks)}


def markup(*, counters=("foot", "horse", "guns"), map=None, title="Sample", **view):
    scenario = EasternScenario.model_validate(
        {
            **dict.fromkeys(("id", "game", "title", "summary"), "sample"),
            **dict.fromkeys(("format", "first_turn", "last_turn"), 1),
            "game_title": title,
            "first_side": "axis",
            "calendar": [{"turn": 1, "date": "Spring", "weather": "good"}],
            "map": MAP | (map or {}),
            "counters": [counter(each) if isinstance(each, str) else each for each in counters],
            "setup": {"hexes": {}},
        }
    )
    calm = {"weather": "good", "frozen_rivers": [], "control": {}, "units": []}
    return draw(scenario, BADGES, calm | view)


def picture(**changes):
    return ElementTree.fromstring(markup(**changes))  # noqa: S314 - our own drawing


def part(svg, id):
    [found] = svg.findall(f".//*[@id='{id}']")
    return found


def texts(element, tag="text"):
    return [found.text for found in element.findall(f".//{{*}}{tag}")]


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def loops(outline):
    """The ends of the curves that make up each loop of a smooth outline."""
    paths = map(numbers, outline.split("M")[1:])
    points = (map(complex, path[::2], path[1::2]) for path in paths)
    return [list(accumulate([start, *steps])) for start, _control, *steps in points]


def points(svg, id):
    """The ends and the control points of the curves that make up a way."""
    found = set()
    for curve in map(numbers, part(svg, id).get("d").split("M")[1:]):
        start, *steps = map(complex, curve[::2], curve[1::2])
        found |= {start, *(start + step for step in steps)}
    return found


def encloses(loops, point):
    """By the even-odd rule."""
    crossings = 0
    for loop in loops:
        for a, b in pairwise(end - point for end in loop):
            if (a.imag > 0) != (b.imag > 0):
                crossings += a.real - a.imag * (b.real - a.real) / (b.imag - a.imag) > 0
    return crossings % 2 == 1


def place(element):
    return complex(*numbers(element.get("transform"))[:2])


def centre(svg, label):
    return place(svg.find(f".//*[@data-hex='{label}']"))
