import random

import pytest

from app.features.dice.roll_statistics import roll_statistics
from tests.app.features.test_side_names import Page
from tests.clients import PASSWORD, answer, problem


def roll_some(players, game):
    chance = random.Random(2)
    while len(answer(players["axis"].get(f"/api/games/{game}/dice"))["rolls"]) < 3:
        player = players[players["axis"].view(game)["active"]]
        player.give(game, player.pick(game, chance))


def test_every_roll_is_shown_with_its_side_and_what_it_decided(
    axis, soviet, game, stranger, load_dice
):
    load_dice(4)
    roll_some({"axis": axis, "soviet": soviet}, game)
    dice = answer(stranger.get(f"/api/games/{game}/dice"))
    logged = [event for event in axis.log(game) if event.get("roll")]
    assert [(x["number"], x["value"], x["side"], x["text"]) for x in dice["rolls"]] == [
        (number, 4, event["side"], event["text"]) for number, event in enumerate(logged, 1)
    ]
    own = sum(event["side"] == "axis" for event in logged)
    assert dice["sides"]["axis"]["counts"] == [0, 0, 0, own, 0, 0]
    page = stranger.get(f"/games/{game}/dice").text
    assert (page.count('id="roll-'), "too few to judge" in page) == (len(logged), True)


def test_the_secret_shows_only_after_the_game_and_no_rules_are_needed(axis, game, monkeypatch):
    monkeypatch.setattr("app.record.history.kept_set_up", None)
    paths = f"/games/{game}/dice", f"/api/games/{game}/dice"
    before = [axis.get(path).text for path in paths]
    [epoch] = answer(axis.post(f"/api/games/{game}/resign"))["dice"]
    for path, earlier in zip(paths, before, strict=True):
        assert (epoch["commitment"] in earlier, epoch["secret"] in earlier) == (True, False)
        assert epoch["secret"] in axis.get(path).text
    assert f"hexpost verify hexpost-{game}.json --commitment {epoch['commitment']}" in before[0]


def test_the_page_has_every_commitment_with_its_rolls_and_the_board_links_to_it(axis, soviet, game):
    roll_some({"axis": axis, "soviet": soviet}, game)
    rolled = len(answer(axis.get(f"/api/games/{game}/dice"))["rolls"])
    copy = answer(axis.post("/api/games/import", json=axis.export(game)), 201)
    axis.submit("/signin", name=axis.name, password=PASSWORD)
    path = f"/games/{copy['id']}/dice"
    assert f'href="{path}"' in axis.get(f"/games/{copy['id']}").text
    text, (old, new) = Page(axis.get(path)).text, copy["dice"]
    assert f"Rolls 1 to {rolled} Commitment {old['commitment']}" in text
    assert f"From roll {rolled + 1} on: in force now Commitment {new['commitment']}" in text
    assert "This game was imported" in text


def test_the_dice_are_as_private_as_their_game(axis, outsider):
    game = axis.open_game(private=True)["id"]
    assert answer(axis.get(f"/api/games/{game}/dice"))["spread"] is None
    problem(outsider.get(f"/api/games/{game}/dice"), 404)
    assert outsider.get(f"/games/{game}/dice").headers["location"].startswith("/signin")
    outsider.submit("/signin", name=outsider.name, password=PASSWORD)
    assert outsider.get(f"/games/{game}/dice").status_code == 404


def run_of(*counts):
    return [face for face, count in enumerate(counts, 1) for _ in range(count)]


def test_the_chance_of_a_spread_is_that_of_the_chi_squared_table():
    # With five degrees of freedom, the tables give 11.07 for 5% and 15.09 for 1%.
    assert roll_statistics(run_of(*[10] * 6)).chance == 1
    assert roll_statistics(run_of(123, 77, 105, 95, 100, 100)).chance == pytest.approx(
        0.05, abs=0.001
    )
    assert roll_statistics(run_of(127, 73, 105, 95, 100, 100)).chance == pytest.approx(
        0.01, abs=0.001
    )
    assert roll_statistics(run_of(29)).chance is None


def test_the_usual_range_leaves_out_a_fortieth_at_most_at_either_end():
    # In 60 rolls: 4 or fewer has 2.0%, 5 or fewer 5.1%; 17 or more has 1.6%, 16 or more 3.4%.
    assert roll_statistics(run_of(*[10] * 6)).usual == (5, 16)
    assert roll_statistics([3]).usual == (0, 1)
    # In 18,000 rolls the count is all but normal, with a mean of 3,000 and a deviation of 50.
    assert roll_statistics(run_of(*[3000] * 6)).usual == pytest.approx((2902, 3098), abs=1)
