from tests.clients import answer


def test_anyone_who_sees_the_game_gets_the_same_overlays(axis, stranger, game):
    overlays = answer(stranger.get(f"/api/games/{game}/overlays"))
    view = answer(axis.get(f"/api/games/{game}"))
    assert overlays == answer(axis.get(f"/api/games/{game}/overlays"))
    assert overlays["revision"] == view["revision"]
    assert overlays["units"] == {x["id"]: x["supply"] for x in view["units"] if x["hex"]}
    assert overlays["rules"] == {"zone_of_control": "3.3", "supply": "8.1", "out_of_supply": "8.3"}
    assert overlays["supply_line"] is None
    (city,) = overlays["objectives"]
    assert (city["name"], city["hexes"], city["points"]) == ("Stalingrad", ["G9", "H9"], None)


def test_a_units_line_starts_in_its_hex_and_runs_through_its_sides_supply(axis, game):
    units = {x["id"]: x for x in answer(axis.get(f"/api/games/{game}"))["units"]}
    overlays = answer(axis.get(f"/api/games/{game}/overlays?unit=ge-6-army"))
    assert overlays["supply_line"][0] == units["ge-6-army"]["hex"]
    assert set(overlays["supply_line"]) <= set(overlays["sides"]["axis"]["supply"])
    assert answer(axis.get(f"/api/games/{game}/overlays?unit=ge-4-air"))["supply_line"] == []


def test_an_unknown_unit_is_named(axis, game):
    reply = axis.get(f"/api/games/{game}/overlays?unit=nobody")
    assert reply.status_code == 422
    assert "There is no unit nobody" in reply.json()["detail"]


def test_a_private_game_has_none_for_outsiders(axis, outsider):
    path = f"/api/games/{axis.open_game(private=True)['id']}/overlays"
    assert (axis.get(path).status_code, outsider.get(path).status_code) == (200, 404)
