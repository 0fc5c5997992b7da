"""The special rules of Lost Victories, as the board shows them."""

from playwright.sync_api import expect

from tests.rules.europa.positions import HEADQUARTERS, PANZER, RIFLES, TANK_CORPS, position


def test_a_low_odds_overrun_shows_its_chances_and_standing_orders_answer_it(
    open_browser, axis, load_dice
):
    load_dice(2)
    army = {"E4": [TANK_CORPS, TANK_CORPS, HEADQUARTERS]}
    standing = {"fall_back_toward": "E9"}
    scripted = position(side="soviet", soviet=army, axis={"E5": RIFLES}, standing=standing)
    player = open_browser().sign_in(axis)
    player.take_over(axis, scripted)
    player.click_hex("E4")
    player.click_hex("E5")
    player.sees("#summary", "12 against 4, at 3:1, +3 to the die")
    player.sees(".chances", "The defenders retreat")
    player.click("#confirm")
    player.sees_unit_in("e5", "E6")
    player.sees_unit_in("e4-3", "E5")
    expect(player.page.locator("[data-order=undo]")).to_have_count(0)


def test_the_board_says_why_two_corps_hold_up_the_phase(open_browser, axis):
    soviet = {"E4": [TANK_CORPS, TANK_CORPS], "E8": HEADQUARTERS}
    player = open_browser().sign_in(axis)
    player.take_over(axis, position(side="soviet", soviet=soviet))
    player.sees("#decision", "share E4 without a Tank Army headquarters")
    expect(player.page.locator("[data-order=end_phase]")).to_have_count(0)
    player.click_hex("E8")
    player.click_hex("E4")
    expect(player.page.locator("[data-order=end_phase]")).to_have_count(1)


def test_the_board_says_why_the_6th_army_may_not_leave(open_browser, axis):
    scripted = position(
        axis={"E10": {**PANZER, "formation": "6th Army"}},
        marks={"E10": "isolated"},
        ground={"towns": {"E12": "Stalingrad"}},
    )
    player = open_browser().sign_in(axis)
    player.take_over(axis, scripted)
    player.click_hex("E10")
    player.sees("#work", "Held to its city")
    player.click_hex("E9")
    player.sees("#refusal", "may not move away from Stalingrad")


def test_the_board_says_that_an_overrun_needs_better_odds(open_browser, axis):
    player = open_browser().sign_in(axis)
    player.take_over(axis, position(axis={"E4": PANZER}, soviet={"E5": [RIFLES, RIFLES]}))
    player.click_hex("E4")
    player.click_hex("E5")
    player.sees("#refusal", "12 against 8 is below the 2:1 that an overrun needs")
