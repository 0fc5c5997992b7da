"""The form of standing orders offers what can apply, and says why not the rest."""

import pytest
from playwright.sync_api import expect

from tests.clients import answer


def open_form(player):
    player.page.get_by_role("tab", name="Standing orders").click()
    expect(player.page.locator("[name=unit]")).to_be_visible()
    return player.page


def test_a_unit_is_not_offered_a_question_that_it_is_never_asked(open_browser, soviet, game):
    player = open_browser().sit_down(soviet, game)
    page = open_form(player)
    player.sees("[data-question=no_retreat]", '"No Retreat!" in Stalingrad')
    page.locator("[name=unit]").select_option("su-63-army")
    player.sees("[data-question=no_retreat]", "with the button in your replacement phase")
    expect(page.locator("[name=no_retreat]")).to_have_count(0)
    player.finds_page_accessible()


def test_such_an_answer_that_is_stored_is_shown_and_can_be_removed(open_browser, axis, game):
    stored = {"soviet": {"units": {"su-63-army": {"no_retreat": "always"}}}}
    export = axis.export(game) | {"standing_orders": stored}
    copy = answer(axis.post("/api/games/import", json=export), 201)["id"]
    player = open_browser().sit_down(axis, copy)
    page = open_form(player)
    page.locator("[name=side]").select_option("soviet")
    page.locator("[name=unit]").select_option("su-63-army")
    player.sees("[data-question=no_retreat]", "This answer has no effect now")
    page.get_by_role("button", name='Remove "Stand: No Retreat!"').click()
    player.sees("#standing", "Saved.")
    kept = answer(axis.get(f"/api/games/{copy}/standing-orders?side=soviet"))
    assert kept["units"] == {"su-63-army": {}}


@pytest.mark.parametrize("size", [(1366, 657), (390, 844)])
def test_what_came_of_a_change_is_in_sight(open_browser, soviet, game, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    player = open_browser(viewport=viewport).sit_down(soviet, game)
    page = open_form(player)
    page.locator("[name=pull_back_toward]").fill("H7")
    page.keyboard.press("Enter")
    expect(page.locator("#standing").get_by_text("Saved.")).to_be_in_viewport(ratio=0.9)
    warning = page.locator("#standing").get_by_text('only with the answer "Pull back')
    expect(warning).to_be_in_viewport(ratio=0.9)


def test_escape_cancels_the_picking_of_a_hex(open_browser, soviet, game):
    player = open_browser().sit_down(soviet, game)
    page = open_form(player)
    page.get_by_role("button", name="Pick on the map").click()
    player.type("Escape")
    expect(page.get_by_role("button", name="Pick on the map")).to_be_focused()
    player.click_hex("H7")
    orders = answer(soviet.get(f"/api/games/{game}/standing-orders"))
    assert "pull_back_toward" not in orders["defaults"]
