"""The shipped set-ups are sound, and bad data names its cause."""

import pytest

from rules.core.units import Side
from rules.core.view import public_view
from rules.dispersal.strategic.position import towns
from rules.mechanics.paths import distances
from rules.mechanics.zones import denied
from rules.registry import set_up
from tests.rules.dispersal.strategic.positions import HISTORICAL
from tests.shipped import shipped


@pytest.mark.parametrize("scenario_id", ["moscow", "barbarossa-historical"])
def test_every_unit_starts_in_supply(scenario_id):
    units = public_view(shipped(scenario_id))["units"]
    assert {unit["supply"] for unit in units if unit["hex"]} == {"supplied"}


@pytest.mark.parametrize("scenario_id", ["moscow", "barbarossa-historical"])
def test_no_gap_in_the_soviet_front_leads_to_moscow(scenario_id):
    position = shipped(scenario_id).position
    starts = position.occupied(Side.AXIS)
    blocked = denied(position, Side.AXIS, position.rules.supply.interdicted_by)
    reached = distances(position.board.neighbours, starts, blocked)
    assert towns(position, Side.SOVIET).isdisjoint(reached)


def test_each_side_starts_on_its_own_side_of_the_border():
    position = shipped("barbarossa-historical").position
    assert position.occupied(Side.SOVIET) <= position.scenario.ussr
    assert position.occupied(Side.AXIS).isdisjoint(position.scenario.ussr)


@pytest.mark.parametrize(
    ("table", "change", "cause"),
    [
        ("axis", {"depot": "Paris"}, "there is no town Paris"),
        ("soviet", {"self_reliant": ["Tula"]}, "Tula is not a major city"),
        ("victory", {"needed": {"axis": 7}}, "no figure for soviet"),
        ("opening", {"latest_turn": 30}, "opening turn 30"),
        ("setup", {"late_starters": ["nobody"]}, "there is no unit nobody"),
        ("setup", {"control": {}}, "gives Tikhvin, in A11, to neither side"),
        ("map", {"regions": {}}, "there is no region Subarctic"),
    ],
)
def test_bad_data_names_its_cause(table, change, cause):
    with pytest.raises(ValueError, match=cause):
        set_up({**HISTORICAL, table: {**HISTORICAL[table], **change}})
