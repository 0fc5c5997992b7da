"""The board in Chromium, on Lost Victories: its weight, and how fast it answers.

python -m tests.bench.board
"""

import math
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.bench.processes import hexpost
from tests.browser.conftest import OFFLINE, find_chromium
from tests.browser.players import Player
from tests.clients import Client
from tests.servers import sqlite_url

WINDOW = {"width": 1400, "height": 900}
CLICKS = 20
PAN_FRAMES = 240

TRANSFERRED = """() => performance.getEntries()
  .reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"""

WATCH_CHANGES = """() => {
  const inside = (node) => [node, ...(node.querySelectorAll?.("*") ?? [])];
  window.changed = new Set();
  new MutationObserver((records) => {
    for (const { target, addedNodes, removedNodes } of records) {
      for (const node of [target, ...[...addedNodes, ...removedNodes].flatMap(inside)]) {
        if (node.nodeType === Node.ELEMENT_NODE) changed.add(node);
      }
    }
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""

TIME_NEXT_CLICK = """() => {
  const decision = document.getElementById("decision");
  window.answered = new Promise((resolve) => {
    const onClick = ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (decision.ariaBusy === "true") return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(decision, { attributeFilter: ["aria-busy"] });
    };
    addEventListener("click", onClick, { once: true, capture: true });
  });
}"""

FRAME_TIMES = """async ([count, reach]) => {
  const send = (type, turn) => document.getElementById("stage").dispatchEvent(
    new PointerEvent(type, {
      bubbles: true, isPrimary: true, pointerType: "mouse",
      clientX: 500 + reach * Math.cos(turn), clientY: 450 + reach * Math.sin(turn),
    }),
  );
  const times = [];
  send("pointerdown", 0);
  for (let frame = 0; frame <= count; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    send("pointermove", frame / 20);
  }
  send("pointerup", 0);
  return times.slice(1).map((time, index) => time - times[index]);
}"""


def median_and_p95(times):
    p95 = statistics.quantiles(times, n=20)[-1]
    return f"median {statistics.median(times):.0f} ms, p95 {p95:.0f} ms"


def first_load(player):
    """With an empty cache: the page, its scripts and styles, and its first calls to the API."""
    player.page.wait_for_load_state("networkidle")
    yield "First load, compressed", f"{player.page.evaluate(TRANSFERRED) / 1000:.0f} KB"


def stacks_in_view(player):
    """The hexes whose units can act, as far as no button covers them."""
    hexes = player.page.locator(".unit.ready").evaluate_all("all => all.map(x => x.dataset.at)")
    places = {hex: player.middle_of(hex) for hex in hexes}
    return [hex for hex, (x, y) in places.items() if 80 < x < 900 and 130 < y < 800]


def clicks(player):
    """From the click to the frame after the destinations are marked. No stack is chosen twice."""
    times = []
    for hex in stacks_in_view(player)[:CLICKS]:
        player.page.evaluate(TIME_NEXT_CLICK)
        player.page.mouse.click(*player.middle_of(hex))
        times.append(player.page.evaluate("answered"))
        assert player.picked()
        player.type("Escape")
    yield "Click to highlight", median_and_p95(times)


def one_order(player):
    """A stack's move, with its highlights cleared, its panel closed and its line in the log."""
    origin = stacks_in_view(player)[0]
    player.click_hex(origin)
    destination = min(
        player.marked("legal"), key=lambda x: math.dist(*map(player.middle_of, (x, origin)))
    )
    whole = player.page.evaluate("document.body.querySelectorAll('*').length")
    player.page.evaluate(WATCH_CHANGES)
    player.click_hex(destination)
    player.sees("#events", destination)
    changed = player.page.evaluate("changed.size")
    yield "Elements touched by one move", f"{changed} of {whole} ({changed / whole:.1%})"


def panning(player):
    """A drag in circles, against the frames of the same page left still."""
    session = player.page.context.new_cdp_session(player.page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def worked():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    for title, reach in (("still", 0), ("panning", 300)):
        before = worked()
        yield (
            f"Frame time, {title}",
            median_and_p95(player.page.evaluate(FRAME_TIMES, [PAN_FRAMES, reach])),
        )
        each = (worked() - before) * 1000 / PAN_FRAMES
        yield f"Main thread's work in a frame, {title}", f"{each:.1f} ms"


def open_board(browser, address):
    with Client(address) as member:
        game = member.sign_up().open_game("lost-victories", opponent=member.name)["id"]
    signed_in = Player(browser.new_page(base_url=address)).sign_in(member).page.context
    context = browser.new_context(
        base_url=address, viewport=WINDOW, storage_state=signed_in.storage_state()
    )
    signed_in.close()
    player = Player(context.new_page())
    player.page.goto(f"/games/{game}")
    player.settle()
    return player


def main():
    program = find_chromium() or sys.exit("Put Chromium on PATH, or name it in CHROMIUM.")
    with (
        tempfile.TemporaryDirectory() as folder,
        hexpost(sqlite_url(Path(folder, "club.db"))) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        player = open_board(browser, server.address)
        for measure in (first_load, clicks, one_order, panning):
            for title, figure in measure(player):
                sys.stdout.write(f"{title:<48}{figure}\n")


if __name__ == "__main__":
    main()
