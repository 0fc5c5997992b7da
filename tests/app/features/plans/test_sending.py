from tests.clients import END_PHASE, UNDO, answer, export_of, move, problem, unit_in
from tests.rules.dispersal.positions import BARE, army, corps, position

MARCH = move("ge-6-army", "G3")
ATTACK = {"type": "attack", "units": ["ge-6-army"], "hex": "H4"}


def send(client, plan, **body):
    return client.post(f"/api/games/{plan}/plan/orders", json=body)


def sent(client, plan):
    return [x["order"] for x in answer(send(client, plan))["orders"]]


def another_move(client, game, but="ge-6-army"):
    unit = next(x for x in client.legal(game)["units"] if x != but)
    return next(x for x in client.legal(game, unit)["orders"] if x["type"] == "move")


def test_moves_are_sent_up_to_the_first_order_that_could_not_be_undone(axis, moving):
    plan, before = axis.plan(moving)["id"], axis.view(moving)
    axis.give(plan, MARCH, END_PHASE, ATTACK)
    shown = answer(axis.get(f"/api/games/{plan}/plan/orders"))
    assert [x["order"] for x in shown["orders"]] == [MARCH, END_PHASE]
    assert shown["orders"][0]["caption"].startswith("6th Army: ")
    assert shown["held_back"]["order"] == ATTACK
    assert shown["held_back"]["caption"] == "Attack H4 with 6th Army"
    assert axis.view(moving) == before

    assert answer(send(axis, plan, revision=shown["revision"])) == shown
    after = axis.view(moving)
    assert (after["phase"], unit_in(after, "ge-6-army")["hex"]) == ("operational_attacks", "G3")
    assert answer(axis.get(f"/api/games/{moving}/dice"))["rolls"] == []
    assert "cannot be undone" in problem(send(axis, plan), 409)["detail"]
    axis.give(moving, UNDO, UNDO)
    assert axis.view(moving)["units"] == before["units"]


def test_sending_never_hands_the_turn_over(axis, moving):
    plan = axis.plan(moving)["id"]
    axis.give(plan, MARCH)
    while axis.view(plan)["active"] == "axis":
        axis.give(plan, END_PHASE)
    assert answer(send(axis, plan))["held_back"]["order"] == END_PHASE
    assert axis.view(moving)["active"] == "axis"


def test_what_was_undone_or_taken_back_is_not_sent(axis, moving):
    plan, other = axis.plan(moving)["id"], another_move(axis, moving)
    axis.give(plan, other, END_PHASE)
    answer(axis.post(f"/api/games/{plan}/proposals/take_back"))
    axis.give(plan, MARCH, other, END_PHASE, UNDO, UNDO)
    answer(axis.put(f"/api/games/{plan}/plan/name", json={"name": "Don"}))
    assert sent(axis, plan) == [MARCH]


def test_what_the_game_has_had_already_is_left_out(axis, moving):
    plan, other = axis.plan(moving)["id"], another_move(axis, moving)
    axis.give(plan, MARCH)
    assert sent(axis, plan) == [MARCH]
    assert "already" in problem(send(axis, plan), 409)["detail"]
    axis.give(plan, other)
    assert sent(axis, plan) == [other]
    axis.give(moving, UNDO)
    assert sent(axis, plan) == [other]


def test_nothing_is_sent_if_one_order_is_no_longer_legal(axis, moving):
    plan = axis.plan(moving)["id"]
    axis.give(plan, another_move(axis, moving), MARCH)
    elsewhere = (x for x in axis.legal(moving, "ge-6-army")["orders"] if x != MARCH)
    axis.give(moving, next(elsewhere))
    before = axis.view(moving)
    refused = problem(send(axis, plan), 422)
    assert 'does not allow "6th Army: Move' in refused["detail"]
    assert axis.view(moving) == before


def test_a_plan_made_off_turn_is_sent_when_the_turn_comes(axis, soviet, moving):
    plan = soviet.plan(moving)["id"]
    soviet.give(plan, MARCH)
    while (view := soviet.view(plan))["active"] != "soviet" or view["phase"] != "movement":
        soviet.give(plan, END_PHASE)
    reply = another_move(soviet, plan)
    soviet.give(plan, reply)
    assert "not your turn" in problem(send(soviet, plan), 403)["detail"]
    axis.end_turn(moving)
    while soviet.view(moving)["phase"] != "movement":
        soviet.give(moving, END_PHASE)
    assert sent(soviet, plan) == [reply]
    view = soviet.view(moving)
    assert unit_in(view, reply["units"][0])["hex"] == reply["to"]
    assert unit_in(view, "ge-6-army")["hex"] != "G3"


def test_a_copy_of_a_plan_sends_the_moves_that_it_began_with(axis, moving):
    plan, other = axis.plan(moving), another_move(axis, moving)
    fork = axis.give(plan["id"], MARCH)["revision"]
    axis.give(plan["id"], END_PHASE)
    copy = axis.plan(plan["id"], revision=fork)
    assert copy["plan"] == plan["plan"] | {"name": "Plan 2"}
    axis.give(copy["id"], other)
    assert sent(axis, axis.plan(copy["id"])["id"]) == [MARCH, other]


def test_a_plan_for_another_step_or_seat_sends_nothing(axis, outsider, moving):
    plan, watchers = axis.plan(moving)["id"], outsider.plan(moving)["id"]
    axis.give(plan, MARCH)
    outsider.give(watchers, MARCH)
    assert "no seat" in problem(send(outsider, watchers), 403)["detail"]
    axis.give(moving, MARCH, END_PHASE)
    assert "no order of yours" in problem(send(axis, plan), 409)["detail"]


def test_sending_is_refused_if_the_game_has_moved_since_it_was_shown(axis, moving):
    plan, revision = axis.plan(moving)["id"], axis.view(moving)["revision"]
    axis.give(plan, MARCH)
    axis.give(moving, another_move(axis, moving))
    assert problem(send(axis, plan, revision=revision), 409)["revision"] == revision + 1


def test_each_order_to_send_has_its_phase_and_the_warnings_of_its_preview(axis, game):
    plan = axis.plan(game)["id"]
    axis.give(plan, END_PHASE, MARCH)
    skipped, marched = answer(axis.get(f"/api/games/{plan}/plan/orders"))["orders"]
    assert (skipped["phase_title"], marched["phase_title"]) == ("Air missions", "Movement")
    [warning] = skipped["warnings"]
    assert "not flown" in warning


def test_the_orders_after_one_battle_are_not_taken_for_those_after_another(axis, load_dice):
    load_dice(6)
    forces = {"axis": {"C4": army(8), "G4": army(8)}, "soviet": {"C5": corps(1), "G5": corps(1)}}
    export = export_of(position(BARE, "axis operational_attacks", **forces).game)
    game = answer(axis.post("/api/games/import", json=export), 201)["id"]
    plan = axis.plan(game)["id"]
    planned = axis.give(plan, {"type": "attack", "units": ["c4"], "hex": "C5"})
    axis.give(plan, axis.legal(plan, "c4")["orders"][0])
    assert (
        axis.give(game, {"type": "attack", "units": ["g4"], "hex": "G5"})["phase"]
        == planned["phase"]
    )
    assert "no order of yours" in problem(send(axis, plan), 409)["detail"]
