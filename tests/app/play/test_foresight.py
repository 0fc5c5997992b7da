import pytest

from tests.clients import answer, export_of
from tests.rules.dispersal.positions import BARE, bare, corps, division, position
from tests.rules.dispersal.strategic.positions import barbarossa, panzers

END_PHASE = {"type": "end_phase"}
READINGS = ("odds", "reach?unit=su-62-army", "threats?side=soviet")


def imported(member, scripted):
    game = answer(member.post("/api/games/import", json=export_of(scripted.game)), 201)
    return f"/api/games/{game['id']}"


@pytest.fixture
def moving(axis):
    forces = {"axis": {"E4": corps(4), "C5": corps(2)}, "soviet": {"E5": division(2, movement=1)}}
    return imported(axis, position(BARE, "axis movement", **forces))


def test_the_odds_after_a_move_are_told_without_making_it(axis, moving):
    before = answer(axis.get(f"{moving}/odds"))
    assert (before["odds"]["E5"]["column"], before["odds"]["E5"]["units"]) == ("2:1", ["e4"])
    order = {"type": "move", "units": ["c5"], "to": "D5"}
    foreseen = answer(axis.post(f"{moving}/odds", json={"orders": [order]}))
    assert foreseen["odds"]["E5"]["summary"] == "6 against 2, on the 3:1 column"
    assert answer(axis.get(f"{moving}/odds")) == before

    answer(axis.post(f"{moving}/orders", json={"revision": before["revision"], "order": order}))
    assert answer(axis.get(f"{moving}/odds"))["odds"] == foreseen["odds"]
    assert (
        axis.post(
            f"{moving}/odds", json={"revision": before["revision"], "orders": [END_PHASE]}
        ).status_code
        == 409
    )


def test_an_illegal_order_is_refused_and_one_that_rolls_is_not_foreseen(axis, moving, game):
    reply = axis.post(
        f"{moving}/odds", json={"orders": [{"type": "move", "units": ["c5"], "to": "E5"}]}
    )
    assert (reply.status_code, reply.json()["rule"]) == (422, "4.1")
    raid = answer(axis.get(f"/api/games/{game}/legal?unit=ge-4-air"))["orders"][0]
    reply = axis.post(f"/api/games/{game}/odds", json={"orders": [raid]})
    assert "leads to a die roll" in answer(reply, 422)["detail"]


def test_an_enemys_reach_and_threats(axis, moving):
    reach = answer(axis.get(f"{moving}/reach?unit=e5"))
    assert reach["hexes"] == reach["sure"] == ["D5", "D6", "E6", "F5", "F6"]
    assert reach["summary"] == "In the turn of 1 August 1942 (Good), Unit E5 can reach 5 hexes."
    threats = answer(axis.get(f"{moving}/threats?side=soviet"))
    assert threats["attackers"] == {"C5": ["e5"], "E4": ["e5"]}
    assert threats["summary"].endswith("the Soviet side can attack 2 Axis stacks.")


def test_unknown_weather_gives_an_outlook_for_each(axis):
    forces = {"axis": {"M3": panzers(4)}, "soviet": {"A20": division(2)}}
    path = imported(axis, barbarossa("soviet movement", turn=4, **forces))
    reach = answer(axis.get(f"{path}/reach?unit=m3"))
    good, mud = reach["outlooks"]
    assert (reach["turn"], reach["hexes"], reach["sure"]) == (5, good["hexes"], mud["hexes"])
    assert "October 1941 (Good 33%, Mud 67%)" in reach["summary"]


def test_standing_orders_change_no_answer_and_everyone_gets_the_same(axis, soviet, stranger, game):
    def read(client):
        return [answer(client.get(f"/api/games/{game}/{x}")) for x in READINGS]

    before = read(axis)
    orders = {"defaults": {"intercept": "ask", "pull_back": "always"}}
    answer(soviet.put(f"/api/games/{game}/standing-orders", json=orders))
    assert read(axis) == read(soviet) == read(stranger) == before


def test_a_private_game_has_none_for_outsiders(axis, outsider):
    game = axis.open_game(private=True)["id"]
    for path in (f"/api/games/{game}/{x}" for x in READINGS):
        assert (axis.get(path).status_code, outsider.get(path).status_code) == (200, 404)


def test_bad_questions_are_answered_with_their_cause(axis, game):
    path = f"/api/games/{game}"
    assert "no unit nobody" in answer(axis.get(f"{path}/reach?unit=nobody"), 422)["detail"]
    assert "side" in answer(axis.get(f"{path}/threats?side=neutral"), 422)["detail"]
    assert "not on the map" in answer(axis.get(f"{path}/reach?unit=ge-4-air"))["summary"]


def test_a_game_that_is_over_has_nothing_to_foresee(axis, game):
    answer(axis.post(f"/api/games/{game}/resign"))
    odds, reach, threats = (answer(axis.get(f"/api/games/{game}/{x}")) for x in READINGS)
    assert (odds["odds"], reach["hexes"], threats["hexes"]) == ({}, [], [])
    assert reach["summary"] == threats["summary"] == "The game is over."


def test_a_preview_warns_of_lost_supply_and_of_an_unused_phase(axis):
    forces = {"axis": {"E2": corps(4, movement=6)}, "soviet": {"M9": division(2)}}
    path = imported(axis, position(bare(edge_line=4), "axis movement", **forces))

    def warnings(order):
        return answer(axis.post(f"{path}/preview", json={"order": order}))["warnings"]

    assert warnings({"type": "move", "units": ["e2"], "to": "E3"}) == []
    assert "Unit E2 out of supply" in warnings({"type": "move", "units": ["e2"], "to": "E7"})[0]
    assert "No unit has moved" in warnings(END_PHASE)[0]
