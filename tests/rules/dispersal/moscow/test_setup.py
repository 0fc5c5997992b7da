"""The October set-up leaves no road open for a dash at Moscow on the first turn."""

from tests.rules.dispersal.strategic.positions import MOSCOW, moscow


def test_a_breach_on_the_riga_road_leads_nowhere_near_moscow_even_past_a_bombed_front():
    behind = {x: units for x, units in MOSCOW["setup"]["hexes"].items() if int(x[1:]) > 5}
    forces = {"axis": {"C4": ["ge-3-pz-group"]}, "soviet": behind}
    table = moscow("axis movement", MOSCOW, dispersed="su-western-front", **forces)
    reach = map(table.board.find, table.destinations("C4", "move"))
    assert min(map(table.board.find("D9").distance, reach)) == 3
