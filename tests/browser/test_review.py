"""The review of a finished game, as its players and a stranger use it."""

from playwright.sync_api import expect

from tests.app.features.review.recorded import play_recording
from tests.clients import answer


def test_a_player_goes_from_the_board_to_the_review_and_comments_by_keyboard(
    open_browser, axis, soviet, game
):
    player = open_browser().sit_down(axis, game)
    page = player.page
    link = page.get_by_role("link", name="Review the game")
    expect(link).to_be_hidden()
    answer(soviet.post(f"/api/games/{game}/resign"))
    link.click()
    page.get_by_text("Write a comment").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("<b>Not</b> a shot fired.")
    player.finds_page_accessible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("blockquote")).to_have_text("<b>Not</b> a shot fired.")
    expect(page.locator("blockquote")).to_be_in_viewport()
    page.get_by_text("Change your comment").click()
    page.get_by_role("button", name="Remove the comment").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove the comment").click()
    expect(page.get_by_text("Write a comment")).to_be_visible()
    expect(page.locator("blockquote")).to_have_count(0)


def test_a_stranger_reads_a_review_on_a_phone_and_replays_a_battle(open_browser, store, axis):
    game = play_recording(store, axis, "moscow-computer-0").id
    battle = answer(axis.get(f"/api/games/{game}/review"))["battles"][0]
    visitor = open_browser(viewport={"width": 390, "height": 844})
    page = visitor.page
    page.goto(f"/games/{game}/review#turn-1")
    page.locator("#turn-1 img").evaluate("picture => picture.decode()")
    page.get_by_text("Strength as a table").click()
    page.get_by_text("Its whole turn").first.click(timeout=60_000)
    expect(page.get_by_role("img", name="Chances by turn")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    visitor.finds_page_accessible()
    expect(page.get_by_text("Write a comment")).to_have_count(0)
    page.locator("#battle-1").get_by_role("link", name="Replay").click()
    expect(page.locator("#replay")).to_contain_text(battle["rolls"][0]["text"])
