import pytest
from sqlalchemy import func, select

from app.features.plans import keeping
from app.platform.database import StoredRow
from tests.clients import END_PHASE, PASSWORD, answer, move, problem, unit_in

MARCH = move("ge-6-army", "G3")
BOARD = ("turn", "phase", "active", "weather", "control", "units")


def board(view):
    return {key: view[key] for key in BOARD}


def listed(client, game):
    return [x["id"] for x in answer(client.get(f"/api/games/{game}/plans"))["plans"]]


def rows_of(store, game_id):
    keys = [x.c.game_id for x in StoredRow.metadata.tables.values() if "game_id" in x.c]
    with store.reading() as session:
        return sum(session.scalar(select(func.count()).where(key == game_id)) for key in keys)


@pytest.mark.parametrize("who", ["axis", "soviet", "outsider"])
def test_whoever_sees_a_game_gets_a_copy_with_both_seats(request, axis, moving, who):
    member, real = request.getfixturevalue(who), axis.view(moving)
    plan = member.plan(moving)
    assert plan["id"] != moving
    assert board(plan) == board(real)
    assert (plan["you"], plan["private"], plan["rated"]) == (["axis", "soviet"], True, False)
    assert plan["plan"] == {"name": "Plan 1", "game": moving, "revision": real["revision"]}
    assert real["plan"] is None
    assert not plan["undoable"]


def test_playing_a_plan_leaves_the_game_alone(axis, soviet, moving, told):
    before, notices, profile = axis.export(moving), told(moving), soviet.profile()
    plan = soviet.plan(moving)["id"]
    soviet.give(plan, MARCH, END_PHASE, END_PHASE)
    answer(soviet.post(f"/api/games/{plan}/resign"))
    assert axis.export(moving) == before
    assert (told(moving), told(plan)) == (notices, [])
    assert soviet.profile() == profile


def test_a_plan_can_begin_in_the_past(axis, moving):
    then = axis.view(moving)
    axis.give(moving, MARCH, END_PHASE)
    assert board(axis.plan(moving, revision=then["revision"])) == board(then)


def test_a_plan_for_an_open_game_goes_on_to_the_first_decision(axis):
    plan = axis.plan(axis.open_game(days_per_turn=3)["id"])
    assert (plan["status"], plan["active"], plan["clock"]) == ("playing", "axis", None)


def test_a_resigned_game_can_be_played_on_in_a_plan(axis, moving):
    answer(axis.post(f"/api/games/{moving}/resign"))
    assert unit_in(axis.give(axis.plan(moving)["id"], MARCH), "ge-6-army")["hex"] == "G3"


def test_a_position_that_the_rules_have_ended_is_refused(axis):
    game = axis.open_game(opponent=axis.name)["id"]
    while axis.view(game)["status"] == "playing":
        axis.give(game, next(x for x in axis.legal(game)["orders"][::-1] if x["type"] != "undo"))
    assert "earlier position" in problem(axis.post(f"/api/games/{game}/plans"), 409)["detail"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"revision": 99}, 404, "no revision 99"),
        ({"revision": -1}, 422, "revision"),
        ({"revision": "1"}, 422, "revision"),
        ({"name": " "}, 422, "name"),
        ({"name": "x" * 61}, 422, "60"),
        ({"name": "a\nb"}, 422, "control character"),
        ({"title": "x"}, 422, "title"),
    ],
)
def test_a_bad_request_makes_no_plan(axis, game, body, status, cause):
    assert cause in problem(axis.post(f"/api/games/{game}/plans", json=body), status)["detail"]
    assert listed(axis, game) == []


def test_a_plan_is_listed_only_with_its_makers_plans_for_its_game(axis, soviet, admin, game):
    other = axis.open_game()["id"]
    first, second = axis.plan(game), axis.plan(game)
    assert second["plan"]["name"] == "Plan 2"
    assert listed(axis, game) == listed(axis, first["id"]) == [second["id"], first["id"]]
    assert listed(axis, other) == listed(soviet, game) == listed(admin, game) == []
    assert {x["id"] for x in answer(axis.get("/api/games"))["games"]} == {game, other}
    managed = answer(admin.get("/api/admin/games", params={"search": axis.name}))["games"]
    assert {x["id"] for x in managed} == {game, other}


def test_a_plan_is_to_all_others_like_a_game_that_does_not_exist(axis, soviet, admin, game):
    plan, nothing = axis.plan(game)["id"], "0" * 12
    paths = answer(axis.get("/openapi.json"))["paths"]
    routes = [(verb, x) for x in paths if "{game_id}" in x for verb in paths[x]]
    assert len(routes) > 30
    for other in (soviet, admin):
        for verb, path in routes:
            urls = (
                path.format(game_id=x, revision=0, type="draw", turn=1) for x in (plan, nothing)
            )
            got, expected = (other.request(verb, url) for url in urls)
            assert (got.status_code, got.text) == (expected.status_code, expected.text), path
        problem(other.get(f"/api/games/{plan}"), 404)
        problem(other.order(plan, END_PHASE, revision=0), 404)
    assert axis.view(plan)["revision"] == 0


def test_a_plan_has_its_makers_standing_orders_and_not_the_enemys(axis, soviet, game):
    def orders(client, game_id, side):
        path = f"/api/games/{game_id}/standing-orders"
        return answer(client.get(path, params={"side": side}))

    untouched = orders(soviet, game, "soviet")
    for client in (axis, soviet):
        body = {"defaults": {"pull_back": "always"}}
        answer(client.put(f"/api/games/{game}/standing-orders", json=body))
    plan = axis.plan(game)["id"]
    assert orders(axis, plan, "axis") == orders(axis, game, "axis")
    assert orders(axis, plan, "soviet") == untouched != orders(soviet, game, "soviet")


def test_a_plans_dice_are_its_own(axis, game):
    plan = axis.plan(game)["id"]
    [revealed] = answer(axis.post(f"/api/games/{plan}/resign"))["dice"]
    [real] = axis.view(game)["dice"]
    assert revealed["commitment"] != real["commitment"]
    assert real["secret"] is None


def test_the_computer_helps_in_no_plan_for_a_live_game_between_members(axis, outsider, game):
    plan = axis.plan(game)
    copy, watchers = axis.plan(plan["id"]), outsider.plan(game)
    for client, view in ((axis, plan), (axis, copy), (outsider, watchers)):
        assert not view["may_suggest"]
        refused = problem(client.get(f"/api/games/{view['id']}/suggestion"), 403)
        assert "plans for a live game" in refused["detail"]
    answer(axis.post(f"/api/games/{game}/resign"))
    for view in (plan, axis.plan(axis.open_game(opponent="computer")["id"])):
        assert axis.view(view["id"])["may_suggest"]
        assert answer(axis.get(f"/api/games/{view['id']}/suggestion"))["order"]


def test_a_plan_is_named_and_renamed(axis, moving):
    plan = axis.plan(moving, name=" Over the Don ")
    assert plan["plan"]["name"] == "Over the Don"
    axis.give(plan["id"], MARCH)
    renamed = answer(axis.put(f"/api/games/{plan['id']}/plan/name", json={"name": "<b>South"}))
    assert (renamed["plan"], renamed["undoable"]) == (plan["plan"] | {"name": "<b>South"}, True)


def test_a_discarded_plan_leaves_no_row(axis, moving, store):
    plan = axis.plan(moving)["id"]
    axis.give(plan, MARCH)
    answer(axis.put(f"/api/games/{plan}/notes", json={"text": "Risky"}))
    assert axis.delete(f"/api/games/{plan}/plan").status_code == 204
    problem(axis.order(plan, END_PHASE, revision=1), 404)
    assert (listed(axis, moving), rows_of(store, plan)) == ([], 0)


def test_a_game_cannot_be_treated_as_a_plan(axis):
    game = axis.open_game(opponent=axis.name)["id"]
    assert "not a plan" in problem(axis.delete(f"/api/games/{game}/plan"), 409)["detail"]
    problem(axis.put(f"/api/games/{game}/plan/name", json={"name": "Mine"}), 409)
    problem(axis.post(f"/api/games/{game}/plan/orders"), 409)
    assert axis.view(game)["status"] == "playing"


def test_a_plan_has_no_rematch(axis, game):
    plan = axis.plan(game)["id"]
    answer(axis.post(f"/api/games/{plan}/resign"))
    problem(axis.post(f"/api/games/{plan}/rematch"), 409)


def test_a_members_plans_leave_with_them(axis, soviet, game, store):
    own, others = axis.plan(game)["id"], soviet.plan(game)["id"]
    assert axis.post("/api/account/deletion", json={"password": PASSWORD}).status_code == 204
    assert rows_of(store, own) == 0
    assert soviet.view(others)["status"] == "playing"


def test_the_plans_for_a_game_are_limited_and_copies_count(axis, soviet, game):
    plans = [axis.plan(game)["id"] for _ in range(20)]
    for source in (game, plans[0]):
        assert "20 plans" in problem(axis.post(f"/api/games/{source}/plans"), 409)["detail"]
    assert soviet.plan(game)["plan"]["name"] == "Plan 1"
    axis.delete(f"/api/games/{plans[4]}/plan")
    assert axis.plan(game)["plan"]["name"] == "Plan 5"


def test_the_limit_on_all_plans_names_the_longest_unused(axis, game, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_IN_ALL", 2)
    used, unused = axis.plan(game)["id"], axis.plan(axis.open_game()["id"])["id"]
    axis.give(used, END_PHASE)
    assert unused in problem(axis.post(f"/api/games/{game}/plans"), 409)["detail"]
