"""Screens of other shapes, wide tables, and where the keys do and do not act."""

import pytest
from playwright.sync_api import expect

from tests.browser.sight import PHONE, unseen
from tests.clients import END_PHASE, move, unit_in

TOUCH = {"is_mobile": True, "has_touch": True}
MAP_BUTTONS = (".tools button:not([data-read], [hidden])", ".zoom button")


@pytest.mark.parametrize("width", [844, 667])
def test_a_phone_on_its_side_has_its_buttons_and_a_way_out(open_browser, axis, game, width):
    axis.give(game, END_PHASE)
    player = open_browser(viewport={"width": width, "height": 375}, **TOUCH).sit_down(axis, game)
    player.tap_hex("G2")
    assert unseen(player, *MAP_BUTTONS, "#log-tab", "#bar-rules", ".home") == []
    player.page.get_by_role("link", name="leave the board").tap()
    player.page.wait_for_url("/")


@pytest.mark.parametrize(("width", "height"), [(768, 1024), (820, 1180), (1024, 1366)])
def test_an_upright_tablet_gives_the_map_its_width(open_browser, axis, game, width, height):
    axis.give(game, END_PHASE)
    player = open_browser(viewport={"width": width, "height": height}, **TOUCH).sit_down(axis, game)
    player.tap_hex("G2")
    stage = player.page.locator("#stage").bounding_box()
    assert stage["width"] == width
    assert stage["height"] > height / 2
    assert unseen(player, *MAP_BUTTONS, "#log-tab") == []


def test_a_phone_has_room_for_every_button_on_the_map(open_browser, axis, game):
    player = open_browser(viewport=PHONE, **TOUCH).sit_down(axis, game)
    page = player.page
    page.locator("#new-plan").tap()
    page.wait_for_selector("#plan-bar")
    player.sees("#open-plans", "Plans (1)")
    assert unseen(player, *MAP_BUTTONS, "#bar-rules", "#plan-bar button") == []
    assert len({x.bounding_box()["y"] for x in page.locator(MAP_BUTTONS[0]).all()}) == 1
    page.get_by_role("button", name="Rules").tap()
    expect(page.locator("#book")).to_be_visible()


def test_a_wide_table_shows_which_way_it_goes_on(open_browser):
    page = open_browser(viewport=PHONE).page
    page.goto("/rules/lost-victories")
    table = page.locator(".scroll[data-more=right]").first.element_handle()
    arrows = "box => ['::before', '::after'].map(x => getComputedStyle(box, x).content !== 'none')"
    assert table.evaluate(arrows) == [False, True]
    table.evaluate("box => box.scrollTo(box.scrollWidth, 0)")
    page.wait_for_function("box => box.dataset.more === 'left'", arg=table)
    assert table.evaluate(arrows) == [True, False]

    page.set_viewport_size({"width": 1600, "height": 900})
    page.wait_for_function("box => !box.dataset.more", arg=table)


def test_a_units_button_is_one_tab_from_the_map(open_browser, axis, game):
    axis.give(game, END_PHASE)
    player = open_browser().sit_down(axis, game)
    player.click_hex("G2")
    player.choose("ge-6-army", "G2")
    player.page.locator("#stage").focus()
    player.sees("#announcer", "Tab leads to: Dig in")
    player.type("Tab")
    expect(player.page.locator(":focus")).to_have_attribute("data-order", "entrench")
    player.type("Enter")
    assert "entrenched" in unit_in(axis.view(game), "ge-6-army")["marks"]


def test_keys_leave_the_game_alone_while_the_player_is_elsewhere(open_browser, axis, game):
    revision = axis.give(game, END_PHASE, move("ge-94-div", "H3"))["revision"]
    player = open_browser().sit_down(axis, game)
    page = player.page

    def assert_keys_are_dead():
        player.type("u", "e", "U", "n", "z")
        assert axis.view(game)["revision"] == revision
        expect(page.locator("#confirm, .board [aria-pressed=true]:not(#reader *)")).to_have_count(0)

    player.type("r")
    assert_keys_are_dead()
    page.locator("#reader > .heading").click(position={"x": 2, "y": 2})
    assert_keys_are_dead()
    player.type("c")
    expect(page.locator("#charts")).to_be_visible()
    player.type("Escape")
    for place in ("#events li", "#chat-tab", "#about-tab"):
        player.click(place)
        assert_keys_are_dead()

    page.locator("#stage").focus()
    player.type("u")
    assert unit_in(axis.view(game), "ge-94-div")["hex"] == "G2"
