"""A turn is played, and a rule looked up, in Firefox and in WebKit, which is Safari's engine."""

import pytest

from tests.browser.engines import firefox, webkit
from tests.browser.visitors import Visitor
from tests.clients import unit_in

pytestmark = pytest.mark.long


@pytest.fixture(params=[firefox, webkit])
def visitor(request, server, tmp_path):
    with request.param(tmp_path) as send:
        yield Visitor(send, server)


def end_phase(visitor, following):
    """The board may first warn of something left undone."""
    visitor.click("#commands button", "End phase")
    signs = [("#confirm", ""), ("#phase", following)]
    shown, _ = visitor.waits(lambda: next((x for x in signs if visitor.finds(*x)), None))
    if shown == "#confirm":
        visitor.click("#confirm")
    visitor.sees("#phase", following)


def test_a_turn_is_played(visitor, axis, game, load_dice):
    load_dice(1)
    visitor.sit_down(axis, game)
    assert (
        visitor.run("return getComputedStyle(document.querySelector('#old-browser')).display")
        == "none"
    )
    end_phase(visitor, "Axis: Movement")

    visitor.click_hex("G2")
    visitor.sees(".hex.legal[data-hex=G3]")
    visitor.click_hex("G3")
    visitor.sees(".unit[data-unit=ge-6-army][data-at=G3]")
    end_phase(visitor, "Axis: Operational attacks")

    visitor.type("r")
    visitor.sees("#book", "Sequence of play")
    visitor.click("#rule-search input")
    visitor.type("odds")
    visitor.sees("#found-rules mark", "Odds")
    visitor.click("#found-rules a", "5.2 Odds")
    visitor.sees("#book .cited", "5.2 Odds")
    visitor.send("Back")
    visitor.waits(lambda: not visitor.finds("#reader"))

    visitor.click_hex("H4")
    visitor.sees("#summary", "11 against 4")
    visitor.click("#confirm")
    visitor.sees("#events", "Roll 1")
    visitor.click("#decision button", "Take the result")
    end_phase(visitor, "Soviet")

    view = axis.view(game)
    assert (view["active"], unit_in(view, "ge-6-army")["hex"]) == ("soviet", "G3")
    assert visitor.errors() == []
