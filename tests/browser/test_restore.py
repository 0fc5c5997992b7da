"""A board across a restore, which loses some revisions and leaves a gap in their numbers."""

import re
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.test_between_players import open_tab, press
from tests.clients import END_PHASE, answer, move
from tests.servers import HEXPOST, environment, free_port, server_process


class OwnClub:
    """A server that stops for a restore, and comes back on the same port."""

    def __init__(self, folder):
        self.port, self.running, self._folder = free_port(), ExitStack(), folder

    def start(self):
        self.running.enter_context(server_process(HEXPOST, self._folder, self.port))

    def back_up(self):
        self._run("backup", "club.backup")

    def restore(self):
        self.running.close()
        self._run("restore", "club.backup", "--replace")
        self.start()

    def _run(self, *arguments):
        subprocess.run([*HEXPOST, *arguments], cwd=self._folder, env=environment(), check=True)


@pytest.fixture
def club(tmp_path):
    own = OwnClub(tmp_path)
    with own.running:
        own.start()
        yield own


@pytest.fixture
def server(club):
    return f"http://127.0.0.1:{club.port}"


def shows_the_whole_log(player, events):
    lines = player.page.locator("#events > li")
    # The board leaves a commitment's hash to the dice page.
    texts = [re.sub(r" to [0-9a-f]{64}", "", event["text"]) for event in reversed(events)]
    expect(lines).to_contain_text(texts)
    expect(lines).to_have_count(len(events))


def test_an_open_board_forgets_what_was_lost_and_plays_on_across_the_gap(
    open_browser, club, axis, soviet, game
):
    kept = axis.give(game, END_PHASE, move("ge-6-army", "G3"))["revision"]
    player = open_browser().sit_down(axis, game)
    page = player.page
    club.back_up()
    lost = axis.give(game, move("ge-94-div", "H3"), END_PHASE)["revision"]
    player.sees("#phase", "Operational attacks")
    player.sees_unit_in("ge-94-div", "H3")

    with page.expect_event("load", timeout=120_000):
        club.restore()
    player.see_whole_map()
    player.sees("#phase", "Movement")
    player.sees_unit_in("ge-94-div", "G2")
    shows_the_whole_log(player, axis.log(game))
    assert axis.view(game)["revision"] > 10**12

    player.click_hex("G2")
    player.click_hex("G3")
    player.sees_unit_in("ge-94-div", "G3")
    page.get_by_role("button", name="Step through the game").click()
    player.sees("#moment", "moved from G2 to G3")
    for key, words, hex in (
        (",", "restored from a backup", "G2"),
        (",", "6th Army moved", "G2"),
        (".", "restored from a backup", "G2"),
        (".", "moved from G2 to G3", "G3"),
    ):
        player.type(key)
        player.sees("#moment", words)
        player.sees_unit_in("ge-94-div", hex)

    page.goto(f"/games/{game}?at={lost}")
    player.sees("#moment", "6th Army moved")
    page.wait_for_url(f"**?at={kept}")
    page.get_by_role("button", name="Back to now").click()

    axis.end_turn(game)
    opponent = open_browser().sit_down(soviet, game)
    opponent.sees("#headline", "2 moved")
    open_tab(player, "Game")
    press(player, "Ask to take back a turn", then=True)
    press(opponent, "Agree to go back", then=True)
    for each in (player, opponent):
        each.sees("#phase", "Axis: Air missions")
        each.sees_unit_in("ge-6-army", "G2")
        expect(each.page.locator("#events .undone[data-type=move]")).to_have_count(2)
        expect(each.page.locator("#events [data-type=restore]")).not_to_have_class("undone")


def test_a_board_that_lost_only_chat_hears_the_next_message(open_browser, club, axis, soviet, game):
    messages = f"/api/games/{game}/messages"
    player = open_browser().sit_down(axis, game)
    club.back_up()
    answer(soviet.post(messages, json={"text": "Lost for good"}), 201)
    player.sees("#messages", "Lost for good")
    club.restore()
    answer(soviet.post(messages, json={"text": "Are you there?"}), 201)
    expect(player.page.locator("#messages [dir=auto]")).to_have_text(["Are you there?"])
