"""A scenario with bad data is refused with a ValueError that names the cause."""

from copy import deepcopy

import pytest

from rules.registry import set_up
from tests.shipped import DOCUMENTS

MISSING = object()


def changed(path, value):
    """The July scenario with one value replaced, at a path such as "map.rivers.0.name"."""
    document = holder = deepcopy(DOCUMENTS["stalingrad-july"])
    *parents, last = path.split(".")
    for key in parents:
        holder = holder[int(key) if isinstance(holder, list) else key]
    last = int(last) if isinstance(holder, list) else last
    if value is MISSING:
        del holder[last]
    else:
        holder[last] = value
    return document


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("game", "chess", "there is no game chess"),
        ("victroy", {}, "victroy"),
        ("map.terrain.rough.0", "Z9", "there is no hex Z9"),
        ("map.terrain.rough.0", "G9", "terrain hex G9 is listed more than once"),
        ("map.towns.A12", "Nowhere", "there is no hex A12"),
        ("map.rivers.0.hexsides.2", MISSING, "the Volga is broken between C10/C11 and D10/D11"),
        ("map.rivers.0.hexsides.0", "A1/C1", "A1/C1 is no hexside"),
        ("map.rivers.0.hexsides.0", "B11", "B11 should be two hexes"),
        ("map.railways.0.hexes.2", MISSING, "the Povorino line is broken between A6 and C7"),
        ("setup.hexes.P1", [], "there is no hex P1"),
        ("setup.hexes.G9", ["su-16-tank", "su-112-div", "su-13-gds"], "G9 is overstacked"),
        ("setup.hexes.B2", ["su-63-army", "su-57-army"], "B2 is overstacked: .* one army"),
        ("setup.hexes.B2", ["su-63-army", "ge-4-corps"], "both sides in B2"),
        ("setup.hexes.B2", ["su-63-army", "su-16-air"], "an air unit stands in B2"),
        ("setup.hexes.B2", ["su-63-army", "su-1-tank"], "su-1-tank is listed more than once"),
        ("setup.hexes.B2", ["su-99-army"], "there is no unit su-99-army"),
        ("setup.hexes.B2", MISSING, "63rd Army is not in the set-up and has no arrival turn"),
        ("counters.1.id", "ge-6-army", "ge-6-army is listed more than once"),
        ("counters.0.attack", "strong", "counters.0.attack"),
        ("calendar.4", MISSING, "the calendar goes from turn 4 to turn 6"),
        ("last_turn", 21, "turns 1-21 are not on the calendar"),
        ("first_turn", 13, "the last turn, 12, is before the first, 13"),
        ("map.sea", ["N2"], "N2 is sea"),
        ("combat_table.rows.3.0", MISSING, "row 3 has 11 cells for 12 columns"),
        ("combat_table.rows.6", MISSING, "row 6 has 0 cells"),
        ("combat_table.rows.3.0", "EX", "combat_table.rows.3.0"),
        ("combat_table.columns.0", "9:1", "the columns should rise"),
        ("air_table.open.0", MISSING, "air_table.open"),
        ("weather.mud", MISSING, "the weather table has no entry for mud"),
        ("terrain.marsh", MISSING, "the terrain table has no entry for marsh"),
        ("crossings.lake", MISSING, "the crossings table has no entry for lake"),
        ("late_freezes.Dnieper", 3, "there is no river Dnieper"),
        ("city.river", "Dnieper", "there is no river Dnieper"),
        ("city.factory", "G12", "there is no hex G12"),
        ("arrivals.promoted.0", "nobody", "there is no unit nobody"),
    ],
)
def test_bad_scenario_data_names_its_cause(path, value, cause):
    with pytest.raises(ValueError, match=cause):
        set_up(changed(path, value))
