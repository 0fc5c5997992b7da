"""The coast, towns, routes, borders and areas of a draft."""

import pytest

from app.features.maps.recipe import DraftError, Recipe
from tests.app.features.maps.world import CENTRES, at, box, draft, line, parted, sides, town, where

ENDS = [town("West", -22.5, 0), town("East", 17.5, 0)]
ARCH = [line((-22.5, 0), (-12.5, 17.3), (7.5, 17.3)), line((8, 17), (17.5, 0))]
OVER_THE_ARCH = ("D2", "C2", "B3", "B4", "B5", "C5", "D6")


def test_an_extent_in_kilometres_gives_rows_and_columns():
    grid = Recipe(centre=(0, 0), hex_km=10, width_km=200, height_km=87).grid
    assert (grid.rows, grid.columns) == (10, 20)


def test_hexes_that_are_mostly_sea_or_lake_are_sea(tmp_path):
    layers = {"land": [box(-99, -12, 99, 99)], "lakes": [box(-8, -5, 3, 5)]}
    assert set(draft(tmp_path, layers).map.sea) == where(lambda x, y: y < -12) | {"D4"}


def test_the_recipe_overrules_the_coast(tmp_path):
    coast = {"land": ["G1"], "sea": [at(*CENTRES["A1"])]}
    sea = draft(tmp_path, {"land": [box(-99, -21, 99, 99)]}, coast=coast).map.sea
    assert sea == ("A1", "G2", "G3", "G4", "G5", "G6", "G7")


def test_land_goes_on_past_the_box_that_it_was_cut_to(tmp_path):
    layers = {"land": [box(-10, -21, 99, 99)]}
    assert "covers" in draft(tmp_path, layers).notes[0]
    drafted = draft(tmp_path, layers, sources={"covers": [at(-10, -99), at(99, 99)]})
    assert set(drafted.map.sea) == where(lambda x, y: y < -21)
    assert drafted.notes == []


def test_a_town_stays_on_its_own_bank(tmp_path):
    layers = {"towns": [town("Quay", 0, 0)]}
    assert draft(tmp_path, layers).map.towns == {"D4": "Quay"}
    layers["rivers"] = [line((-1, 80), (-1, -80), name="Main")]
    assert draft(tmp_path, layers).map.towns == {"D5": "Quay"}


def test_a_port_whose_hex_is_sea_moves_ashore(tmp_path):
    layers = {"land": [box(-99, -15, 99, 99)], "towns": [town("Port", -1.5, -14)]}
    assert draft(tmp_path, layers).map.towns == {"E4": "Port"}


def test_towns_are_chosen_renamed_and_added(tmp_path):
    populations = {"A1": 500_000, "A5": 50_000, "C5": 50_000, "E1": 900, "G1": 900}
    source = [town(f"Old {x}", *CENTRES[x], people) for x, people in populations.items()]
    suburb = town("Suburb", *CENTRES["A2"], 90_000)
    choice = {
        "min_population": 10_000,
        "city_population": 100_000,
        "skip": ["Old C5"],
        "rename": {"Old A1": "Capital"},
        "fortresses": ["Capital"],
        "villages": ["Old E1"],
        "places": {"Extra": at(*CENTRES["G7"])},
        "hexes": {"Pinned": "D4"},
    }
    drafted = draft(tmp_path, {"towns": [*source, suburb]}, towns=choice).map
    names = {"A1": "Capital", "A5": "Old A5", "D4": "Pinned", "E1": "Old E1", "G7": "Extra"}
    assert drafted.towns == names
    assert drafted.terrain == {"village": ("E1",), "city": ("A1",)}
    assert drafted.fortresses == ("A1",)


def test_named_towns_that_are_moved_or_left_out_are_reported(tmp_path):
    layers = {"towns": [town("One", -2.5, 0), town("Two", 0, 0), town("Far", 90, 0)]}
    drafted = draft(tmp_path, layers, towns={"names": ["One", "Two", "Far"]})
    assert drafted.map.towns == {"D4": "One", "D5": "Two"}
    assert [note.split()[0] for note in drafted.notes] == ["Two", "Far"]


def test_a_railway_follows_the_real_track_and_leaves_the_branches(tmp_path):
    layers = {"towns": ENDS, "railways": [*ARCH, line((-12.5, 17.3), (-12.5, -60))]}
    route = {"name": "Trunk", "via": ["West", "East"], "low_capacity": True}
    [railway] = draft(tmp_path, layers, railways=[route]).map.railways
    assert (railway.hexes, railway.low_capacity) == (OVER_THE_ARCH, True)


def test_unasked_railways_join_neighbouring_towns(tmp_path):
    [railway] = draft(tmp_path, {"towns": ENDS, "railways": ARCH}).map.railways
    assert railway.hexes in (OVER_THE_ARCH, OVER_THE_ARCH[::-1])


def test_a_railway_with_no_track_runs_straight_and_says_so(tmp_path):
    layers = {"towns": ENDS, "railways": [line((200, 0), (200, 50)), line((9, 9), (9, 9))]}
    drafted = draft(tmp_path, layers, railways=[{"name": "Trunk", "via": ["West", "East"]}])
    assert drafted.map.railways[0].hexes == ("D2", "D3", "D4", "D5", "D6")
    assert "runs straight from West to East" in drafted.notes[0]


def test_a_road_is_cut_at_the_edge_and_goes_round_a_lake():
    road = {"name": "Way", "via": [at(-90, 1), at(90, 1)], "highway": True}
    [found] = draft(None, {}, roads=[road], coast={"sea": ["D4"]}).map.roads
    assert found.hexes == ("D1", "D2", "D3", "C3", "C4", "D5", "D6", "D7")
    assert found.highway


def test_a_closed_border_surrounds_the_area_with_the_same_outline():
    outline = [at(-15, -12), at(15, -12), at(15, 12), at(-15, 12)]
    drafted = draft(
        None,
        {},
        borders=[{"name": "Frontier", "via": [*outline, outline[0]]}],
        areas=[{"outline": outline, "region": "Duchy", "terrain": "forest"}],
    ).map

    def is_inside(x, y):
        return abs(x) < 15 and abs(y) < 12

    assert set(drafted.regions["Duchy"]) == set(drafted.terrain["forest"]) == where(is_inside)
    assert sides(drafted.borders[0].hexsides) == parted(is_inside)


def test_a_later_area_lies_on_top():
    areas = [
        {"outline": ["A1", "A2", "B2"], "terrain": "marsh"},
        {"outline": ["A2", "A3", "B3"], "terrain": "clear"},
    ]
    assert draft(None, {}, areas=areas).map.terrain == {"marsh": ("A1", "B2")}


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"towns": {"names": ["Wets"]}}, "no town named Wets .* did you mean West"),
        ({"towns": {"hexes": {"West": "Z9"}}}, "no such hex"),
        ({"towns": {"hexes": {"West": "A1", "East": "A1"}}}, "has another town"),
        ({"coast": {"sea": list(CENTRES)}}, "the whole map is sea"),
        ({"coast": {"land": [at(90, 0)]}}, "is off the map"),
        ({"roads": [{"name": "Way", "via": [at(90, 0), at(90, 30)]}]}, "the Way does not cross"),
        ({"borders": [{"name": "Line", "via": [at(90, 0), at(90, 30)]}]}, "Line does not cross"),
        (
            {
                "coast": {"sea": ["A2", "B1", "B2"]},
                "roads": [{"name": "Way", "via": ["A1", "East"]}],
            },
            "the Way meets the sea between A1 and East",
        ),
    ],
)
def test_a_choice_that_cannot_be_met_is_explained(tmp_path, choices, cause):
    with pytest.raises(DraftError, match=cause):
        draft(tmp_path, {"towns": ENDS}, **choices)
