"""Several orders with one confirmation, and a move by touch in two taps."""

from playwright.sync_api import expect

from rules.core.units import Status
from tests.browser.test_devices import PHONE, cursor_to
from tests.clients import unit_in
from tests.rules.dispersal.positions import BARE, army, corps, position
from tests.rules.dispersal.strategic.positions import moscow
from tests.rules.mechanics.test_outlines import R1_AT_3_TO_1, beaten


def places(member, game, unit_ids):
    view = member.view(game)
    return [unit_in(view, unit_id)["hex"] for unit_id in unit_ids.split()]


def test_a_push_and_advance_is_shown_changed_confirmed_and_undone_as_one(open_browser, axis):
    player = open_browser().sign_in(axis)
    game = player.take_over(axis, beaten())
    revision = axis.view(game)["revision"]
    player.sees("#summary", "Advance to C5: Unit C4-2 and Unit C4.")
    expect(player.page.locator("#plan .arrow")).to_have_count(2)
    player.finds_page_accessible()

    player.click_hex("C6")
    player.sees("#summary", "Push to C6: Unit C5.")
    player.click_hex("H2")
    player.sees("#refusal", "rule 6.7")
    player.click_hex("B5")
    assert player.marked("legal") == {"B6", "C4", "C5"}
    player.click_hex("B6")
    player.click("[data-pick=c4]")
    player.press("let it stay")
    assert axis.view(game)["revision"] == revision

    player.press("Confirm")
    assert places(axis, game, "c5 c4-2 c4 b5") == ["C6", "C5", "C4", "B6"]
    player.press("Undo")
    assert places(axis, game, "c5 c4-2 c4 b5") == ["C5", "C4", "C4", "B5"]

    player.press("One by one")
    player.click_hex("C6")
    assert places(axis, game, "c5 c4-2") == ["C6", "C4"]
    expect(player.page.locator("#confirm")).to_have_count(0)


def test_an_outline_is_changed_and_confirmed_by_keyboard(open_browser, axis, load_dice):
    load_dice(4)
    player = open_browser().sign_in(axis)
    forces = {"axis": {"C4": corps(6)}, "soviet": {"C5": corps(2), "H11": army(3)}}
    game = player.take_over(axis, moscow("axis combat", **forces))
    cursor_to(player, "C5", "m")
    player.type("Enter", "Enter")
    player.sees("#announcer", "Advance to C5: Unit C4.")
    expect(player.page.locator("#confirm")).to_be_focused()
    cursor_to(player, "C6", "m")
    player.type("Enter")
    player.sees("#announcer", "Push to C6: Unit C5.")
    expect(player.page.locator("#confirm")).to_be_focused()
    player.type("Enter")
    assert places(axis, game, "c5 c4") == ["C6", "C5"]


def test_a_question_to_the_defender_cuts_the_sequence_short_and_says_so(open_browser, axis):
    player = open_browser().sign_in(axis)
    game = player.take_over(axis, beaten(R1_AT_3_TO_1, soviet_orders={"pull_back": "ask"}))
    player.sees("#work", "cannot be undone")
    player.press("Confirm")
    player.sees("#refusal", "the later orders were not given")
    assert places(axis, game, "c4") == ["C4"]
    player.press("Stay put")
    player.confirm_if_asked()
    player.press("Confirm")
    assert places(axis, game, "c4") == ["C5"]


def test_all_arrivals_are_placed_with_one_confirmation(open_browser, axis):
    due = "su-1-shock su-10-army su-20-army"
    scripted = moscow("soviet replacements", soviet={"H11": army(3)}, axis={"H5": corps(3)})
    for unit in scripted.game.position.units(due.split()):
        scripted.put(unit.off_map(Status.WAITING, 1))
    player = open_browser().sign_in(axis)
    game = player.take_over(axis, scripted)
    player.press("Place all arrivals")
    player.click("[data-pick=su-10-army]")
    player.click_hex("H12")
    assert places(axis, game, due) == [None] * 3
    player.press("Confirm")
    assert all(places(axis, game, due))
    assert places(axis, game, "su-10-army") == ["H12"]


def test_several_stacks_move_and_two_swap_with_one_confirmation_each(open_browser, axis):
    pair = [corps(2), corps(2)]
    forces = {"C5": pair, "C6": army(4), "G2": army(4), "G3": pair, "H2": pair, "H3": pair}
    player = open_browser().sign_in(axis)
    game = player.take_over(axis, position(BARE, "axis movement", axis=forces))
    player.click_hex("C6")
    player.sees("#work", "Move to a marked hex.")
    player.click_hex("C5")
    player.press("Add stacks")
    expect(player.page.locator("#confirm")).to_be_disabled()
    player.click_hex("C6")
    player.click_hex("C7")
    player.finds_page_accessible()
    player.press("Confirm")
    assert places(axis, game, "c6 c5 c5-2") == ["C7", "C6", "C6"]

    player.click_hex("H2")
    player.click_hex("H3")
    player.press("Why no swap with H2?")
    player.sees("#refusal", "H2 and H3 cannot swap")
    player.type("Escape")
    player.click_hex("G2")
    player.click_hex("G3")
    player.press("Swap with G2")
    player.press("Confirm")
    assert places(axis, game, "g2 g3 g3-2") == ["G3", "G2", "G2"]


def test_a_move_by_touch_takes_two_taps(open_browser, axis):
    forces = {"C5": corps(2), "C8": corps(2)}
    player = open_browser(**PHONE).sign_in(axis)
    game = player.take_over(axis, position(BARE, "axis movement", axis=forces))
    for hex in ("C5", "C6", "C8", "C6"):
        player.tap_hex(hex)
    assert places(axis, game, "c5 c8") == ["C6", "C6"]
