from playwright.sync_api import expect


def test_two_people_sign_up_and_play_a_game_turn_with_a_combat(open_browser, load_dice):
    load_dice(5)
    axis, soviet = open_browser(), open_browser()

    axis.page.goto("/games/new")
    axis.page.get_by_role("link", name="Create an account").click()
    axis.fill_in_account()
    axis.page.get_by_text("The drive to the Volga").click()
    axis.page.get_by_label("Private").check()
    axis.page.get_by_role("button", name="Open the game").click()
    soviet.page.goto(axis.page.get_by_label("Send this link").input_value())
    soviet.page.get_by_role("link", name="Sign up to join").click()
    soviet.fill_in_account()
    soviet.page.get_by_role("button", name="Join as the Soviet side").click()
    soviet.sees("#prompt", f"Waiting for {axis.name}")
    axis.sees("#phase", "Axis: Air missions")
    for player in (axis, soviet):
        player.see_whole_map()
        player.page.evaluate("window.neverReloaded = true")

    axis.choose("ge-4-air")
    axis.click_hex("H4")
    axis.sees("#work", "62nd Army, in the open: 3 in 6")
    axis.click("#confirm")
    axis.end_phase()

    axis.choose("ge-6-army", "G2")
    assert "G3" in axis.marked("legal")
    axis.click_hex("G7")
    axis.sees("#refusal", "6th Army has 4 movement points")
    axis.click_hex("H3")
    axis.press("Undo")
    axis.sees_unit_in("ge-6-army", "G2")
    axis.click_hex("G2")
    axis.click_hex("G3")
    soviet.sees_unit_in("ge-6-army", "G3")
    soviet.sees_unit_in("ge-94-div", "G3")
    axis.end_phase()

    # 8 + 2 against the Dispersed 62nd Army's 4 is 2:1, and one column up. A 5 there is R2.
    assert axis.marked("target") == {"F4", "H4"}
    axis.click_hex("H4")
    axis.sees("#summary", "11 against 4, on the 3:1 column")
    axis.click("[data-pick=ge-94-div]")
    axis.sees("#summary", "8 against 4")
    axis.click("[data-pick=ge-94-div]")
    axis.click("#confirm")
    axis.press("Take the result")
    axis.press("One by one")
    axis.click_hex("H6")
    axis.choose("ge-6-army", "G3")
    axis.click_hex("H4")
    axis.press("Advance no further")
    axis.end_phase()

    soviet.sees("#phase", "Soviet: Replacements")
    soviet.sees("#log", "Roll 5: R2")
    soviet.sees_unit_in("su-62-army", "H6")
    expect(soviet.page).to_have_title(
        "● Your turn · Stalingrad 1942: The drive to the Volga · Hexpost"
    )
    soviet.end_phase()
    soviet.end_phase()
    soviet.sees("#phase", "Soviet: Prepared attacks")
    soviet.end_phase()
    soviet.choose("su-64-army", "K4")
    soviet.click_hex("J5")
    axis.sees_unit_in("su-64-army", "J5")
    soviet.end_phase()
    soviet.end_phase()

    for player in (axis, soviet):
        player.sees("#calendar", "Turn 2 of 12")
        assert player.page.evaluate("window.neverReloaded")
    axis.sees("#phase", "Axis: Air missions")
