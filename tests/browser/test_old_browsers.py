"""A browser in which the board cannot work is told so, and no other is."""

import pytest
from playwright.sync_api import expect


def serve_changed(page, pattern, change):
    def answer(route):
        route.fulfill(body=change((real := route.fetch()).text()), response=real)

    page.route(pattern, answer)


def test_the_board_works_without_what_came_after_safari_16_5(open_browser, axis, game):
    player = open_browser()
    player.page.add_init_script(
        "delete Map.groupBy; delete Object.groupBy; delete Promise.withResolvers"
    )
    player.sit_down(axis, game).type("o")
    player.end_phase()
    player.sees("#phase", "Movement")
    expect(player.page.locator("#old-browser")).to_be_hidden()


@pytest.mark.parametrize(("known", "unknown"), [("&", "%"), (":has(", ":lacks(")])
@pytest.mark.parametrize("width", [390, 1366])
def test_a_browser_that_cannot_read_the_styles_is_told(
    open_browser, axis, game, known, unknown, width
):
    player = open_browser(viewport={"width": width, "height": 657}).sign_in(axis)
    serve_changed(player.page, "**/*.css", lambda text: text.replace(known, unknown))
    player.page.goto(f"/games/{game}")
    expect(player.page.get_by_text("This browser is too old")).to_be_in_viewport()
    expect(player.page.get_by_text("Safari 16.5")).to_be_in_viewport()
    expect(player.page.get_by_text("could not start")).to_be_hidden()


@pytest.mark.parametrize("fault", ["const = ;", "Map.lacking();", "import './lacking.js';"])
def test_a_board_that_cannot_start_says_so(open_browser, axis, game, fault):
    player = open_browser(viewport={"width": 390, "height": 844}).sign_in(axis)
    # The fixture watches the first page alone for errors, and this one is meant to have one.
    page = player.page.context.new_page()
    serve_changed(page, "**/board/game.js", lambda text: text + fault)
    page.goto(f"/games/{game}")
    expect(page.get_by_text("The board could not start")).to_be_in_viewport()
    expect(page.get_by_text("too old")).to_be_hidden()
