import pytest

from app.play.schemas import OrderRequest
from tests.clients import END_PHASE, UNDO, answer, move, problem

RAID = {"type": "bomb", "units": ["ge-4-air"], "hex": "H4"}


def give(client, game, order, **more):
    body = {"revision": client.view(game)["revision"], "order": order, **more}
    return client.post(f"/api/games/{game}/orders", json=body)


def rolled(client, game):
    return [roll["value"] for roll in answer(client.get(f"/api/games/{game}/dice"))["rolls"]]


def state(client, game):
    return client.export(game)["state"]


@pytest.fixture
def plan(axis, game):
    return axis.plan(game)["id"]


def test_every_order_is_undone_past_dice_and_hand_overs(axis, plan):
    states = []
    while axis.view(plan)["turn"] < 2:
        states.append(state(axis, plan))
        general = [x for x in axis.legal(plan)["orders"] if x != UNDO]
        axis.give(plan, RAID if len(states) == 1 else general[-1])
    assert rolled(axis, plan)
    for earlier in reversed(states):
        assert UNDO in axis.legal(plan)["orders"]
        axis.give(plan, UNDO)
        assert state(axis, plan) == earlier
    problem(axis.order(plan, UNDO), 422)


def test_a_preview_says_that_a_roll_can_be_undone(axis, game, plan):
    previews = (axis.post(f"/api/games/{x}/preview", json={"order": RAID}) for x in (game, plan))
    assert [answer(x)["undoable"] for x in previews] == [False, True]


def test_the_end_of_a_plan_is_undone(axis, plan):
    answer(axis.post(f"/api/games/{plan}/resign"))
    assert axis.legal(plan)["orders"] == [UNDO]
    problem(axis.order(plan, END_PHASE), 403)
    reply = axis.give(plan, UNDO)
    assert (reply["status"], reply["result"], reply["active"]) == ("playing", None, "axis")


def test_each_result_can_be_picked(axis, plan):
    for face in range(1, 7):
        events = answer(give(axis, plan, RAID, rolls=[face]))["events"]
        assert events[0]["text"] == f"Picked, and not rolled: {face}."
        assert [event["roll"] for event in events if "roll" in event] == [face]
        axis.give(plan, UNDO)


def test_rolls_may_stand_inside_the_order(axis, plan, load_dice):
    load_dice(1)
    axis.give(plan, RAID | {"rolls": [4]}, UNDO, RAID)
    assert rolled(axis, plan) == [4, 1]


@pytest.mark.parametrize("rolls", [[0], [7], ["3"], [2.0], [True], 3, [1] * 101])
def test_a_roll_must_be_a_face_of_the_die(axis, plan, rolls):
    assert "rolls" in problem(give(axis, plan, RAID, rolls=rolls), 422)["detail"]


@pytest.mark.parametrize(("order", "count"), [(RAID, 1), (END_PHASE, 0)])
def test_rolls_that_the_order_would_not_use_are_refused(axis, plan, order, count):
    assert problem(give(axis, plan, order, rolls=[6, 6]), 422)["rolled"] == count
    assert axis.view(plan)["revision"] == 0


def test_no_game_takes_rolls_not_even_a_hot_seat_one(axis, game):
    for game_id in (game, axis.open_game(opponent=axis.name)["id"]):
        for sent in (
            give(axis, game_id, RAID, rolls=[6]),
            give(axis, game_id, RAID | {"rolls": [6]}),
        ):
            assert "Only an order in a plan" in problem(sent, 422)["detail"]
        assert rolled(axis, game_id) == []


def test_an_order_with_no_rolls_has_the_digest_that_earlier_releases_stored():
    request = OrderRequest.model_validate({"revision": 1, "order": END_PHASE})
    assert request.model_dump_json() == '{"revision":1,"order":{"type":"end_phase"}}'


def test_a_plans_export_is_imported_as_a_game(axis, plan):
    answer(give(axis, plan, RAID, rolls=[6]))
    axis.give(plan, END_PHASE, move("ge-6-army", "G3"))
    imported = answer(axis.post("/api/games/import", json=axis.export(plan)), 201)
    assert imported["plan"] is None
    assert state(axis, imported["id"]) == state(axis, plan)
