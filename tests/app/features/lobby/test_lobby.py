from datetime import timedelta

import pytest
from sqlalchemy import event

from app.features.lobby import lists
from app.members.schemas import Member
from app.platform.database import now
from tests.clients import PASSWORD, answer, problem


def ids(viewer, path, **query):
    return [game["id"] for game in answer(viewer.get(path, params=query))["games"]]


def started(axis, soviet, **terms):
    game = axis.open_game(opponent=soviet.name, **terms)["id"]
    answer(soviet.join(game))
    return game


def test_each_public_game_is_in_the_one_list_that_fits_it(axis, soviet, stranger):
    free = axis.open_game(days_per_turn=2)["id"]
    live, finished = started(axis, soviet), started(axis, soviet)
    called_off, private_finished = axis.open_game()["id"], started(axis, soviet, private=True)
    unlisted = {
        axis.open_game(private=True)["id"],
        axis.open_game(opponent=soviet.name)["id"],
        started(axis, soviet, private=True),
        called_off,
        private_finished,
    }
    for game in (finished, called_off, private_finished):
        answer(axis.post(f"/api/games/{game}/resign"))
    for listing, game in (("open", free), ("live", live), ("finished", finished)):
        listed = ids(stranger, f"/api/lobby/{listing}")
        assert set(listed) & {free, live, finished, *unlisted} == {game}
        assert game in stranger.get(f"/games/{listing}").text
    assert "Rated · 2 days a turn" in stranger.get("/games/open").text
    problem(stranger.get("/api/lobby/private"), 422)


def test_a_challenge_names_the_options_that_are_not_as_usual(axis):
    scenario = next(x for x in answer(axis.get("/api/scenarios")) if x["options"])
    option = scenario["options"][0]
    for choice in option["choices"]:
        game = axis.open_game(scenario["id"], options={option["id"]: choice})["id"]
        card = axis.get("/games/open").text.partition(game)[2].partition("</li>")[0]
        assert (option["title"].partition(":")[0] in card) == (choice != option["default"])


def test_a_public_list_is_paged_with_the_latest_first(axis):
    older, newer = axis.open_game()["id"], axis.open_game()["id"]
    page = answer(axis.get("/api/lobby/open", params={"limit": 1}))
    assert ([game["id"] for game in page["games"]], page["next"]) == ([newer], 1)
    assert ids(axis, "/api/lobby/open", limit=1, offset=1) == [older]


def test_finished_games_stay_in_the_order_of_finishing(axis, soviet):
    earlier, later = started(axis, soviet), started(axis, soviet)
    for game in (earlier, later):
        answer(axis.post(f"/api/games/{game}/resign"))
    answer(axis.post(f"/api/games/{earlier}/rematch"), 201)
    assert ids(axis, "/api/lobby/finished", limit=2) == [later, earlier]
    assert ids(axis, "/api/games")[1:] == [later, earlier]


def test_my_games_are_invitations_then_my_turns_by_deadline_then_the_rest(axis, soviet, outsider):
    invitation = soviet.open_game(opponent=axis.name, private=True)["id"]
    seat = started(soviet, outsider)
    answer(soviet.put(f"/api/games/{seat}/successor", json={"name": axis.name}))
    soon, later = (started(axis, soviet, days_per_turn=days) for days in (1, 5))
    untimed, theirs, over = started(axis, soviet), started(soviet, axis), started(axis, soviet)
    answer(axis.post(f"/api/games/{over}/resign"))
    games = answer(axis.get("/api/games"))["games"]
    assert [x["id"] for x in games] == [seat, invitation, soon, later, untimed, theirs, over]
    assert [x["id"] for x in games if x["invited"]] == [seat, invitation]


def test_my_games_say_what_needs_an_answer(axis, soviet, monkeypatch):
    game = started(soviet, axis, days_per_turn=1)
    answer(soviet.post(f"/api/games/{game}/proposals/draw"))
    axis.submit("/signin", name=axis.name, password=PASSWORD)
    assert [x in axis.get("/").text for x in ("Draw offered", "Time is up")] == [True, False]
    monkeypatch.setattr("app.features.lobby.pages.now", lambda: now() + timedelta(days=2))
    assert "Time is up" in axis.get("/").text


def test_a_list_reads_no_view_or_state_and_scans_no_table(store, axis, game):
    if store.engine.dialect.name != "sqlite":
        pytest.skip("PostgreSQL rightly scans a table as small as this")
    member, queries = Member(id=axis.id, name=axis.name), []
    with store.reading() as session:
        connection = session.connection()
        event.listen(connection, "before_cursor_execute", lambda *x: queries.append(x[2:4]))
        lists.own_games(session, member, 0)
        for listing in lists.Listing:
            lists.public_games(session, listing, member, 0)
        assert len(queries) > 4
        for sql, parameters in list(queries):
            assert "games.view" not in sql
            assert "games.state," not in sql
            plan = connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", parameters).all()
            assert not [step for *_, step in plan if step.startswith("SCAN")], sql
