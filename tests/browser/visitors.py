"""A person at Firefox or WebKit, with a real mouse and keys. Every look waits for its answer."""

import math
import time
from contextlib import suppress

from tests.browser.engines import PATIENCE_SECONDS, CommandError
from tests.clients import PASSWORD, eventually

DOUBLE_CLICK_SECONDS = 0.7
DOUBLE_CLICK_PIXELS = 20
FIND = """
  const [selector, text] = arguments;
  const isBusy = document.readyState !== "complete" || document.querySelector("[aria-busy=true]");
  const found = !isBusy && [...document.querySelectorAll(selector)].find(
    (element) => element.getClientRects().length && element.textContent.includes(text));
"""
MIDDLE = """
  if (!found || found.disabled) return null;
  if (found instanceof HTMLElement) found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
"""
WATCH_FOR_ERRORS = """
  window.errors = [];
  addEventListener("error", (event) => window.errors.push(event.message));
  addEventListener("unhandledrejection", (event) => window.errors.push(String(event.reason)));
"""


class Visitor:
    def __init__(self, send, server):
        self.send, self._server = send, server
        self._last_click = (0, 0)

    def run(self, script, *arguments):
        return self.send("ExecuteScript", script=script, args=arguments)

    def go_to(self, path):
        self.send("Navigate", url=self._server + path)

    def sit_down(self, member, game_id):
        self.go_to("/signin")
        for field, text in (("name", member.name), ("password", PASSWORD)):
            self.click(f"input[name={field}]")
            self.type(text)
        self.click("main form button")
        self.sees(".account", member.name)
        self.go_to(f"/games/{game_id}")
        self.sees("#decision[aria-busy=false]")
        self.run(WATCH_FOR_ERRORS)
        self.click("#zoom-all")

    def errors(self):
        return self.run("return window.errors")

    def finds(self, selector, text=""):
        return self.run(f"{FIND} return Boolean(found)", selector, text)

    def sees(self, selector, text=""):
        self.waits(lambda: self.finds(selector, text))

    def waits(self, condition):
        def holds():
            # A script fails if its page is replaced while it runs.
            with suppress(CommandError):
                return condition()

        try:
            return eventually(holds, PATIENCE_SECONDS)
        except AssertionError as error:
            error.add_note(
                self.run("return (document.querySelector('.panel') ?? document.body).innerText")
            )
            raise

    def click(self, selector, text=""):
        """In its middle, once that has come to rest."""
        places = [None]

        def is_at_rest():
            places.append(self.run(FIND + MIDDLE, selector, text))
            return places[-1] and places[-3:] == [places[-1]] * 3

        self.waits(is_at_rest)
        if math.dist(places[-1], self._last_click) < DOUBLE_CLICK_PIXELS:
            time.sleep(DOUBLE_CLICK_SECONDS)
        x, y = self._last_click = places[-1]
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def click_hex(self, label):
        self.click(f".hex[data-hex={label}]")

    def type(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._act("key", strokes)

    def _act(self, device, actions):
        self.send("PerformActions", actions=[{"type": device, "id": device, "actions": actions}])
