"""The reviews of recorded games, against what the rules themselves held at each order."""

import gzip
from xml.etree import ElementTree

import pytest

from rules.core.units import Side
from rules.core.view import public_view
from rules.mechanics.victory import points
from tests.app.features.review.recorded import FIXTURES, play_recording
from tests.app.platform.storage.test_fixtures import SCENARIOS, exported, game_of
from tests.clients import UNDO, Client, answer
from tests.servers import threaded_server

pytestmark = pytest.mark.long

GAMES = ["moscow", "barbarossa-historical", "stalingrad-july", "lost-victories", "korsun"]
FINDINGS = ("whole", "opening", "turns", "luck", "battles")


def review_of(client, game):
    return answer(client.get(f"/api/games/{game}/review"))


def findings(review):
    """An import adds a revision to the last turn."""
    del review["turns"][-1]["last_revision"]
    return {key: review[key] for key in FINDINGS}


def strength(game, side):
    return strength_in(public_view(game), side)


def strength_in(view, side):
    units = [x for x in view["units"] if x["side"] == side and x["hex"]]
    return sum(x["attack"] + x["defense"] for x in units) / 2


@pytest.fixture(scope="module")
def player(server):
    with Client(server) as client:
        yield client.sign_up()


@pytest.fixture(scope="module", params=GAMES)
def played(request, store, player):
    return play_recording(store, player, f"{request.param}-computer-0")


def test_each_turn_ends_as_the_rules_had_it(played, player):
    review = review_of(player, played.id)
    begun = [x for x in player.log(played.id) if x["type"] == "turn"]
    assert [x["first_revision"] for x in review["turns"]] == [x["revision"] for x in begun]
    for stage in review["turns"]:
        within = [x for x in played.games.values() if x.state.turn == stage["turn"]]
        ending, following = within[-1], played.games[stage["last_revision"]]
        for side in Side:
            # The order that ends a turn may both end it with losses, and begin the next with some.
            bounds = sorted(strength(game, side) for game in (ending, following))
            assert bounds[0] <= stage["sides"][side]["strength"] <= bounds[1]
            scores = [points(game.position, side) for game in (ending, following)]
            assert stage["sides"][side]["points"] in scores
        holders = [[x.side for x in game.position.objectives()] for game in (ending, following)]
        assert [x["side"] for x in stage["objectives"]] in holders


def test_every_roll_on_the_table_is_counted_once(played, player):
    review, log = review_of(player, played.id), player.log(played.id)
    for side, luck in review["luck"].items():
        rolled = [x for x in log if x["type"] in ("combat", "fire") and x["side"] == side]
        results = [x["result"].rstrip("*") for x in rolled]
        assert {x["result"]: x["got"] for x in luck["results"] if x["got"]} == {
            result: results.count(result) for result in results
        }
        assert sum(x["expected"] for x in luck["results"]) == pytest.approx(len(rolled))
        by_turn = sum(stage["sides"][side]["luck"] for stage in review["turns"])
        assert by_turn == pytest.approx(luck["got"] - luck["expected"])


def test_a_decisive_battle_has_the_losses_from_its_roll_until_the_phase_goes_on(played, player):
    battles, log = review_of(player, played.id)["battles"], player.log(played.id)
    assert len(battles) == 6
    for battle in battles:
        first = last = battle["revision"]
        while (game := played.games[last]).state.agenda and not hasattr(game.step, "has_work"):
            last += 1
        before = played.games[first - 1]
        assert battle["losses"] == {x: strength(before, x) - strength(game, x) for x in Side}
        hex, defender = game.position.board.find(battle["hex"]), Side(battle["attacker"]).enemy
        assert hex in before.position.occupied(defender)
        told = [x["text"] for x in log if first <= x["revision"] <= last and x["type"] == "loss"]
        assert set(told) <= set(battle["sequel"])
        assert battle["cleared"] == (hex not in game.position.occupied(defender))


def test_an_imported_game_has_the_review_of_its_original(played, player):
    copy = answer(player.post("/api/games/import", json=player.export(played.id)), 201)["id"]
    assert findings(review_of(player, copy)) == findings(review_of(player, played.id))


def test_the_page_has_each_plot_and_a_map_of_each_turn(played, player, stranger):
    turns = review_of(player, played.id)["turns"]
    page = stranger.get(f"/games/{played.id}/review").text
    for plot in ("strength", "losses", "objectives", "luck"):
        assert f'id="{plot}-plot"' in page
    paths = [f"/api/games/{played.id}/review/turns/{x['turn']}/map.svg" for x in turns]
    assert all(f'src="{path}"' in page for path in paths)
    drawing = ElementTree.fromstring(stranger.get(paths[-1]).text)  # noqa: S314 - our own
    last = [*played.games.values()][-1]
    assert {x.get("data-unit") for x in drawing.iter()} - {None} == {
        unit.id for side in Side for unit in last.position.on_map(side)
    }


def test_games_from_the_first_release_are_reviewed_from_their_start(tmp_path):
    folder = FIXTURES / "format-1"
    (tmp_path / "db").write_bytes(gzip.decompress((folder / "club.db.gz").read_bytes()))
    with threaded_server(tmp_path / "db") as at, Client(at) as axis, Client(at) as soviet:
        players = {"axis": axis.sign_in("axis-player"), "soviet": soviet.sign_in("soviet-player")}
        for scenario in SCENARIOS:
            export = exported(folder, scenario)
            game = game_of(export)
            players[axis.view(game)["active"]].give(game, UNDO)
            view = answer(axis.post(f"/api/games/{game}/resign"))
            review, log = review_of(axis, game), axis.log(game)
            begun = [x["revision"] for x in log if x["type"] == "turn"]
            assert [x["first_revision"] for x in review["turns"]] == (begun or [0]), "or set-up"
            rolls = sum(x["type"] in ("combat", "fire") for x in log)
            assert sum(x["rolls"] for x in review["luck"].values()) == rolls
            for side, shown in review["turns"][-1]["sides"].items():
                assert shown["strength"] == strength_in(view, side)
            first = review["turns"][0]["turn"]
            assert axis.get(f"/api/games/{game}/review/turns/{first}/map.svg").is_success
