"""The board's page, for those who come to it in unusual ways."""

from tests.clients import END_PHASE, PASSWORD, move


def test_a_game_whose_rules_fail_gets_a_plain_page(axis, connect, game, break_the_rules):
    axis.give(game, END_PHASE, move("ge-6-army", "G3"))
    browser = connect()
    browser.submit("/signin", name=axis.name, password=PASSWORD)
    break_the_rules()

    page = browser.get(f"/games/{game}")
    assert page.status_code == 200
    for text in ("cannot draw", axis.name, "6th Army moved from G2 to G3", f"{game}/export"):
        assert text in page.text

    assert browser.post(f"/games/{game}/resign").status_code == 403
    assert browser.submit(f"/games/{game}/resign").status_code == 303
    assert "The Axis side resigned" in browser.get(f"/games/{game}").text


def test_an_admin_watches_a_private_game_that_others_cannot_find(axis, admin, connect):
    game = axis.open_game(opponent=axis.name, private=True)["id"]

    def page_for(member):
        browser = connect()
        browser.submit("/signin", name=member.name, password=PASSWORD)
        return browser.get(f"/games/{game}")

    assert page_for(connect().sign_up()).status_code == 404
    page = page_for(admin)
    assert page.status_code == 200
    for text in ('"guest": false', '"you": []', "Step through the game", 'data-overlay="supply"'):
        assert text in page.text
