"""A whole turn by keyboard alone, and one by touch on a phone."""

from playwright.sync_api import expect

from tests.clients import END_PHASE
from tests.rules.dispersal.positions import army
from tests.rules.dispersal.strategic.positions import moscow

PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True}
DOUBLE_TAP_MS = 600
"""A tap that follows another on the same spot sooner than this gives no order."""


def cursor_to(player, label, key):
    for _ in range(40):
        player.type(key)
        if player.page.locator("#cursor").get_attribute("data-hex") == label:
            return
    raise AssertionError(f"{key} never led to {label}")


def tab_to(player, caption):
    for _ in range(40):
        player.page.keyboard.press("Tab")
        if player.page.evaluate("document.activeElement.textContent") == caption:
            return
    raise AssertionError(f"Tab never led to {caption}")


def test_a_turn_is_played_by_keyboard(open_browser, axis, game, load_dice):
    load_dice(1)
    player = open_browser()
    page = player.page
    page.goto(f"/signin?next=/games/{game}")
    player.fill_in_account(axis.name)
    player.settle()

    player.type("n")
    cursor_to(player, "H4", "m")
    player.type("Enter")
    expect(page.locator("#confirm")).to_be_focused()
    player.type("Enter")
    player.sees("#announcer", "rolled 1")
    player.type("e")
    player.sees("#decision", "has not flown")
    player.type("Enter")

    cursor_to(player, "G2", "n")
    player.sees("#announcer", "Chosen: 94th Infantry Division, 6th Army in G2")
    player.type("ArrowDown", "ArrowUp", "ArrowRight")
    player.sees("#announcer", "to G3: 1 of 4 movement points")
    player.type("Enter")
    player.sees("#announcer", "moved from G2 to G3")
    player.type("u")
    player.sees_unit_in("ge-6-army", "G2")
    player.type("ArrowLeft", "Enter", "ArrowRight", "Enter", "e")

    cursor_to(player, "H4", "m")
    player.type("Enter")
    player.sees("#summary", "11 against 4")
    player.finds_page_accessible()
    player.type("Enter")
    player.sees("#announcer", "Roll 1")
    tab_to(player, "Take the result")
    player.type("Enter", "e", "Enter")
    assert axis.view(game)["active"] == "soviet"


def test_a_phone_shows_the_points_the_offers_and_who_goes_where(open_browser, axis):
    player = open_browser(**PHONE).sign_in(axis)
    player.take_over(axis, moscow("soviet replacements", soviet={"H11": army(3)}))
    player.press("Got it")
    player.sees("#prompt", "4 for Soviet infantry")
    gamble = player.page.get_by_role("button", name="Call the Siberians early").bounding_box()
    assert gamble["y"] + gamble["height"] <= player.page.locator("#commands").bounding_box()["y"]

    player.tap_hex("H11")
    player.tap_hex("H9")
    player.sees("#work", "Unit H11 · Tula (H9)")


def pinch(page, gaps):
    touches = page.context.new_cdp_session(page)
    for kind, gap in zip(["touchStart", *["touchMove"] * len(gaps)], gaps, strict=False):
        points = [{"x": 195 + side * gap, "y": 250} for side in (-1, 1)]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_turn_is_played_by_touch_on_a_phone(open_browser, axis, game, load_dice):
    load_dice(1)
    axis.give(game, END_PHASE)
    player = open_browser(**PHONE)
    page = player.page
    page.goto(f"/signin?next=/games/{game}")
    player.fill_in_account(axis.name)
    player.settle()

    def tap(caption):
        page.wait_for_timeout(DOUBLE_TAP_MS)
        page.locator("#decision").get_by_role("button", name=caption, exact=True).tap()
        player.settle()

    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("#stage").bounding_box()["height"] > 760 / 2
    player.tap_hex("G2")
    player.tap_hex("G3")
    player.sees_unit_in("ge-6-army", "G3")
    player.finds_page_accessible()
    tap("End phase")

    player.tap_hex("H4")
    player.tap_hex("H4")
    expect(page.locator("#confirm")).to_be_in_viewport(ratio=1)
    expect(page.locator(".hex[data-hex=H4]")).to_be_in_viewport()
    tap("Attack")
    player.sees("#outcome", "Roll 1")
    tap("Take the result")
    tap("End phase")
    player.sees("#work", "cannot be undone")
    tap("End phase")
    assert axis.view(game)["active"] == "soviet"

    hex = page.locator(".hex[data-hex=G3]")
    width = hex.bounding_box()["width"]
    pinch(page, [40, 60, 80, 100])
    page.wait_for_function(
        "([hex, least]) => hex.getBoundingClientRect().width > least",
        arg=[hex.element_handle(), 2 * width],
    )
    page.get_by_role("tab", name="Log").tap()
    expect(page.locator("#events")).to_be_in_viewport()
    expect(page.locator("#decision")).to_be_hidden()
