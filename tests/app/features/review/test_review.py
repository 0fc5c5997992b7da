import pytest

from app.features.review import keeping
from app.features.review.battles import decisive
from app.features.review.luck import Throw, luck_of
from app.features.review.plots import Plot
from app.features.review.schemas import Battle
from rules.core.results_table import ResultsTable
from rules.core.units import Side
from rules.registry import set_up
from tests.app.features.test_side_names import SEATS, Page
from tests.clients import END_PHASE, PASSWORD, UNDO, answer, export_of, move, problem, unit_in
from tests.other_sides import UNION, other_sides
from tests.shipped import DOCUMENTS

APPROACH = END_PHASE, move("ge-6-army", "G3"), END_PHASE
ATTACK = {"type": "attack", "units": ["ge-6-army"], "hex": "H4"}


def resigned(player, game):
    answer(player.post(f"/api/games/{game}/resign"))
    return answer(player.get(f"/api/games/{game}/review"))


def figures(review):
    return [stage["sides"] for stage in review["turns"]], review["luck"], review["battles"]


@pytest.fixture
def untouched(axis):
    """The review of a game like `game`, in which nothing was done."""
    return resigned(axis, axis.open_game(opponent=axis.name)["id"])


@pytest.mark.parametrize("scenario", DOCUMENTS)
def test_a_game_resigned_before_any_move_has_one_quiet_turn(axis, stranger, scenario):
    view = axis.open_game(scenario, opponent=axis.name)
    review = resigned(axis, view["id"])
    [turn] = review["turns"]
    assert (turn["turn"], review["battles"], review["whole"]) == (view["turn"], [], True)
    for side, shown in turn["sides"].items():
        units = [x for x in view["units"] if x["side"] == side and x["hex"]]
        assert (shown["units"], shown["losses"], shown["attacks"]) == (len(units), 0, 0)
        assert shown["strength"] == sum(x["attack"] + x["defense"] for x in units) / 2
    text = Page(stranger.get(f"/games/{view['id']}/review")).text
    assert ("never rolled" in text, "Turn 0" in text) == (True, False)


def test_a_roll_is_set_against_the_six_of_its_column(axis, game, load_dice):
    load_dice(1)
    axis.give(game, *APPROACH)
    [fought] = [x for x in axis.give(game, ATTACK)["events"] if x["type"] == "combat"]
    rows = DOCUMENTS["stalingrad-july"]["combat_table"]
    column = [row[rows["columns"].index(fought["column"])] for row in rows["rows"].values()]
    review = resigned(axis, game)
    luck = review["luck"]["axis"]
    assert {x["result"]: (x["got"], x["expected"]) for x in luck["results"]} == {
        cell: (cell == fought["result"], column.count(cell) / 6) for cell in column
    }
    assert luck["got"] < luck["expected"]
    assert luck["results"][-1]["got"] == 1, "a 1 gives the worst"
    assert (luck["luckier_than"], review["luck"]["soviet"]["rolls"]) == (None, 0)
    assert review["turns"][0]["attacked"] == ["H4"]


@pytest.mark.parametrize("scenario", DOCUMENTS)
def test_in_the_middle_of_each_table_the_die_runs_from_one_end_of_the_ladder(scenario):
    game = set_up(DOCUMENTS[scenario])
    table = game.ruleset.results_table(game.scenario)
    if scenario == "korsun":
        assert [*table.meanings] == ["-", "1", "2", "2/1", "2/2", "3/2", "3/3"]
        assert table.steps("12-16", 0) == [3, 2, 2, 1, 1, 0]
    else:
        steps = table.steps("2:1", 0)
        assert (steps == sorted(steps), steps[0] < steps[-1]) == (True, True)


def test_luck_is_judged_by_the_normal_distribution():
    # Each is a coin's toss, and 60 heads in 100 are two deviations above the mean.
    table, steps = ResultsTable({"miss": "", "hit": ""}, None), [0, 0, 0, 1, 1, 1]
    throws = [Throw(Side.AXIS, "", roll, steps) for roll in [6] * 60 + [1] * 40]
    luck = luck_of(throws, table)
    assert (luck.got, luck.expected) == (60, 50)
    assert luck.luckier_than == pytest.approx(0.977, abs=0.001)
    foregone = [Throw(Side.AXIS, "", 1, [1] * 6)] * 50
    assert luck_of(throws[:9] + foregone, table).luckier_than is None


def test_the_decisive_battles_are_those_for_objectives_and_the_costliest():
    def battle(revision, lost, objective=None, *, cleared=True):
        told = {"turn": 1, "attacker": "axis", "hex": "A1", "place": "A1", "defending": 1}
        fate = {"losses": {"axis": 0, "soviet": lost}, "cleared": cleared}
        return Battle(revision=revision, objective=objective, rolls=[], sequel=[], **told, **fate)

    fought = [battle(x, 10 + x) for x in range(8)]
    fought += [battle(8, 0, "City"), battle(9, 1, "City", cleared=False)]
    assert [x.revision for x in decisive(fought)] == [3, 4, 5, 6, 7, 8]
    assert decisive([battle(1, 0, "City", cleared=False)]) == []


def test_an_undone_move_is_on_no_map(axis, game, untouched):
    axis.give(game, END_PHASE, move("ge-6-army", "G3"), UNDO)
    assert figures(resigned(axis, game)) == figures(untouched)
    played, quiet = (
        axis.get(f"/api/games/{x}/review/turns/1/map.svg").text
        for x in (game, untouched["game"]["id"])
    )
    assert played == quiet


def test_a_battle_that_was_taken_back_does_not_count(axis, soviet, game, untouched, load_dice):
    load_dice(1)
    axis.give(game, *APPROACH, ATTACK)
    answer(axis.post(f"/api/games/{game}/proposals/take_back"))
    answer(soviet.post(f"/api/games/{game}/proposals/take_back/accept"))
    assert figures(resigned(axis, game)) == figures(untouched)
    copy = answer(axis.post("/api/games/import", json=axis.export(game)), 201)["id"]
    assert figures(answer(axis.get(f"/api/games/{copy}/review"))) == figures(untouched)


def test_a_reopened_game_has_no_review_until_it_ends_again(axis, soviet, admin, game, untouched):
    axis.give(game, END_PHASE, move("ge-6-army", "G3"), UNDO)
    for player in (axis, soviet):
        player.end_turn(game)
    assert [x["turn"] for x in resigned(axis, game)["turns"]] == [1, 2]
    answer(axis.put(f"/api/games/{game}/review/turns/2/comment", json={"text": "Enough."}))
    answer(admin.post(f"/api/games/{game}/rewind", json={"revision": 1, "reason": "A slip."}))
    problem(axis.get(f"/api/games/{game}/review"), 409)
    review = resigned(axis, game)
    assert (figures(review), review["comments"]) == (figures(untouched), [])
    assert axis.delete(f"/api/games/{game}/review/turns/2/comment").status_code == 204


def test_only_a_game_that_was_played_to_its_end_has_a_review_and_links_to_it(axis, game):
    called_off = axis.open_game()["id"]
    answer(axis.post(f"/api/games/{called_off}/resign"))
    axis.submit("/signin", name=axis.name, password=PASSWORD)
    for without, cause in ((game, "once it is over"), (called_off, "called off")):
        assert cause in problem(axis.get(f"/api/games/{without}/review"), 409)["detail"]
        assert cause in axis.get(f"/games/{without}/review").text
        assert f"{without}/review" not in axis.get("/").text
    resigned(axis, game)
    for path in ("/", f"/games/{game}", f"/games/{game}/dice", f"/members/{axis.id}"):
        assert f"/games/{game}/review" in axis.get(path).text
    assert "from turn 1 to 1" in axis.get(f"/api/games/{game}/review/turns/2/map.svg").text


def test_a_plan_has_no_review(axis, game):
    plan = answer(axis.post(f"/api/games/{game}/plans"), 201)["id"]
    axis.post(f"/api/games/{plan}/resign")
    assert "plan" in problem(axis.get(f"/api/games/{plan}/review"), 404)["detail"]
    problem(axis.put(f"/api/games/{plan}/review/turns/1/comment", json={"text": "If."}), 404)
    axis.submit("/signin", name=axis.name, password=PASSWORD)
    assert f"{plan}/review" not in axis.get(f"/games/{plan}").text


def test_a_private_game_s_review_stays_private_once_it_is_kept(axis, outsider):
    game = axis.open_game(opponent=axis.name, private=True)["id"]
    resigned(axis, game)
    for path in ("", "/map.svg", "/turns/1/map.svg"):
        tag = axis.get(f"/api/games/{game}/review{path}").headers.get("ETag", "")
        problem(
            outsider.get(f"/api/games/{game}/review{path}", headers={"If-None-Match": tag}), 404
        )


def test_an_import_without_a_past_is_reviewed_from_its_import(axis):
    export = export_of(set_up(DOCUMENTS["korsun"]))
    game = answer(axis.post("/api/games/import", json=export), 201)["id"]
    review = resigned(axis, game)
    assert (review["whole"], [x["turn"] for x in review["turns"]]) == (False, [1])


def last_event(export):
    return next(x for y in export["history"] for x in y["events"] if x["type"] == "combat")


@pytest.mark.parametrize(
    "damage",
    [
        lambda x: last_event(x).update(column="99:1"),
        lambda x: last_event(x).update(hex="nowhere"),
        lambda x: last_event(x).update(roll="six"),
        lambda x: last_event(x).update(type="rewind", revision=10**6),
        lambda x: x["history"][1]["changes"].update(turn=10**12),
        lambda x: x["history"][0]["changes"].update(control=None),
        lambda x: unit_in(x["history"][0]["changes"], "ge-6-army").update(attack=10**15),
    ],
)
def test_an_import_whose_past_makes_no_sense_is_reviewed_from_its_import(axis, game, damage):
    axis.give(game, *APPROACH, ATTACK)
    answer(axis.post(f"/api/games/{game}/resign"))
    damage(export := axis.export(game))
    copy = answer(axis.post("/api/games/import", json=export), 201)["id"]
    axis.submit("/signin", name=axis.name, password=PASSWORD)
    assert "begins at the import" in Page(axis.get(f"/games/{copy}/review")).text


def test_asking_again_reads_no_revision_and_draws_no_map(axis, game, stranger, monkeypatch):
    resigned(axis, game)
    path = f"/api/games/{game}/review/turns/1/map.svg"
    first = stranger.get(path)
    for costly in ("study", "draw"):
        monkeypatch.setattr(keeping, costly, None)
    answer(axis.put(f"/api/games/{game}/review/turns/1/comment", json={"text": "Too soon."}))
    assert "Too soon." in stranger.get(f"/games/{game}/review").text
    assert stranger.get(path, headers={"Accept-Encoding": "identity"}).text == first.text
    assert stranger.get(path, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_the_page_calls_the_sides_what_their_scenario_does(axis, soviet):
    with other_sides():
        game = answer(soviet.join(axis.open_game()["id"]))["id"]
        axis.give(game, *APPROACH, ATTACK)
        resigned(soviet, game)
        text = Page(axis.get(f"/games/{game}/review")).text
    assert (f"{UNION} victory" in text, SEATS.search(text)) == (True, None)


@pytest.mark.parametrize(
    ("values", "rules"),
    [([0, 0], [0, 1]), ([3, 87.5], [0, 20, 40, 60, 80, 100]), ([-2.5, 6], [-4, -2, 0, 2, 4, 6])],
)
def test_a_plot_is_ruled_at_round_values_that_take_in_its_figures(values, rules):
    plot = Plot("", "", "", {Side.AXIS: values})
    assert [*plot.rules] == rules
    assert (plot.y(rules[0]), plot.y(rules[-1])) == (Plot.BOTTOM, Plot.TOP)
