"""The clicks and taps that a scripted Axis turn of Moscow 1941 takes, now and at an earlier commit.

python -m tests.bench.clicks [--seed N] [--changing] [--before COMMIT]
"""

import argparse
import itertools
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect, sync_playwright

from app.record.dice import face
from rules.computer.player import plan
from rules.core.game import Game
from rules.core.orders import Move, Order
from rules.core.refusal import Refusal
from rules.core.standing import StandingOrders
from rules.core.units import Side
from rules.mechanics.outlines import Aftermath
from tests.bench.clubs import Club
from tests.bench.random_games import dice_secret
from tests.bench.trees import NOW, unpacked
from tests.browser.conftest import OFFLINE, PATIENCE_MS, find_chromium
from tests.browser.players import Player
from tests.browser.test_devices import DOUBLE_TAP_MS
from tests.servers import sqlite_url
from tests.shipped import shipped

BEFORE = "91130d1"
"""The last commit at which every order was given by itself."""
WINDOW = {"width": 1300, "height": 1000}


class Given(NamedTuple):
    before: Game
    order: Order
    after: Game


def script(seed, takes_outlines):
    """The computer's first Axis turn. With `takes_outlines`, it pushes and advances as outlined."""
    rolls = (face(dice_secret(seed), ["", ""], number) for number in itertools.count(1))
    luck = rolls.__next__, lambda _: StandingOrders()
    game = shipped("moscow").start(*luck).game
    while game.state.active is Side.AXIS:
        outlined = takes_outlines and [x.order for x in Aftermath(game).outline({}).trial.tried]
        for order in outlined or as_clicked(game, plan(game, seed)):
            try:
                after = game.apply(Side.AXIS, order, *luck).game
            except Refusal:
                break
            yield Given(game, order, after)
            game = after
            if takes_outlines and not outlined and Aftermath(game).outline({}).units:
                break


def as_clicked(game, orders):
    """Moves take the cheapest route, and units that go from one hex to one hex go together."""

    def journey(order):
        return (game.state.units[order.units[0]].hex, order.to) if type(order) is Move else order

    for _, (first, *rest) in itertools.groupby(orders, journey):
        if isinstance(first, Move):
            yield Move(units=[x for order in (first, *rest) for x in order.units], to=first.to)
        else:
            yield from (first, *rest)


class Clicker(Player):
    """Gives orders by the fewest clicks that the page allows, and counts them by kind of order."""

    def __init__(self, page, is_touch):
        super().__init__(page)
        self.is_touch, self.counts, self.kind = is_touch, Counter(), None

    def hit(self, place):
        """A hex's label, or a button."""
        self.counts[self.kind] += 1
        if isinstance(place, str):
            self.page.locator("#zoom-all").dispatch_event("click")
            self.page.wait_for_timeout(DOUBLE_TAP_MS if self.is_touch else 0)
            (self.tap_hex if self.is_touch else self.click_hex)(place)
        else:
            place.first.dispatch_event("click")
            self.settle()

    def finds(self, selector):
        return self.page.locator(selector).count() > 0

    def tile(self, unit_id):
        return self.page.locator(f"#decision [data-pick={unit_id}]")

    def play(self, steps):
        while steps:
            is_outlined = self.finds(".legs")
            self.kind = steps[0].order.type
            if steps[0].before.step.focus(steps[0].before.position):
                self.kind = "after a battle"
            steps = self.follow_outline(steps) if is_outlined else self.give(steps)

    def give(self, steps):
        game, order, _ = steps[0]
        aim = getattr(order, "to", None) or getattr(order, "hex", None)
        if order.type == "attack":
            self.hit(aim)
            for unit_id in self.picked() ^ set(order.units):
                self.hit(self.tile(unit_id))
        else:
            self.select(game, getattr(order, "units", ()))
            self.hit(aim or self.page.locator(f"#decision [data-order={order.type}]"))
        if self.finds(".drafting #confirm"):
            self.hit(self.page.locator("#confirm"))
        return steps[1:]

    def select(self, game, unit_ids):
        for unit in game.position.units(unit_ids):
            if self.picked() != set(unit_ids) and not self.tile(unit.id).count():
                self.hit(game.position.board.label(unit.hex))
            if self.picked() != set(unit_ids):
                self.hit(self.tile(unit.id))

    def follow_outline(self, steps):
        """Change the outline until it is what the script has for this battle, and confirm it."""
        kinds = ("retreat", "advance", "pass")
        battle = [*itertools.takewhile(lambda x: x.order.type in kinds, steps)]
        wanted = {x: y.order.to for y in battle for x in getattr(y.order, "units", ())}
        if not wanted:
            return self.give(steps)
        while wrong := [x for x, to in self.legs().items() if to != wanted.get(x)]:
            unit_id = next((x for x in wrong if x in wanted), wrong[0])
            if self.picked() != {unit_id}:
                self.hit(self.tile(unit_id))
            self.hit(wanted.get(unit_id) or self.page.get_by_role("button", name="let it stay"))
        self.hit(self.page.locator("#confirm"))
        return steps[len(battle) :]

    def legs(self):
        read = "all => all.map(x => [x.dataset.pick, x.lastChild.textContent])"
        legs = self.page.locator(".legs .pick").evaluate_all(read)
        return {unit_id: words.partition("to ")[2] or None for unit_id, words in legs}


def count(browser, club, seed, steps, is_touch):
    """Plays a script, and checks that every unit ends where the script has it."""
    member, game_id = club.players[Side.AXIS], club.start("moscow", seed)
    settings = {"viewport": WINDOW, "has_touch": is_touch, "reduced_motion": "reduce"}
    with browser.new_context(base_url=club.server.address, **settings) as context:
        player = Clicker(context.new_page(), is_touch).sit_down(member, game_id)
        player.play(steps)
    view, end = member.view(game_id), steps[-1].after.position
    places = {x.id: x.location and end.board.label(x.hex) for x in end.state.units.values()}
    assert {unit["id"]: unit["hex"] for unit in view["units"]} == places
    assert view["active"] == Side.SOVIET
    return player.counts


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=1, help="of the dice and the computer")
    parser.add_argument("--changing", action="store_true", help="push as the computer would")
    parser.add_argument("--before", default=BEFORE, help="the commit to compare with")
    options = parser.parse_args()
    program = find_chromium() or sys.exit("Put Chromium on PATH, or name it in CHROMIUM.")
    expect.set_options(timeout=PATIENCE_MS)
    steps = [*script(options.seed, takes_outlines=not options.changing)]
    with unpacked(options.before) as earlier, sync_playwright() as playwright:
        args = [*OFFLINE, "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=program, args=args)
        for name, tree in (("now", NOW), (options.before, earlier)):
            with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
                club = Club(stack, sqlite_url(Path(folder, "club.db")), tree, 1)
                for device in ("mouse", "touch"):
                    counts = count(browser, club, options.seed, steps, device == "touch")
                    report(f"{name}, {device}, {len(steps)} orders", counts)


def report(title, counts):
    kinds = ", ".join(f"{kind} {clicks}" for kind, clicks in counts.items())
    sys.stdout.write(f"{title}: {counts.total()} ({kinds})\n")
    sys.stdout.flush()


if __name__ == "__main__":
    main()
