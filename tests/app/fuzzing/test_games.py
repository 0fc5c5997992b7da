"""Hypothesis makes orders and exported games that are nearly right."""

import random
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.orders import CORE_ORDERS
from tests.app.fuzzing.damage import ODD_VALUES, damaged
from tests.clients import UNDO, Client, answer, export_of
from tests.random_play import RandomPlay
from tests.shipped import DOCUMENTS

pytestmark = pytest.mark.long

ONE_OF_EACH_GAME = [*{document["game"]: name for name, document in DOCUMENTS.items()}.values()]
READINGS = ("", "?since=0", "/log", "/dice", "/overlays", "/standing-orders", "/revisions/0")


@cache
def positions(scenario, most_orders):
    """The first position at each kind of step, in a random game."""
    play, found = RandomPlay(scenario, 1, ask=True), {}
    for _ in range(most_orders):
        if side := play.game.state.active:
            found.setdefault(play.game.step.id, play.game)
            play.game = play.game.apply(side, play.choose(side), play.roll, play.secrets).game
    return [*found.values()]


@pytest.fixture
def member(own_club):
    with Client(own_club[0]) as client:
        yield client.sign_up()


@pytest.fixture
def some_positions(request):
    return lambda scenario: positions(scenario, 120 * request.config.getoption("fuzz"))


def survived(response):
    assert response.status_code < 500, response.url
    return response


def orders_in(game):
    """A legal order or any order of this game, with some of its fields filled at random."""
    side, board = game.state.active, game.position.board
    actors = game.actors(side)
    offers = [*game.offers(side), *(x for unit in actors[:3] for x in game.offers(side, unit.id))]
    legal = st.sampled_from([offer.order.model_dump(mode="json") for offer in offers])
    units = st.sampled_from([unit.id for unit in actors] or ["nobody"])
    units |= st.sampled_from([*game.state.units])
    hexes = st.sampled_from(board.labels(board.hexes))
    odd = st.sampled_from(ODD_VALUES)
    fitting = {"units": st.lists(units, max_size=3), "path": st.lists(hexes, max_size=3)}
    models = {x.model_fields["type"].default: x for x in (*CORE_ORDERS, *game.ruleset.order_types)}

    @st.composite
    def strategy(draw):
        order = draw(legal) | draw(st.just({}) | st.sampled_from([{"type": x} for x in models]))
        changed = {"type": order["type"]}
        for name in sorted(models[order["type"]].model_fields.keys() - {"type"}):
            anything = fitting.get(name, hexes | units | st.lists(units, max_size=2))
            changed[name] = draw(st.just(order.get(name)) | anything | odd)
        return {name: value for name, value in changed.items() if value is not None}

    return strategy()


@pytest.mark.parametrize("scenario", ONE_OF_EACH_GAME)
def test_no_order_fails_the_server(member, seeded, some_positions, scenario):
    """Whatever its preview refuses, so does the order, and that changes nothing."""
    games, strategies, views = some_positions(scenario), {}, {}

    @seeded(60)
    @given(st.integers(0, len(games) - 1), st.data())
    def give(index, data):
        if index not in strategies:
            strategies[index] = orders_in(games[index])
        order = data.draw(strategies[index])
        if index not in views:
            imported = member.post("/api/games/import", json=export_of(games[index]))
            views[index] = answer(imported, 201)
        game, revision = views[index]["id"], views[index]["revision"]
        preview = survived(member.post(f"/api/games/{game}/preview", json={"order": order}))
        reply = survived(member.order(game, order, revision))
        assert reply.status_code == preview.status_code
        if reply.is_success and preview.json()["undoable"]:
            views[index] = member.give(game, UNDO)
        elif reply.is_success:
            del views[index]

    give()


@pytest.mark.parametrize("scenario", ONE_OF_EACH_GAME)
def test_no_import_fails_the_server(member, seeded, some_positions, scenario):
    """A file is refused, or else gives a game that can be read and played."""
    games = random.Random(1).sample(some_positions(scenario), 3)
    imported = [answer(member.post("/api/games/import", json=export_of(x)), 201) for x in games]
    exports = [member.export(view["id"]) for view in imported]

    @seeded(20)
    @given(st.one_of(*map(damaged, exports)))
    def take_in(export):
        if survived(reply := member.post("/api/games/import", json=export)).is_success:
            read_and_play(member, reply.json())

    take_in()


def read_and_play(member, view):
    game, chance = view["id"], random.Random(1)
    for path in READINGS:
        survived(member.get(f"/api/games/{game}{path}"))
    for _ in range(3):
        if view["active"]:
            view = answer(member.order(game, member.pick(game, chance), view["revision"]))
