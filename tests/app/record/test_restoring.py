"""A restore never gives a game a revision number that a client may have seen."""

from contextlib import contextmanager

from tests.app.platform.storage.clubs import done, hexpost
from tests.clients import END_PHASE, Client, answer, move, problem, unit_in
from tests.servers import sqlite_url, threaded_server


@contextmanager
def restored(url, file):
    done(hexpost(url, "restore", file))
    with threaded_server(url) as address, Client(address) as member:
        yield member.sign_in("member")


def test_a_client_from_a_lost_future_gets_the_whole_view(empty_database, tmp_path):
    file, first = tmp_path / "backup", sqlite_url(tmp_path / "first")
    with threaded_server(first) as address, Client(address) as member:
        game, over = (member.sign_up(x).open_game(opponent=x)["id"] for x in ("member", "other"))
        answer(member.post(f"/api/games/{over}/resign"))
        member.sign_in("member").give(game, END_PHASE)
        done(hexpost(first, "backup", file))
        kept = member.view(game)["revision"]
        lost = [member.give(game, move("ge-6-army", "G3"))["revision"]]
        ended = member.view(over)["revision"]

    for url in (sqlite_url(tmp_path / "second"), empty_database):
        with restored(url, file) as member:
            for revision in lost:
                problem(member.order(game, END_PHASE, revision), 409)
            assert member.view(game, since=kept)["full"] is False
            made = answer(member.order(game, move("ge-6-army", "H3"), kept))["revision"]
            assert made > max(lost)
            for revision in lost:
                news = member.view(game, since=revision)
                assert (news["full"], unit_in(news, "ge-6-army")["hex"]) == (True, "H3")
            lost.append(made)

            assert member.view(over)["revision"] == ended
            answer(member.sign_in("other").post(f"/api/games/{over}/rematch"), 201)
            assert member.view(over, since=ended + 1)["full"]


def test_a_game_with_a_gap_goes_back_replays_and_is_imported(empty_database, tmp_path):
    file, first = tmp_path / "backup", sqlite_url(tmp_path / "first")
    with threaded_server(first) as address, Client(address) as member:
        start = member.sign_up("member").open_game(opponent="member")
        game = start["id"]
        kept = member.give(game, END_PHASE, move("ge-6-army", "G3"))["revision"]
        done(hexpost(first, "backup", file))

    with restored(empty_database, file) as member:
        after = member.view(game)["revision"]
        past = answer(member.get(f"/api/games/{game}/revisions/{after - 1}?following=5"))
        assert [x["revision"] for x in (past["view"], *past["deltas"])] == [kept, after]
        view = answer(member.post(f"/api/games/{game}/proposals/take_back"))
        assert view["units"] == start["units"]
        copy = answer(member.post("/api/games/import", json=member.export(game)), 201)
        assert member.give(copy["id"], END_PHASE)["revision"] == view["revision"] + 2
