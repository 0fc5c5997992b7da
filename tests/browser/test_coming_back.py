"""What a player finds on returning: the summary, the replay, and a tab that has fallen behind."""

from playwright.sync_api import expect

from tests.clients import END_PHASE, UNDO, answer, move

RAID = {"type": "bomb", "units": ["ge-4-air"], "hex": "H4"}
BATTLE = {"type": "attack", "units": ["ge-6-army", "ge-94-div"], "hex": "H4"}


def play_the_axis_turn(axis, game):
    """A raid, a move that is undone and two that count, and then 3:1, where a 6 eliminates."""
    axis.give(game, RAID, END_PHASE, move("ge-6-army", "H3"), UNDO)
    moved = axis.give(game, move("ge-6-army", "G3"))["revision"]
    axis.give(game, move("ge-94-div", "G3"), END_PHASE, BATTLE)
    while axis.view(game)["active"] == "axis":
        legal = axis.legal(game)
        general = [order for order in legal["orders"] if order["type"] in ("pass", "end_phase")]
        axis.give(game, (general or axis.legal(game, legal["units"][0])["orders"])[0])
    return moved


def test_the_opponents_turn_is_summed_up_drawn_and_played(
    open_browser, axis, soviet, game, load_dice
):
    load_dice(6)
    play_the_axis_turn(axis, game)
    player = open_browser().sit_down(soviet, game)
    page = player.page
    player.sees("#news", "Since your last turn 1 attack, 1 Soviet loss")
    expect(page.locator("#recap-facts").get_by_role("img", name="62nd Army")).to_be_visible()
    expect(page.locator("#trails .move")).to_have_count(2)
    expect(page.locator("#battles .thrust")).to_have_count(1)
    expect(page.locator("#events .undone")).to_contain_text("to H3")
    fight = page.locator("#events [data-type=combat]")
    fight.get_by_text("The arithmetic").click()
    expect(fight).to_contain_text("Attack 11")
    fight.get_by_label("Show H4").click()
    assert player.marked("shown") == {"H4"}
    player.finds_page_accessible()

    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.locator("#news").get_by_role("button", name="Play it").click()
    player.sees("#moment", "Axis: Air missions")
    played = []
    while page.locator("#replay").is_visible():
        played.append(page.locator("#moment").inner_text())
        assert len(played) < 50
        page.clock.fast_forward(3000)
    assert [x for x in played if "Roll 6: DE" in x]
    assert not [x for x in played if "to H3" in x]
    expect(page.locator("#decision")).to_be_visible()


def test_a_link_opens_a_moment_from_which_the_game_is_stepped_through(
    open_browser, axis, game, load_dice
):
    load_dice(6)
    moved = play_the_axis_turn(axis, game)
    stranger = open_browser()
    page = stranger.page
    page.goto(f"/games/{game}?at={moved}")
    stranger.sees("#moment", "6th Army moved from G2 to G3")
    stranger.sees_unit_in("ge-94-div", "G2")
    stranger.finds_page_accessible()

    page.get_by_label("An order back").click()
    stranger.sees("#moment", "Axis: Movement")
    stranger.sees_unit_in("ge-6-army", "G2")
    stranger.type(".")
    stranger.sees("#moment", "6th Army moved from G2 to G3")
    stranger.type(".")
    stranger.sees_unit_in("ge-94-div", "G3")
    page.wait_for_url(f"**?at={moved + 1}")
    page.get_by_label("A turn back").click()
    stranger.sees("#moment", "Turn 1")

    page.get_by_role("button", name="Back to now").click()
    stranger.sees("#phase", "Soviet: Replacements")
    expect(page.locator(".unit[data-at=H4][data-unit^=su]")).to_have_count(0)
    page.wait_for_url(f"**/{game}")


def test_a_stale_tab_catches_up_and_keeps_its_place(open_browser, axis, game):
    axis.give(game, END_PHASE)
    player = open_browser().sit_down(axis, game)
    player.choose("ge-6-army", "G2")
    place = player.middle_of("G3")
    player.intercept(
        "**/orders",
        lambda route: (axis.give(game, move("ge-94-div", "H3")), route.continue_()),
        times=1,
    )
    player.click_hex("G3")
    player.sees("#refusal", "The game had moved on")
    player.sees_unit_in("ge-94-div", "H3")
    assert (player.picked(), player.middle_of("G3")) == ({"ge-6-army"}, place)
    player.click_hex("G3")
    player.sees_unit_in("ge-6-army", "G3")


def test_a_board_whose_rules_fail_says_so_and_recovers(open_browser, axis, game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("app.play.advice.game_of", lambda *_: 1 / 0)
        player = open_browser().sit_down(axis, game)
        player.sees("#refusal", "The server failed")
        player.page.get_by_role("tab", name="Game").click()
        expect(player.page.get_by_role("button", name="Resign")).to_be_enabled()
    expect(player.page.get_by_role("button", name="End phase")).to_be_visible()
    expect(player.page.locator("#refusal")).to_be_hidden()


def test_a_rewind_strikes_out_the_orders_that_it_cancels(open_browser, axis, admin, game):
    start = axis.view(game)["revision"]
    axis.give(game, END_PHASE, move("ge-6-army", "G3"))
    answer(axis.post(f"/api/games/{game}/proposals/draw"))
    axis.end_turn(game)
    player = open_browser().sit_down(axis, game)
    ruling = {"revision": start, "reason": "A slip of the mouse."}
    answer(admin.post(f"/api/games/{game}/rewind", json=ruling))
    player.sees_unit_in("ge-6-army", "G2")
    expect(player.page.locator("#events .undone[data-type=move]")).to_contain_text("to G3")
    expect(player.page.locator("#events [data-type=proposal]").last).not_to_have_class("undone")


def test_there_is_no_summary_until_the_opponent_has_acted(open_browser, axis, soviet):
    game = answer(soviet.join(axis.open_game("moscow")["id"]))["id"]
    axis.end_turn(game)
    player = open_browser().sit_down(axis, game)
    player.page.wait_for_load_state("networkidle")
    expect(player.page.locator("#news")).to_be_hidden()
    soviet.give(game, END_PHASE)
    player.sees("#news", "Since your last turn")
