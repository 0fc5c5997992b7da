import json
import threading

import pytest
import requests
from pydantic import ValidationError

from app.features.notices import push
from app.platform.delivery_error import DeliveryError
from app.platform.settings import Settings
from tests.app.features.notices.channels import add_channel, channels_of, try_channel
from tests.clients import PASSWORD, problem
from tests.receivers import Receiver

LINK = "https://club.example/games/1"


@pytest.fixture(scope="module")
def elsewhere():
    """A server that the host has not allowed."""
    with Receiver().running() as running:
        yield running


def test_a_url_that_the_host_has_not_allowed_is_refused_without_a_connection(
    axis, receiver, elsewhere, hook, tmp_path
):
    here, there = receiver.server, elsewhere.server
    refusals = {
        f"json://{there}{hook}": "does not allow",
        f"jsons://{here}{hook}": "does not allow",
        f"form://{here}{hook}": "does not allow",
        f"mailto://{here}{hook}": "does not allow",
        f"http://{here}{hook}": "does not allow",
        f"json://{here}@{there}{hook}": "does not allow",
        f"json://{there}#@{here}{hook}": "not one Apprise URL",
        f"json://{here}{hook},json://{there}{hook}": "not one Apprise URL",
        f"json://{here}{hook}?priority=1;port={elsewhere.server_port}": "not one Apprise URL",
        f"json://{here}{hook}?+Host={there}": "not one Apprise URL",
        f"json://{here}{hook}\0": "NUL",
        f"json://{here}{hook}?port={elsewhere.server_port}": "option port",
        f"json://{here}{hook}?redirect=yes": "option redirect",
        f"ntfy://{here}{hook}?attach={tmp_path.name}": "option attach",
        f"mmost://{here}{hook}?template={tmp_path.name}": "option template",
        f"ntfy://{here}": f"looks like ntfy://{here}/TOPIC",
        f"mmost://{here}": f"looks like mmost://{here}/TOKEN",
    }
    for url, cause in refusals.items():
        detail = problem(axis.post("/api/channels", json={"url": url}), 422)["detail"]
        assert cause in detail, url
        assert hook not in detail
    assert (len(channels_of(axis)), elsewhere.requests, receiver.bodies(hook)) == (1, [], [])


def test_nothing_is_allowed_by_default_and_the_list_is_checked_again_on_sending(receiver, hook):
    with pytest.raises(DeliveryError, match="allows no such services") as refused:
        push.send(Settings(), f"json://{receiver.server}{hook}", "Title", "Text", LINK)
    assert (refused.value.is_final, receiver.bodies(hook)) == (True, [])


@pytest.mark.parametrize("entry", ["json", "dbus", "discord://push.example", "ntfy://a.example/x"])
def test_the_hosts_list_must_say_exactly_where_notices_may_go(entry):
    with pytest.raises(ValidationError, match="apprise_allow"):
        Settings(apprise_allow=entry)


def test_a_redirect_is_not_followed(axis, receiver, elsewhere, hook):
    receiver.statuses[hook], receiver.redirect_to = 307, f"http://{elsewhere.server}{hook}"
    outcome = try_channel(axis, add_channel(axis, f"json://{receiver.server}{hook}"))
    assert (outcome["delivered"], "307" in outcome["failure"]) == (False, True)
    assert elsewhere.requests == []


def test_a_server_that_never_answers_is_given_up_on(axis, receiver, hook, monkeypatch):
    monkeypatch.setattr(push, "TIMEOUT_SECONDS", 0.2)
    gate = receiver.gates[hook] = threading.Event()
    outcome = try_channel(axis, add_channel(axis, f"json://{receiver.server}{hook}"))
    gate.set()
    assert outcome == {"delivered": False, "failure": "JSON webhook could not be reached."}


def test_a_channels_secrets_are_never_shown_and_only_its_member_can_touch_it(
    axis, soviet, receiver, hook
):
    url = f"ntfy://me:sesame@{receiver.server}{hook}"
    channel = add_channel(axis, url)
    problem(axis.post("/api/channels", json={"url": url}), 409)
    assert try_channel(axis, channel)["delivered"]
    assert receiver.bodies("/")[-1]["topic"] == hook[1:]
    axis.submit("/signin", name=axis.name, password=PASSWORD)
    for shown in (axis.get("/api/channels").text, axis.get("/account/notices").text):
        assert f"ntfy://{receiver.server}/…" in shown
        assert ("sesame" in shown, hook in shown) == (False, False)
    path = f"/api/channels/{channel['id']}"
    problem(soviet.post(f"{path}/test"), 404)
    problem(soviet.put(f"{path}/topics", json={"topics": []}), 404)
    problem(soviet.delete(path), 404)
    assert axis.delete(path).status_code == 204
    assert [x["kind"] for x in channels_of(axis)] == ["mail"]


@pytest.fixture
def intercepted(monkeypatch):
    """The bodies of the requests that would have gone out. None leaves the process."""
    bodies = []

    def send(_adapter, request, **_options):
        bodies.append(json.loads(request.body))
        response = requests.Response()
        response.status_code = 200
        response._content = b"ok" if "slack" in request.url else b'{"ok": true}'
        return response

    monkeypatch.setattr("requests.adapters.HTTPAdapter.send", send)
    return bodies


@pytest.mark.parametrize(
    ("allowed", "url", "markup"),
    [
        ("discord", "https://discord.com/api/webhooks/1234567890/abcdefghijkl", ["[x](", " *b*"]),
        ("slack", "slack://T0000000A/B0000000B/abcdefghijklmnopqrstuvwx", ['"mrkdwn": true']),
        ("tgram", "tgram://123456789:abcdefg_hijklmnop/42", ["i>y<"]),
        ("mmosts://chat.example", "mmosts://chat.example/abcdef", ["[x](", " *b*"]),
    ],
)
def test_a_chat_service_gets_no_mention_and_no_markup(intercepted, allowed, url, markup):
    text = "Жуков @everyone <!channel> <@U1> [x](y) *b* <i>y</i>"
    push.send(Settings(apprise_allow=allowed), url, text, text, LINK)
    sent = json.dumps(intercepted, ensure_ascii=False)
    assert (sent.count("Жуков"), LINK in sent) == (2, True)
    assert [x for x in ("@everyone", "<!channel", "<@U1", *markup) if x in sent] == []
