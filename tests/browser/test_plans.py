"""Trying a turn in a plan, and sending it to the game."""

from playwright.sync_api import expect

from tests.clients import END_PHASE, answer, move, unit_in

MARCH = move("ge-6-army", "G3")


def opened_plan(player, game):
    player.page.wait_for_url(lambda url: game not in url)
    expect(player.page.locator("#plan-bar")).to_be_visible()
    player.page.wait_for_load_state("networkidle")
    player.see_whole_map()
    return player.page.url.rpartition("/")[2]


def in_dialog(player, caption):
    player.page.get_by_role("dialog").last.get_by_role("button", name=caption, exact=True).click()


def rolled(client, game):
    return [roll["value"] for roll in answer(client.get(f"/api/games/{game}/dice"))["rolls"]]


def test_a_turn_is_tried_with_a_picked_result_and_its_moves_are_sent(open_browser, axis, game):
    axis.give(game, END_PHASE)
    player = open_browser().sit_down(axis, game)
    player.page.get_by_role("button", name="Plan", exact=True).click()
    plan = opened_plan(player, game)
    assert player.page.title().startswith("Plan: Plan 1")

    player.choose("ge-6-army", "G2")
    player.click_hex("G3")
    player.end_phase()
    player.click_hex("H4")
    player.finds_page_accessible()
    player.press("6")
    player.sees("#events", "Picked, and not rolled: 6.")
    while rolled(axis, plan) and axis.view(plan)["phase"] != "operational_attacks":
        player.type("u")
    player.click_hex("H4")

    player.page.get_by_role("button", name="Send…").click()
    expect(player.page.get_by_role("dialog").get_by_role("listitem")).to_have_count(2)
    player.finds_page_accessible()
    in_dialog(player, "Send 2 orders")
    player.page.wait_for_url(f"/games/{game}")
    player.sees_unit_in("ge-6-army", "G3")
    expect(player.page.locator("#plan-bar")).to_have_count(0)
    assert (rolled(axis, plan), rolled(axis, game)) == ([6], [])


def test_dice_that_are_picked_ahead_wait_for_an_order_that_rolls(open_browser, axis, game):
    axis.give(game, END_PHASE, MARCH)
    plan = axis.plan(game)["id"]
    player = open_browser().sit_down(axis, plan)
    player.page.wait_for_load_state("networkidle")
    player.click("#plan-dice")
    for caption in ("2", "5", "Close"):
        in_dialog(player, caption)
    player.end_phase()
    player.sees("#plan-dice", "Dice: 2 5")
    player.click_hex("H4")
    player.click("#confirm")
    player.sees("#plan-dice", "Dice: 5")
    assert rolled(axis, plan) == [2]


def test_the_position_in_a_replay_is_planned_from_by_its_key(open_browser, axis, soviet, game):
    axis.give(game, END_PHASE, MARCH)
    player = open_browser().sit_down(soviet, game)
    player.page.locator("#stage").focus()
    player.type(",", ",")
    player.sees_unit_in("ge-6-army", "G2")
    player.page.keyboard.press("p")
    assert unit_in(soviet.view(opened_plan(player, game)), "ge-6-army")["hex"] == "G2"


def test_plans_are_renamed_listed_and_discarded(open_browser, axis, game):
    name, plan = "<b>South</b>", axis.plan(game)["id"]
    axis.plan(game)
    player = open_browser().sit_down(axis, plan)
    player.sees("#open-plans", "Plans (2)")
    player.click("#plan-name")
    player.page.keyboard.type(name)
    player.page.keyboard.press("Enter")
    player.sees("#plan-name", name)

    player.follow("Back to the game")
    player.page.wait_for_url(f"/games/{game}")
    player.click("#open-plans")
    expect(player.page.get_by_role("link", name=name)).to_have_attribute("href", f"/games/{plan}")
    player.finds_page_accessible()
    in_dialog(player, f"Discard {name}")
    in_dialog(player, "Discard the plan")
    player.sees("dialog", "You have 1 of 20.")
    in_dialog(player, "Close")
    player.sees("#open-plans", "Plans (1)")


def test_a_refusal_to_plan_or_to_send_is_shown(open_browser, soviet, game):
    plans = [soviet.plan(game)["id"] for _ in range(20)]
    player = open_browser().sit_down(soviet, plans[0])
    player.sees("#open-plans", "Plans (20)")
    player.click("#plan-send")
    player.sees("dialog", "It is not your turn")
    in_dialog(player, "Close")
    player.click("#new-plan")
    player.sees("dialog", "You have 20 plans for this game")


def test_the_end_of_a_plan_can_be_undone_on_the_board(open_browser, axis, game):
    plan = axis.plan(game)["id"]
    answer(axis.post(f"/api/games/{plan}/resign"))
    player = open_browser().sit_down(axis, plan)
    player.press("Undo")
    player.sees("#phase", "Axis")
    assert axis.view(plan)["status"] == "playing"


def test_any_roll_of_the_last_order_can_be_changed(open_browser, axis, game, load_dice):
    load_dice(2)
    plan = axis.plan(game)["id"]
    player = open_browser().sit_down(axis, plan)
    player.page.wait_for_load_state("networkidle")
    player.click("#plan-dice")
    for caption in ("3", "3", "Close"):
        in_dialog(player, caption)
    player.choose("ge-4-air")
    player.click_hex("G9")
    player.click("#confirm")
    assert rolled(axis, plan) == [3, 3, 2], "the interceptor's, and one for each unit in the hex"

    player.click("#plan-dice")
    second = player.page.get_by_role("group", name="Roll 2")
    second.get_by_role("button", name="6").click()
    expect(second.get_by_role("button", name="6")).to_have_attribute("aria-pressed", "true")
    player.finds_page_accessible()
    assert rolled(axis, plan) == [3, 3, 2, 3, 6, 2]
    in_dialog(player, "Close")
    player.press("Undo")
    assert not axis.view(plan)["undoable"]
