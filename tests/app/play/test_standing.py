import json

import pytest

from tests.clients import END_PHASE, UNDO, answer, problem

RAID = {"type": "bomb", "units": ["ge-4-air"], "hex": "G9"}


def put(player, game, **orders):
    body, headers = json.dumps(orders), {"Content-Type": "application/json"}
    return player.put(f"/api/games/{game}/standing-orders", content=body, headers=headers)


def everything_shown_to(client, game):
    paths = ["", "?since=0", "/legal", "/legal?unit=ge-4-air", "/log", "/map.svg", "/export"]
    replies = [client.get(f"/api/games/{game}{path}") for path in [*paths, "/standing-orders"]]
    replies.append(client.post(f"/api/games/{game}/preview", json={"order": RAID}))
    return [(reply.text, reply.headers.get("ETag")) for reply in replies]


def test_standing_orders_are_edited_off_turn_and_can_be_put_back_as_read(soviet, game):
    path = f"/api/games/{game}/standing-orders"
    orders = answer(soviet.get(path))
    orders["defaults"]["pull_back"] = "always"
    orders["units"]["su-62-army"] = {"pull_back": "never", "pull_back_toward": "H7"}
    assert answer(soviet.put(path, json=orders)) == answer(soviet.get(path)) == orders


def test_changing_them_changes_no_answer_to_anyone_else(axis, soviet, outsider, stranger, game):
    others = (axis, outsider, stranger)
    before = [everything_shown_to(client, game) for client in others]
    answer(put(soviet, game, defaults={"intercept": "ask", "no_retreat": "always"}))
    assert [everything_shown_to(client, game) for client in others] == before


def test_an_undo_leaves_them_as_they_are(axis, game):
    axis.give(game, END_PHASE)
    saved = answer(put(axis, game, defaults={"exchange": "always"}))
    axis.give(game, UNDO)
    assert answer(axis.get(f"/api/games/{game}/standing-orders")) == saved


def test_they_answer_for_the_waiting_side(axis, soviet, game, load_dice):
    load_dice(4)
    reply = axis.give(game, RAID)
    assert reply["active"] == "axis"
    assert [event["result"] for event in reply["events"] if "roll" in event] == ["intercepted"]


def test_ask_me_makes_the_game_wait(axis, soviet, game):
    answer(put(soviet, game, defaults={"intercept": "ask"}))
    reply = axis.give(game, RAID)
    assert (reply["active"], reply["phase"]) == ("soviet", "interception")
    problem(axis.order(game, UNDO), 403)
    assert soviet.give(game, {"type": "pass"})["active"] == "axis"


@pytest.mark.parametrize(
    ("orders", "status", "cause"),
    [
        ({"defaults": {"intercept": "maybe"}}, 422, "'maybe' is no answer"),
        ({"defaults": {"sulk": "always"}}, 422, "'sulk' is no standing order"),
        ({"units": {"ge-6-army": {}}}, 422, "not one of your units"),
        ({"defaults": {"intercept": "\ud83d"}}, 422, "surrogate"),
        ({"side": "axis"}, 403, "not yours"),
    ],
)
def test_bad_standing_orders_are_refused_and_the_old_ones_kept(soviet, game, orders, status, cause):
    kept = answer(put(soviet, game, defaults={"intercept": "never"}))
    assert cause in problem(put(soviet, game, **orders), status)["detail"]
    assert answer(soviet.get(f"/api/games/{game}/standing-orders")) == kept


STAND = {"no_retreat": "always"}


def test_an_answer_that_cannot_apply_is_refused_with_where_that_choice_is_made(soviet, game):
    detail = problem(put(soviet, game, units={"su-63-army": STAND}), 422)["detail"]
    assert "63rd Army is not in Stalingrad" in detail
    assert "replacement phase" in detail
    form = answer(soviet.get(f"/api/games/{game}/standing-orders"))
    (question,) = (x for x in form["questions"] if x["id"] == "no_retreat")
    assert (question["not_for"]["su-63-army"], form["units"]) == (detail, {})
    assert "Stalingrad" in question["title"]
    assert "replacement phase" in question["note"]


def test_such_an_answer_from_an_earlier_release_loads_and_can_be_put_back(axis, soviet, game):
    stored = {"soviet": {"units": {"su-63-army": STAND}}}
    export = axis.export(game) | {"standing_orders": stored}
    copy = answer(axis.post("/api/games/import", json=export), 201)["id"]
    path = f"/api/games/{copy}/standing-orders?side=soviet&idle=true"
    form = answer(axis.get(path))
    assert [(x["unit"], x["question"]) for x in form["idle"]] == [("su-63-army", "no_retreat")]
    form["defaults"]["intercept"] = "never"
    assert answer(axis.put(path, json=form)) == form
    assert answer(axis.put(path, json=form | {"units": {}}))["idle"] == []
