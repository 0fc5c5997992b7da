"""Debian's Firefox and WebKit, each as a function that carries out WebDriver commands.

Playwright drives only its own builds of them, and Selenium needs geckodriver, which Debian lacks.
Firefox takes the same commands directly, over its Marionette socket.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.clients import eventually
from tests.servers import free_port

PATIENCE_SECONDS = 180
SESSION = {"timeouts": {"script": PATIENCE_SECONDS * 1000}}
SCREEN = {"width": 1400, "height": 1000}
FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "ui.prefersReducedMotion": 1,
    # It looks up no name, and so calls nobody but the test's server.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
# Each command's name in Marionette, and its path in WebDriver.
COMMANDS = {
    "Navigate": "url",
    "Back": "back",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
}


class CommandError(Exception):
    """The browser has answered a command with an error."""


def find_program(package, *names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        reason = f"{names[0]} is not on PATH: Debian has it in {package}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


@contextmanager
def running(command, folder, **variables):
    """A program whose home is `folder`, which ends with all that it has started."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    environment = inherited | {"HOME": str(folder), **variables}
    log = folder / f"{Path(command[0]).name}.log"
    with log.open("w") as output:
        options = {"env": environment, "stdout": output, "stderr": output}
        with subprocess.Popen(command, start_new_session=True, **options) as process:
            try:
                yield log
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                sys.stderr.write(log.read_text(errors="replace"))


@contextmanager
def firefox(folder):
    program = find_program("firefox-esr", "firefox-esr", "firefox")
    lines = (f'user_pref("{x}", {json.dumps(value)});' for x, value in FIREFOX_PREFERENCES.items())
    (folder / "user.js").write_text("\n".join(lines))
    told = folder / "MarionetteActivePort"
    with running(
        [program, "--headless", "--marionette", "--no-remote", "--profile", folder], folder
    ):
        port = eventually(lambda: told.exists() and told.read_text(), PATIENCE_SECONDS)
        with (
            socket.create_connection(("127.0.0.1", int(port)), PATIENCE_SECONDS) as connection,
            connection.makefile("rb") as replies,
        ):

            def send(command, **parameters):
                message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
                connection.sendall(b"%d:%b" % (len(message), message))
                *_, error, result = read_message(replies)
                if error:
                    raise CommandError(error)
                return (result or {}).get("value")

            read_message(replies)
            send("NewSession", **SESSION)
            send("SetWindowRect", **SCREEN)
            yield send


def read_message(stream):
    """Marionette writes a length, a colon, and that much JSON."""
    length = b""
    while (byte := stream.read(1)) != b":":
        assert byte, "Firefox has stopped"
        length += byte
    return json.loads(stream.read(int(length)))


@contextmanager
def display(folder):
    """WebKit has no headless mode. Xvfb picks a free display, and prints its number when ready."""
    screen = "{width}x{height}x24".format(**SCREEN)
    command = [find_program("xvfb", "Xvfb"), "-displayfd", "1", "-screen", "0", screen]
    with running(command, folder) as log:
        numbers = eventually(
            lambda: [line for line in log.read_text().splitlines() if line.isdigit()],
            PATIENCE_SECONDS,
        )
        yield f":{numbers[0]}"


@contextmanager
def webkit(folder):
    program, port = find_program("webkit2gtk-driver", "WebKitWebDriver"), free_port()
    plain = {"GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    address = f"http://127.0.0.1:{port}"
    settings = folder / ".config/gtk-3.0/settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=false\n")
    with (
        display(folder) as screen,
        running([program, f"--port={port}"], folder, DISPLAY=screen, **plain),
        httpx.Client(base_url=address, timeout=PATIENCE_SECONDS, trust_env=False) as driver,
    ):

        def ask(path, **parameters):
            reply = driver.post(path, json=parameters)
            if reply.is_error:
                raise CommandError(reply.text)
            return reply.json()["value"]

        def is_listening():
            with suppress(httpx.ConnectError):
                return driver.get("/status").is_success

        def send(command, **parameters):
            return ask(f"/session/{session}/{COMMANDS[command]}", **parameters)

        eventually(is_listening, PATIENCE_SECONDS)
        session = ask("/session", capabilities={"alwaysMatch": SESSION})["sessionId"]
        send("SetWindowRect", **SCREEN)
        yield send
