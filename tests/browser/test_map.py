"""Reading the map: the front line, stacks, the overview, and a camera that keeps still."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.app.views.board.sample import part, texts
from tests.browser.test_devices import PHONE
from tests.clients import END_PHASE, move

DRAWN = """() => {
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  return {
    front: all("#control path", (x) => x.getAttribute("d")),
    names: all("#town-names text", (x) => x.getAttribute("transform")),
    totals: all("#units text", (x) => x.textContent),
  };
}"""


def served(member, game):
    svg = ElementTree.fromstring(member.get(f"/api/games/{game}/map.svg").text)  # noqa: S314
    return {
        "front": [path.get("d") for edge in part(svg, "control") for path in edge],
        "names": [name.get("transform") for name in part(svg, "town-names")],
        "totals": texts(part(svg, "units")),
    }


def opened(browser, member, game):
    player = browser.sign_in(member)
    player.page.goto(f"/games/{game}")
    player.settle()
    return player


def own_game(member, scenario):
    return member.open_game(scenario, opponent=member.name)["id"]


def fanned(player):
    return player.page.locator("#fan .fanned")


def tallest_stack(view):
    hexes = [unit["hex"] for unit in view["units"] if unit["hex"]]
    hex = max(hexes, key=hexes.count)
    return hex, [unit for unit in view["units"] if unit["hex"] == hex]


@pytest.mark.parametrize("scenario", ["barbarossa-historical", "korsun", "lost-victories"])
def test_the_board_draws_what_its_picture_shows(open_browser, axis, scenario):
    game = own_game(axis, scenario)
    assert opened(open_browser(), axis, game).page.evaluate(DRAWN) == served(axis, game)


def test_the_front_the_names_and_the_totals_follow_a_move(open_browser, axis, game):
    player = open_browser().sit_down(axis, game)
    before = player.page.evaluate(DRAWN)
    axis.give(game, END_PHASE, move("ge-6-army", "F3"))
    player.sees_unit_in("ge-6-army", "F3")
    after = player.page.evaluate(DRAWN)
    assert after == served(axis, game)
    assert all(after[layer] != before[layer] for layer in after)


def test_a_stack_fans_out_under_the_mouse_and_gives_up_any_counter(open_browser, axis, game):
    axis.give(game, END_PHASE)
    player = opened(open_browser(), axis, game)
    player.click_hex("G2")
    expect(fanned(player)).to_have_count(2)
    for unit_id in ("ge-6-army", "ge-94-div", "ge-6-army"):
        box = player.page.locator(f"[data-fanned={unit_id}]").bounding_box()
        player.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        player.settle()
        assert player.picked() == {unit_id}
    player.page.mouse.move(*player.middle_of("G3"))
    expect(fanned(player)).to_have_count(0)


def test_a_stack_fans_out_under_the_cursor(open_browser, axis, game):
    axis.give(game, END_PHASE)
    player = open_browser().sit_down(axis, game)
    player.click_hex("H2")
    player.type("ArrowRight", "ArrowLeft", "ArrowUp")
    expect(player.page.locator("#cursor")).to_have_attribute("data-hex", "G2")
    expect(fanned(player)).to_have_count(2)
    player.sees("#announcer", "2 units: attack 11, defence 12, slowest 4")
    player.sees("#announcer", "6th Army, Axis, 8-9-4, can act. On the Axis front line")
    player.type("ArrowRight")
    expect(fanned(player)).to_have_count(0)


def test_a_tap_shows_all_of_a_tall_stack_and_leaves_its_neighbours_free(open_browser, axis):
    game = own_game(axis, "lost-victories")
    hex, stack = tallest_stack(axis.view(game))
    player = opened(open_browser(**PHONE), axis, game)
    player.see_whole_map()
    player.tap_hex(hex)
    expect(fanned(player)).to_have_count(len(stack))
    assert len(stack) == 5
    for unit in stack:
        expect(player.page.locator(f"#work [data-pick={unit['id']}]")).to_be_in_viewport(ratio=0.9)
    fan = player.page.locator("#fan").bounding_box()
    width = player.page.locator(f".hex[data-hex={hex}]").bounding_box()["width"]
    assert fan["width"] < 2 * width * 0.9


def test_only_the_stack_that_was_tapped_fans_out(open_browser, axis, game):
    axis.give(game, END_PHASE)
    player = opened(open_browser(**PHONE), axis, game)
    player.tap_hex("G2")
    expect(fanned(player)).to_have_count(2)
    for _ in range(10):
        player.click("#next-unit")
        if player.marked("shown") == {"F2"}:
            break
    assert len(player.picked()) == 2
    expect(fanned(player)).to_have_count(0)


@pytest.mark.parametrize("edge", ["left", "top"])
def test_the_map_keeps_still_from_tap_to_tap(open_browser, axis, game, edge):
    axis.give(game, END_PHASE)
    player = opened(open_browser(**PHONE), axis, game)
    page = player.page
    for _ in range(2):
        page.keyboard.press("+")
    stage = page.locator("#stage").bounding_box()
    spot = {"left": (115, 200), "top": (150, 12)}[edge]
    x, y = player.middle_of("G3")
    page.mouse.move(200, 250)
    page.mouse.down()
    page.mouse.move(200 + spot[0] - x, 250 + stage["y"] + spot[1] - y, steps=3)
    page.mouse.up()
    place = pytest.approx(player.middle_of("G3"), abs=1)

    for hex in ("G2", "G3"):
        player.tap_hex(hex)
        assert player.middle_of("G3") == place
    player.confirm_if_asked()
    player.sees_unit_in("ge-6-army", "G3")


def test_the_overview_moves_the_view_by_mouse_and_by_key(open_browser, axis):
    player = opened(open_browser(), axis, own_game(axis, "lost-victories"))
    page, chart = player.page, player.page.locator("#overview-chart")
    corner = page.locator(".hex[data-hex=A1]")
    expect(corner).not_to_be_in_viewport()
    chart.click(position={"x": 4, "y": 4})
    expect(corner).to_be_in_viewport()
    frame = page.locator("#overview-frame").bounding_box()

    chart.focus()
    player.type(*["ArrowRight"] * 10)
    expect(page.locator(".hex[data-hex=A37]")).to_be_in_viewport()
    expect(page.locator("#overview-place")).to_have_text(re.compile("The north-east of the map"))
    assert page.locator("#overview-frame").bounding_box()["x"] > frame["x"] + frame["width"]
    player.finds_page_accessible()

    page.get_by_role("button", name="Overview map").click()
    expect(chart).to_be_hidden()
    page.reload()
    expect(page.get_by_role("button", name="Overview map")).to_be_visible()
    expect(chart).to_be_hidden()
    player.see_whole_map()
    expect(page.locator("#overview")).to_be_hidden()


@pytest.mark.parametrize("device", [PHONE, {"viewport": {"width": 1366, "height": 657}}])
def test_no_button_covers_the_whole_map(open_browser, axis, device):
    player = opened(open_browser(**device), axis, own_game(axis, "moscow"))
    player.see_whole_map()
    sheet, tools, zoom = (
        player.page.locator(part).bounding_box() for part in ("#sheet", ".tools", ".zoom")
    )
    assert sheet["y"] + sheet["height"] <= tools["y"] + 1
    assert sheet["x"] + sheet["width"] <= zoom["x"] + 1
    expect(player.page.locator("#sheet")).to_be_in_viewport(ratio=0.99)


def test_a_small_map_has_no_overview(open_browser, axis, game):
    expect(opened(open_browser(), axis, game).page.locator("#overview")).to_have_count(0)
