"""A file as people really save it loads as the clean one does, or its fault is named."""

import re

import pytest

from app.catalogue.toml_file import read_toml
from tests.app.catalogue.example import SCENARIO, UNITS, edit, loaded, mistakes, write
from tests.shipped import shipped

NAMED = UNITS.replace("14th Panzer Corps", "Korps Hübner")
HEADER, _, ROWS = NAMED.partition("\n")

ANY_FILE = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "decomposed accents": lambda text: text.replace("ü", "u\u0308"),
    "British": lambda text: text.replace("defense", "defence").replace("armor", "armour"),
    "ids in capitals": lambda text: text.replace("-pz", "-PZ"),
}
SHEETS = {
    "semicolons": NAMED.replace(",", ";"),
    "tabs": NAMED.replace(",", "\t"),
    "a separator line": "sep=;\n" + NAMED.replace(",", ";"),
    "a title": "Our units; second draft,,\n\n" + NAMED,
    "empty rows": NAMED.replace("\n", "\n,,,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in NAMED.splitlines()),
    "no trailing cells": NAMED.replace(",\n", "\n"),
    "stray spaces": NAMED.replace(",", " ,\u00a0"),
    "quotes": re.sub(r"[^,\n]+", r'"\g<0>"', NAMED),
    "capitals": f"{HEADER.upper()}\n{ROWS.replace('soviet', 'Soviet').replace('axis', 'AXIS')}",
    "decimal points": re.sub(r",(\d+)(?=[,\n])", r",\1.0", NAMED),
    "decimal commas": re.sub(r";(\d+)(?=[;\n])", r";\1,00", NAMED.replace(",", ";")),
    "remarks": f"{HEADER},Notes\n# The attackers\n" + ROWS.replace("\n", ",a guess\n"),
    "a repeated header": NAMED.replace("62-army", f"{HEADER}\n62-army"),
}


@pytest.fixture
def clean(tmp_path):
    scenario = loaded(write(tmp_path / "clean", {"a.toml": SCENARIO, "units.csv": NAMED})).scenario
    assert scenario.counter("14-pz").name == "Korps Hübner"
    return scenario.model_dump()


@pytest.mark.parametrize("form", ANY_FILE)
def test_any_file_may_be_saved_so(dash, clean, form):
    write(dash, {"dash.toml": ANY_FILE[form](SCENARIO), "units.csv": ANY_FILE[form](NAMED)})
    assert loaded(dash).scenario.model_dump() == clean


@pytest.mark.parametrize("form", SHEETS)
def test_a_sheet_may_be_saved_so(dash, clean, form):
    assert loaded(write(dash, {"units.csv": SHEETS[form]})).scenario.model_dump() == clean


def test_letter_case_matters_only_in_text_that_is_shown(whole):
    for name, old, new in [
        ("map.toml", '"G10/G9"', '"g10 / g9"'),
        ("map.toml", "[terrain]\ncity", "[Terrain]\nCITY"),
        ("map.toml", "H7 =", "h7 ="),
        ("game.toml", 'game = "stalingrad"', 'GAME = " Stalingrad"'),
        ("game.toml", 'factory = "G9"', 'factory = "g9 "'),
        ("game.toml", 'river = "Volga"', 'river = "volga"'),
        ("game.toml", '"D/AE"', '"d/ae"'),
        ("game.toml", '"-",', '"\u2013",'),
        ("july.toml", 'id = "stalingrad-july"', 'ID = "Stalingrad-July"'),
        ("july.toml", "first_turn = 1", "First-Turn = 1.0"),
        ("setups/july.toml", 'D1 = ["ge-17-corps"]', 'd1 = ["GE-17-Corps"]'),
    ]:
        edit(whole / name, old, new)
    for path in sorted(whole.rglob("*"), reverse=True):
        path.rename(path.with_name(path.name.upper()))
    write(whole, {"._JULY.TOML": b"\x00\x05\x16\x07"})
    assert loaded(whole).scenario.model_dump() == shipped("stalingrad-july").scenario.model_dump()


def test_text_that_looks_like_a_hex_or_an_id_is_left_alone(dash):
    edit(dash / "units.csv", "6th Army,6", "NKVD,a6")
    counter = loaded(dash).scenario.counter("6-army")
    assert (counter.name, counter.label) == ("NKVD", "a6")


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (UNITS.replace("62nd Army", "Чуйков").encode("cp1251"), 5, "save the file as UTF-8"),
        (NAMED.encode("mac-roman"), 3, "save the file as UTF-8"),
        (NAMED.encode("cp850"), 3, "save the file as UTF-8"),
        (NAMED.encode().decode("cp1252"), 3, "look garbled"),
        (b"PK\x03\x04", 0, "this is a workbook"),
        (ROWS, 1, "there is no header row"),
        ("", 1, "there is no header row"),
        (f"{ROWS.splitlines()[-1]}\n{NAMED}", 1, "this row is above the header"),
    ],
)
def test_a_sheet_that_would_be_misread_is_refused(dash, content, line, cause):
    (mistake,) = mistakes(write(dash, {"units.csv": content}))
    assert mistake[:2] == (dash / "units.csv", line)
    assert cause in mistake.cause


def test_every_form_of_toml_keeps_its_lines(tmp_path):
    text = """a = '''
    [not] = "a table" # nor a comment'''
    "b.c" . d = [ # 3 ]
      [4, "]\\""], { e = 4 },
      5,
    ]
    [[f]]
    [[f]]
    when = 1942-07-21 09:00:00
    [[f.g]]
    h = 11"""
    tree = read_toml(write(tmp_path, {"a.toml": text}) / "a.toml")
    lines = {place: node.line for place, node in tree.walk() if not node.children}
    assert lines == {
        ("a",): 1,
        ("b.c", "d", 0, 0): 4,
        ("b.c", "d", 0, 1): 4,
        ("b.c", "d", 1, "e"): 4,
        ("b.c", "d", 2): 5,
        ("f", 0): 7,
        ("f", 1, "when"): 9,
        ("f", 1, "g", 0, "h"): 11,
    }
