import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.players import Player

PATIENCE_MS = 30_000
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_chromium():
    """The headless shell comes first, since it draws no browser around each page."""
    usual = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("CHROMIUM"), *usual)
    return next(filter(None, (name and shutil.which(name) for name in names)), None)


@pytest.fixture(scope="package")
def chromium():
    program = find_chromium()
    if program is None:
        reason = "Chromium is not installed: put it on PATH, or name it in CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*OFFLINE, "--disable-gpu"])


@pytest.fixture
def open_browser(chromium, server):
    """Opens separate browser sessions. An uncaught error in any of their scripts fails the test."""
    contexts, errors = [], []

    def open_one(**device):
        settings = {"viewport": {"width": 1400, "height": 1000}, "reduced_motion": "reduce"}
        contexts.append(chromium.new_context(base_url=server, **settings | device))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error.stack))
        return Player(page)

    yield open_one
    for context in contexts:
        context.close()
    assert errors == []
