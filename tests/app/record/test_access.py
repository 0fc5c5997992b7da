import pytest

from tests.clients import END_PHASE, PASSWORD, answer, problem


@pytest.fixture(params=["open", "playing"])
def private_game(request, axis, soviet):
    game_id = axis.open_game(private=True, opponent=soviet.name)["id"]
    if request.param == "playing":
        answer(soviet.join(game_id))
    return game_id


def test_a_private_game_is_closed_on_its_pages_too(outsider, stranger, private_game):
    assert stranger.get(f"/games/{private_game}").headers["location"].startswith("/signin")
    outsider.submit("/signin", name=outsider.name, password=PASSWORD)
    for path in ("", "?invitation=guess", "/rules"):
        assert outsider.get(f"/games/{private_game}{path}").status_code == 404
    assert outsider.submit(f"/games/{private_game}/join").status_code == 404


def test_access_is_checked_before_not_modified(axis, outsider, private_game):
    path = f"/api/games/{private_game}"
    problem(outsider.get(path, headers={"If-None-Match": axis.get(path).headers["ETag"]}), 404)


def test_the_invitation_opens_a_private_game_until_it_is_used(axis, soviet, outsider):
    view = axis.open_game(private=True)
    game, link = view["id"], view["invitation_url"]
    assert link.endswith(f"/games/{game}?invitation={view['invitation']}")
    assert outsider.get(link).status_code == 200
    problem(soviet.join(game, invitation="guess"), 404)

    assert answer(soviet.join(game, invitation=view["invitation"]))["invitation"] is None
    problem(outsider.join(game, invitation=view["invitation"]), 404)
    assert outsider.get(link).status_code == 303


def test_a_spectator_sees_what_the_players_see_and_can_do_nothing(axis, outsider, stranger, game):
    for spectator in (outsider, stranger):
        assert spectator.view(game) == axis.view(game) | {"you": []}
        assert spectator.log(game) == axis.log(game)
        assert spectator.legal(game)["units"] == spectator.legal(game)["orders"] == []
    assert "no seat" in problem(outsider.order(game, END_PHASE), 403)["detail"]
    problem(outsider.post(f"/api/games/{game}/preview", json={"order": END_PHASE}), 403)
    problem(outsider.get(f"/api/games/{game}/standing-orders"), 403)
    problem(stranger.order(game, END_PHASE), 401)
