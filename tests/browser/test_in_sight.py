"""What the player must answer or know can be seen without scrolling, on a laptop and on a phone."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from rules.registry import rulesets
from tests.browser.sight import LAPTOP, PHONE, out_of_sight, unseen
from tests.browser.test_asides import poll_now
from tests.browser.tours import tours, waiting_steps
from tests.clients import END_PHASE
from tests.rules.dispersal.positions import army, corps
from tests.rules.dispersal.strategic.positions import HISTORICAL, barbarossa, moscow
from tests.rules.europa import positions as europa
from tests.rules.fire import positions as fire

SCREENS = pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])


def look_about(player, legal):
    """At a step as it opens, with a unit chosen, and with an attack drawn."""
    yield "as it opens", unseen(player, "#outcome", "#advice button")
    if player.page.locator("#offers [data-outline]").count():
        player.click("#offers [data-outline]")
        yield "with all its orders outlined", unseen(player)
        player.type("Escape")
    player.page.locator("#stage").focus()
    player.type("n")
    yield "with a unit chosen", unseen(player)
    player.type("Escape", "Escape")
    if legal["targets"]:
        player.type("m", "Enter")
        yield "with an attack drawn up", unseen(player, "#confirm")
        player.type("Escape", "Escape")


@pytest.mark.parametrize("game_id", rulesets())
def test_every_kind_of_step_shows_its_prompt_and_controls(open_browser, axis, load_dice, game_id):
    player = open_browser(viewport=LAPTOP).sign_in(axis)
    seen, faults, screens = set(), [], [LAPTOP, PHONE]

    def inspect(game, step):
        seen.add(step)
        legal = axis.legal(game)
        if not axis.view(game)["focus"]:
            player.type("Escape")  # A battle on the way may have left a unit chosen.
        for screen in screens:
            player.page.set_viewport_size(screen)
            for when, hidden in look_about(player, legal):
                faults.extend(f"{step} at {screen['width']}, {when}: {x}" for x in hidden)
        screens.reverse()

    for start, legs in tours(game_id):
        game = player.take_over(axis, start)
        # Painting the map would take most of the time, and it covers nothing.
        player.page.locator("#sheet").evaluate("sheet => (sheet.style.opacity = 0)")
        if start.game.step.id not in seen:
            inspect(game, start.game.step.id)
        for order, face, reaches in legs:
            load_dice(face)
            view = axis.give(game, order.model_dump(mode="json", exclude_none=True))
            if reaches:
                assert view["phase"] == reaches
                with player.page.expect_response("**/legal*"):
                    poll_now(player)
                player.sees("#prompt", view["prompt"])
                inspect(game, reaches)

    assert not faults, "\n".join(faults)
    assert seen == waiting_steps(game_id)


def ask_rail_or_express(player, member):
    forces = {"soviet": {"J18": army(4)}, "eliminated": "su-29-army", "turn": 7}
    player.take_over(member, barbarossa("soviet replacements", **forces))
    player.choose("j18", "J18")
    player.page.locator("#stage").focus()
    player.type("m", "Enter")
    expect(player.page.locator("#work [data-order=express]")).to_have_count(1)


@SCREENS
def test_the_choice_of_rail_or_express_is_seen(open_browser, axis, screen):
    player = open_browser(viewport=screen).sign_in(axis)
    ask_rail_or_express(player, axis)
    assert unseen(player) == []


@SCREENS
def test_a_full_tray_leaves_room_for_the_stack_that_is_clicked(open_browser, axis, screen):
    armies = [x["id"] for x in HISTORICAL["counters"] if re.fullmatch(r"su-\d+-army", x["id"])]
    forces = {"soviet": {"J18": [army(4), corps(1)]}, "eliminated": " ".join(armies), "turn": 7}
    player = open_browser(viewport=screen).sign_in(axis)
    player.take_over(axis, barbarossa("soviet replacements", **forces))
    player.click_hex("J18")
    expect(player.page.locator("#work .pick")).to_have_count(2)
    assert player.page.locator("#tray .pick").count() > 16
    assert unseen(player, "#work .pick") == []


def test_a_question_comes_first_in_a_window_too_small_for_everything(open_browser, axis):
    player = open_browser(viewport={"width": 360, "height": 600}).sign_in(axis)
    ask_rail_or_express(player, axis)
    assert out_of_sight(player.page, "#work .buttons button", "#commands button") == []


@SCREENS
def test_fourteen_attackers_their_roll_and_their_losses_are_seen(
    open_browser, axis, load_dice, screen
):
    load_dice(1)
    division = partial(europa.division, 6, cadre=2)
    stacks = {"D5": 3, "D6": 3, "E4": 3, "F5": 3, "F6": 2}
    attackers = {
        hex: [division() | {"name": f"{hex[1]}{x}4th Infantry Division"} for x in range(count)]
        for hex, count in stacks.items()
    }
    scripted = europa.position(
        "combat",
        axis=attackers,
        soviet={"E5": [europa.division(7)] * 3},
        combat_table=europa.rolling("EX"),
    )
    player = open_browser(viewport=screen).sign_in(axis)
    player.take_over(axis, scripted)
    player.click_hex("E5")
    assert unseen(player, "#work .pick") == []
    player.click("#confirm")
    player.sees("#prompt", "still costs you")
    expect(player.page.locator("#commands [data-order=lose]")).to_have_count(14)
    assert unseen(player, "#outcome p") == []


@SCREENS
def test_an_exchange_of_fire_is_told_to_its_end(open_browser, axis, load_dice, screen):
    load_dice(1)
    attackers = {hex: fire.division(12) for hex in ("E4", "D5", "F5")}
    scripted = fire.position(soviet=attackers, axis={"E5": [fire.regiment(4), fire.panzers()]})
    player = open_browser(viewport=screen).sign_in(axis)
    game = player.take_over(axis, scripted)
    player.click_hex("E5")
    player.click("#confirm")
    player.sees("#outcome", [x for x in axis.log(game) if x.get("roll")][-1]["text"])
    assert unseen(player, "#outcome p") == []


def test_a_tap_on_a_phone_leaves_the_prompt_and_the_air_units(open_browser, axis):
    player = open_browser(viewport=PHONE, is_mobile=True, has_touch=True).sign_in(axis)
    player.take_over(axis, moscow("axis air", axis={"G4": corps(4)}, air="ge-2-air"))
    player.sees("#advice", "Begin by bombing")
    assert unseen(player, "#advice p", "#tray .pick") == []
    player.press("Got it")
    for hex in ("G6", "G4"):
        player.tap_hex(hex)
        assert unseen(player, "#tray .pick", "#work .pick") == []


def test_a_phones_sheet_does_not_rise_over_the_map_during_a_move(open_browser, axis, game):
    axis.give(game, END_PHASE)
    player = open_browser(viewport=PHONE, is_mobile=True, has_touch=True).sit_down(axis, game)
    size = player.page.locator("#stage").bounding_box()
    for hex in ("G2", "G3"):
        player.tap_hex(hex)
        assert player.page.locator("#stage").bounding_box() == size


@SCREENS
def test_a_save_is_seen_to_succeed_or_fail(open_browser, axis, game, screen):
    player = open_browser(viewport=screen).sit_down(axis, game)
    page = player.page
    player.click_hex("G2")
    player.click("#standing-tab")
    page.locator("#standing select[name=no_retreat]").select_option("ask")
    player.sees("#standing [role=status]", "Saved.")
    assert out_of_sight(page, "#standing [role=status]") == []

    page.locator("#standing input").fill("Z99")
    page.keyboard.press("Enter")
    player.sees("#standing [role=status]", "Not saved.")
    assert out_of_sight(page, "#standing [role=status]") == []

    player.click("#chat-tab")
    page.locator("#notes").fill("Hold the river")
    page.locator("#chat").evaluate("tab => tab.scrollTo(0, tab.scrollHeight)")
    player.sees("#notes-state", "Saved.")
    assert out_of_sight(page, "#notes-state") == []
