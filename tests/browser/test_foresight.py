"""Odds, reach, threats and cautions, as the board shows them."""

import pytest
from playwright.sync_api import expect

from tests.rules.dispersal.positions import BARE, bare, corps, division, position

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def sit_down(open_browser, axis):
    def to_move(ground=BARE, **device):
        forces = {
            "axis": {"E4": corps(4), "C5": corps(2, movement=6)},
            "soviet": {"E5": division(2, movement=1)},
        }
        player = open_browser(**device).sign_in(axis)
        player.take_over(axis, position(ground, "axis movement", **forces))
        return player

    return to_move


def test_the_plates_show_the_odds_now_and_after_the_move_in_hand(sit_down):
    player = sit_down()
    plates = player.page.locator("#odds .plate")
    expect(plates).to_have_text(["2:1"])
    player.click_hex("C5")
    player.page.mouse.move(*player.middle_of("D5"))
    expect(player.page.locator("#odds .new")).to_have_text(["3:1"])
    player.sees("#tip", "Odds on E5: from 2:1 to 3:1")
    player.page.mouse.move(*player.middle_of("B5"))
    expect(plates).to_have_text(["2:1"])

    player.click_hex("D5")
    player.sees_unit_in("c5", "D5")
    expect(player.page.locator("#odds .plate:not(.new)")).to_have_text(["3:1"])
    player.click_hex("E5")
    player.sees("#foresight", "On E5, from your units beside it: 6 against 2")
    player.finds_page_accessible()


def test_a_march_of_several_stacks_shows_the_odds_that_it_would_leave(sit_down):
    player = sit_down()
    player.click_hex("C5")
    player.press("Add stacks")
    player.click_hex("E4")
    player.click_hex("B2")
    player.sees("#foresight", "Odds on E5: from 2:1 to none")
    player.press("Cancel")
    expect(player.page.locator("#odds .plate")).to_have_text(["2:1"])


def test_a_finger_tries_the_moves_that_end_beside_an_enemy(sit_down):
    player = sit_down(**PHONE)
    player.tap_hex("C5")
    player.tap_hex("E5")
    player.sees("#foresight", "After a move to D5")
    player.sees("#foresight", "6 against 2, on the 3:1 column")
    expect(player.page.locator("#foresight")).to_be_in_viewport()
    player.sees("#foresight", "Unit E5 can reach 5 hexes")
    player.sees_unit_in("c5", "C5")


def test_a_stack_that_can_be_attacked_shows_its_reach_on_request(open_browser, axis):
    soviet = {"E5": [division(1, movement=1), division(1)]}
    player = open_browser().sign_in(axis)
    player.take_over(
        axis, position(BARE, "axis prepared_attacks", axis={"E4": corps(4)}, soviet=soviet)
    )
    player.click_hex("E5")
    player.press("Show the reach of Unit E5-2")
    player.press("Show the reach of Unit E5")
    player.sees("#foresight", "Unit E5 can reach 5 hexes")
    player.press("Hide the reach")
    expect(player.page.locator("#reach > *")).to_have_count(0)
    player.sees("#summary", "4 against 2")


def test_the_keyboard_cursor_speaks_the_odds_of_a_move(sit_down):
    player = sit_down()
    player.choose("c5", "C5")
    player.page.locator("#stage").focus()
    player.type("ArrowDown")
    player.sees("#announcer", "Odds on E5: from 2:1 to 3:1")


def test_the_waiting_player_sees_the_reach_of_either_side(open_browser, soviet, game):
    player = open_browser().sit_down(soviet, game)
    units = {x["id"]: x for x in soviet.get(f"/api/games/{game}").json()["units"]}
    for unit in units["ge-6-army"], units["su-63-army"]:
        player.choose(unit["id"], unit["hex"])
        reach = soviet.get(f"/api/games/{game}/reach?unit={unit['id']}").json()
        player.sees("#foresight", reach["summary"])
        outline = player.page.locator("#reach .region:not(.unsure) .area").get_attribute("d")
        assert outline.count("Z") == len(reach["hexes"]) > 0
    player.type("Escape")
    expect(player.page.locator("#reach > *")).to_have_count(0)


def test_the_threats_overlay_names_who_can_attack_a_stack(sit_down):
    player = sit_down()
    player.type("t")
    player.sees("#overlay-key", "the Soviet side can attack 2 Axis stacks")
    expect(player.page.locator(".plate.peril")).to_have_count(2)
    player.click_hex("C5")
    player.sees("#overlay-key", "Can attack C5: Unit E5")
    player.finds_page_accessible()


def test_a_move_out_of_supply_and_an_idle_phase_ask_first(sit_down):
    player = sit_down(bare(edge_line=6))
    player.press("End phase")
    player.sees("#decision", "No unit has moved in this phase")
    player.press("Cancel")
    player.click_hex("C5")
    player.click_hex("C10")
    player.sees("#decision", "This would leave Unit C5 out of supply")
    player.sees_unit_in("c5", "C5")
    player.click("#confirm")
    player.sees_unit_in("c5", "C10")
