"""Several orders as one, and the outlines from which they come."""

import pytest

from rules.core.standing import StandingOrders
from tests.clients import END_PHASE, UNDO, answer, export_of, move, problem, unit_in
from tests.rules.mechanics.test_outlines import R1_AT_3_TO_1, beaten

MOVES = [move("ge-6-army", "G3"), move("ge-94-div", "G3")]


def send(member, game, orders, revision=None, key=""):
    body = {"revision": revision or member.view(game)["revision"], "orders": orders}
    return member.post(f"/api/games/{game}/sequences", json=body, headers={"Idempotency-Key": key})


def outline(member, game, **request):
    return member.post(f"/api/games/{game}/outline", json=request)


def take_over(member, scripted, **defaults):
    standing = {"soviet": StandingOrders(defaults=defaults).model_dump(mode="json")}
    export = export_of(scripted.game) | {"standing_orders": standing}
    return answer(member.post("/api/games/import", json=export), 201)["id"]


def test_a_sequence_is_one_revision_that_is_given_once_and_undone_whole(axis, game):
    revision = axis.give(game, END_PHASE)["revision"]
    before = axis.view(game)["units"]
    first = answer(send(axis, game, MOVES, revision, key="k"))
    assert (first["revision"], first["given"]) == (revision + 1, 2)
    assert [unit["hex"] for unit in first["units"]] == ["G3", "G3"]
    assert answer(send(axis, game, MOVES, revision, key="k")) == first
    problem(send(axis, game, MOVES, revision), 409)

    export = axis.export(game)
    assert export["history"][-1]["order"] == {"type": "sequence", "orders": MOVES}
    answer(axis.post("/api/games/import", json=export), 201)
    axis.give(game, UNDO)
    assert axis.view(game)["units"] == before


@pytest.mark.parametrize("last", [move("ge-6-army", "G4"), UNDO])
def test_one_illegal_order_refuses_them_all(axis, game, last):
    revision = axis.give(game, END_PHASE)["revision"]
    refusal = problem(send(axis, game, [*MOVES, last]), 422)
    assert refusal["index"] == 2
    assert refusal["detail"].startswith("Order 3 of 3 is refused, so none was given.")
    assert axis.view(game)["revision"] == revision


def test_an_outline_tells_nothing_of_the_defenders_standing_orders(axis):
    answers = ("never", "always", "ask")
    games = [take_over(axis, beaten(R1_AT_3_TO_1), pull_back=x) for x in answers]
    first, *others = [answer(outline(axis, game, kind="aftermath")) for game in games]
    assert others == [first, first]
    assert not first["undoable"]

    given = [answer(send(axis, game, first["orders"]))["given"] for game in games]
    assert given == [len(first["orders"]), len(first["orders"]), 1]
    assert axis.view(games[-1])["active"] == "soviet"
    assert axis.export(games[-1])["history"][-1]["order"]["orders"] == first["orders"][:1]


def test_an_outline_shows_each_unit_and_names_a_wish_that_cannot_be_met(axis):
    game = take_over(axis, beaten())
    wishes = {"c5": "C6", "b5": "A1"}
    shown = answer(outline(axis, game, kind="aftermath", wishes=wishes, unit="c5"))
    assert shown["summary"] == "Push to C6: Unit C5. Advance to C5: Unit C4-2 and Unit C4."
    assert shown["legs"][0] == {"unit": "c5", "to": "C6", "path": ["C5", "C6"]}
    assert shown["warnings"][0] == "Unit B5 cannot go to A1 as things stand."
    assert set(shown["choices"]) == {x["to"] for x in axis.legal(game, "c5")["orders"]}
    assert unit_in(answer(send(axis, game, shown["orders"])), "c4")["hex"] == "C5"


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"kind": "arrivals", "wishes": {"nobody": None}}, "no unit nobody"),
        ({"kind": "arrivals", "wishes": {"ge-6-army": "Z99"}}, "no hex Z99"),
        ({"kind": "march", "units": ["su-62-army"], "toward": "G3"}, "not one of your units"),
        ({"kind": "swap", "units": ["ge-4-air", "ge-6-army"]}, "cannot move now"),
    ],
)
def test_a_bad_request_for_an_outline_names_its_cause(axis, game, request_, words):
    assert words in problem(outline(axis, game, **request_), 422)["detail"]
