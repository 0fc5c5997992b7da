"""The inks of the map in each weather."""

from dataclasses import dataclass, replace

from rules.eastern_front import Weather


@dataclass(frozen=True, kw_only=True)
class Palette:
    land: str
    light: str
    shade: str
    grain: str
    grid: str
    forest: str
    tree: str
    tree_light: str
    tree_shade: str
    rough: str
    hill_light: str
    hill_shade: str
    marsh: str
    reed: str
    village: str
    city: str
    valley: str
    water: str
    bank: str
    deep: str
    ice: str = "#dceef6"
    ice_bank: str = "#477c9e"
    water_name: str = "#1f5a82"
    roof: str = "#8d5543"
    road: str = "#fbf3d9"
    highway: str = "#e08a3c"
    verge: str = "#7d5a34"
    wall: str = "#4d463e"
    borders: tuple[str, ...] = ("#8e2f6b", "#2c6e63", "#5a45a0")
    ink: str = "#33291f"
    paper: str = "#f4eedd"


_SUMMER = Palette(
    land="#e9dfb8",
    light="#f6efd2",
    shade="#d0cb96",
    grain="#8a7a45",
    grid="#75683f",
    forest="#b6c38b",
    tree="#8ba566",
    tree_light="#a6bb7c",
    tree_shade="#587448",
    rough="#dbc493",
    hill_light="#e9d5a5",
    hill_shade="#94703f",
    marsh="#c5d3b1",
    reed="#55754f",
    village="#e2d19c",
    city="#d9bfa4",
    valley="#a9bf84",
    water="#86b9d4",
    deep="#b9d5dc",
    bank="#41799d",
)

_WINTER = replace(
    _SUMMER,
    land="#f0f1ed",
    light="#ffffff",
    shade="#ccd8df",
    grain="#8599a6",
    grid="#667986",
    forest="#ccd8cf",
    tree="#a9bfb4",
    tree_light="#dde8e3",
    tree_shade="#648277",
    rough="#dad1bf",
    hill_light="#f1ede3",
    hill_shade="#8c8170",
    marsh="#d3e2e2",
    reed="#6d7f78",
    village="#e4e1d8",
    city="#d5d3cf",
    valley="#b9cedb",
    water="#6ba3c6",
    deep="#a5c3d6",
    bank="#35688e",
    roof="#7d5a50",
)

PALETTES = {
    Weather.GOOD: _SUMMER,
    Weather.MUD: replace(
        _SUMMER,
        land="#d6c6a3",
        light="#e0d1ae",
        shade="#b09a74",
        grain="#634a29",
        grid="#5f4c2e",
        forest="#a3a36c",
        tree="#9f9450",
        tree_light="#bfa960",
        tree_shade="#575b33",
        rough="#bd9f70",
        hill_light="#d3ba8d",
        hill_shade="#82613a",
        marsh="#aeb79b",
        reed="#535e3c",
        village="#cdb98c",
        city="#c0b197",
        valley="#979867",
        water="#7da6b8",
        deep="#a9c0c4",
        bank="#3f6a82",
        water_name="#1b4a68",
    ),
    Weather.FROST: replace(
        _SUMMER,
        land="#dfdcc9",
        light="#f5f6f1",
        shade="#bdc1b2",
        grain="#77796a",
        grid="#686b5e",
        forest="#b5bfa6",
        tree="#9aa98c",
        tree_light="#c9d3c1",
        tree_shade="#627860",
        rough="#cdbfa1",
        hill_light="#e6dfcd",
        hill_shade="#8f7d5f",
        marsh="#c3d1c8",
        reed="#667461",
        village="#d6cfb2",
        city="#ccc6b7",
        valley="#aebdae",
        water="#7eafcb",
        deep="#b2ccd8",
    ),
    Weather.SNOW: _WINTER,
    Weather.SUBARCTIC: replace(
        _WINTER,
        land="#dde8f1",
        light="#f8fcff",
        shade="#b0c6dd",
        grid="#58708c",
        forest="#b9cdd3",
        tree="#9bb5bb",
        tree_shade="#607f89",
        rough="#c8cdd8",
        hill_shade="#7c8599",
        marsh="#c0d8e3",
        village="#d3d9e0",
        city="#c4c9d2",
        valley="#a1bdd8",
    ),
}
