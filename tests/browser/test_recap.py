"""The summary of the opponent's turn leaves nothing out, and draws each thing where it is."""

import re

from playwright.sync_api import expect

from tests.clients import END_PHASE, answer, export_of, move
from tests.rules.dispersal.positions import BARE, corps, position
from tests.rules.fire import positions as fire

PASS = {"type": "pass"}


def imported(member, scripted):
    """A game with both sides in one hand, at a position that a test has built."""
    return answer(member.post("/api/games/import", json=export_of(scripted.game)), 201)["id"]


def fact(player, title):
    return player.page.locator(f"#recap-facts dt:text-is('{title}') + dd")


def plate_is_on(player, text, label):
    box = player.page.locator("#battles .plate", has_text=text).bounding_box()
    hex = player.page.locator(f".hex[data-hex={label}]").bounding_box()
    across, down = box["x"] + box["width"] / 2 - hex["x"], box["y"] + box["height"] - hex["y"]
    return 0 < across < hex["width"] and 0 < down < hex["height"] / 2


def test_a_bombing_hit_is_told_and_closing_the_summary_keeps_the_focus(
    open_browser, axis, soviet, game, load_dice
):
    load_dice(6)
    axis.give(game, {"type": "bomb", "units": ["ge-4-air"], "hex": "H4"})
    axis.end_turn(game)
    player = open_browser().sit_down(soviet, game)
    player.sees("#headline", "1 air mission, 1 Dispersed")
    expect(fact(player, "Dispersed").get_by_role("img", name="62nd Army")).to_be_attached()
    player.sees("#recap-accounts", "bombed 62nd Army, and rolled 6: a hit")
    player.finds_page_accessible()
    player.page.locator("#close-news").focus()
    player.type("Enter")
    expect(player.page.locator("#news")).to_be_hidden()
    expect(player.page.locator("#stage")).to_be_focused()


def test_units_that_were_pushed_back_are_listed(open_browser, axis, load_dice):
    load_dice(6)
    forces = {"axis": {"E4": corps(4)}, "soviet": {"E5": corps(4)}}
    game = imported(axis, position(BARE, "axis air", **forces))
    axis.give(game, END_PHASE, {"type": "attack", "units": ["e4"], "hex": "E5"}, PASS)
    axis.give(game, {"type": "retreat", "units": ["e5"], "to": "E7"}, PASS)
    while axis.view(game)["active"] == "axis":
        axis.give(game, END_PHASE)
    player = open_browser().sit_down(axis, game)
    player.sees("#headline", "1 attack, 1 Dispersed, 1 retreated")
    expect(fact(player, "Retreated").get_by_role("img", name="Unit E5")).to_be_attached()


def test_an_attack_that_defensive_fire_drove_back_is_an_attack(open_browser, axis, load_dice):
    load_dice(6)
    forces = {"axis": {"E5": fire.division(40)}, "soviet": {"E4": fire.division(9)}}
    game = imported(axis, fire.position(side="axis", **forces))
    axis.give(game, END_PHASE)
    fought = axis.give(game, {"type": "attack", "units": ["e4"], "hex": "E5"})["events"]
    assert [event["defensive"] for event in fought if event["type"] == "fire"] == [True]
    axis.give(game, END_PHASE)
    player = open_browser().sit_down(axis, game)
    player.sees("#headline", "1 attack")
    player.sees("#recap-accounts", "E5 is attacked from E4")
    expect(player.page.locator("#battles .thrust.soviet")).to_have_count(1)
    assert plate_is_on(player, "repulsed", "E5")


def test_a_set_up_is_no_arrival(open_browser, axis, soviet):
    game = axis.open_game("barbarossa-free")["id"]
    answer(soviet.join(game))
    axis.give(game, {"type": "invade", "turn": 1})
    axis.give(game, axis.legal(game, axis.legal(game)["units"][0])["orders"][0], END_PHASE)
    player = open_browser().sit_down(soviet, game)
    expect(player.page.locator("#headline")).to_have_text("1 set up")
    expect(player.page.locator("#battles .plate")).to_have_count(0)


def test_the_plate_of_an_arrival_goes_with_it(open_browser, axis):
    due = {"id": "late", "name": "Late", "label": "L", "side": "soviet", "nation": "soviet"}
    due |= {"arrives": 3, "area": "rear", **fire.division()}
    forces = {"axis": {"H8": fire.division()}, "soviet": {"A3": fire.division()}}
    game = imported(axis, fire.position(side="axis", due=[due], **forces))
    axis.give(game, END_PHASE, {"type": "place", "units": ["late"], "to": "A1"}, END_PHASE)
    axis.give(game, move("late", "C2"), move("a3", "A1"), END_PHASE)
    player = open_browser().sit_down(axis, game)
    player.sees("#headline", "1 arrival, 2 moved")
    assert plate_is_on(player, "new", "C2")


def test_the_log_leaves_the_hash_to_the_dice_page(open_browser, axis, game):
    commitment = axis.view(game)["dice"][-1]["commitment"]
    player = open_browser().sit_down(axis, game)
    player.sees("#events", "The dice from roll")
    expect(player.page.locator("#events")).not_to_contain_text(re.compile("[0-9a-f]{64}"))
    player.page.locator("#events").get_by_role("link", name="dice page").first.click()
    expect(player.page.locator("main")).to_contain_text(commitment)
