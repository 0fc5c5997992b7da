from tests.clients import END_PHASE, answer, move, problem, unit_in


def adjudicate(member, game, winner):
    body = {"winner": winner, "reason": "A player has gone."}
    return member.post(f"/api/games/{game}/adjudication", json=body)


def rewind(member, game, revision):
    body = {"revision": revision, "reason": "A rule was wrong."}
    return member.post(f"/api/games/{game}/rewind", json=body)


def test_an_admin_can_end_a_game_and_overrule_a_result(told, game, axis, soviet, admin):
    assert answer(adjudicate(admin, game, "axis"))["result"]["winner"] == "axis"
    assert [(name, topic, text.partition(".")[0]) for name, topic, text in told(game)[-2:]] == [
        (axis.name, "game_over", f"You won against {soviet.name}"),
        (soviet.name, "game_over", f"You lost against {axis.name}"),
    ]
    assert answer(adjudicate(admin, game, None))["result"]["winner"] is None
    assert axis.log(game)[-1]["text"] == (
        f"The admin {admin.name} ruled the game a draw: A player has gone."
    )


def test_nobody_rules_on_a_game_of_their_own(game, axis, soviet, admin):
    problem(adjudicate(axis, game, "axis"), 403)
    own = admin.open_game()["id"]
    answer(soviet.join(own))
    assert "of their own" in problem(adjudicate(admin, own, "axis"), 403)["detail"]
    problem(rewind(admin, own, 1), 403)
    problem(admin.get(f"/api/games/{own}/checkpoints"), 403)


def test_an_admin_can_rewind_to_a_hand_over(game, axis, soviet, admin):
    axis.give(game, END_PHASE, move("ge-6-army", "G3"))
    axis.end_turn(game)
    points = answer(admin.get(f"/api/games/{game}/checkpoints"))["checkpoints"]
    assert [point["side"] for point in points] == ["soviet", "axis"]
    problem(rewind(admin, game, points[1]["revision"] + 1), 422)
    view = answer(rewind(admin, game, points[1]["revision"]))
    assert (view["active"], unit_in(view, "ge-6-army")["hex"]) == ("axis", "G2")
    assert len(view["dice"]) == 1
    assert f"The admin {admin.name} set the game back" in soviet.log(game)[-1]["text"]


def test_reopening_a_finished_game_commits_to_fresh_dice(game, axis, admin):
    [spent] = answer(axis.post(f"/api/games/{game}/resign"))["dice"]
    view = answer(rewind(admin, game, 1))
    assert (view["status"], view["result"]) == ("playing", None)
    _, fresh = view["dice"]
    assert (fresh["secret"], fresh["commitment"] == spent["commitment"]) == (None, False)
    assert fresh["commitment"] in axis.log(game)[-1]["text"]
    axis.give(game, END_PHASE)


def test_a_game_whose_rules_fail_can_be_read_exported_resigned_and_ruled_on(
    break_the_rules, game, axis, admin
):
    break_the_rules()
    assert axis.view(game)["status"] == "playing"
    assert len(axis.log(game)) == axis.view(game)["last_seq"]
    assert axis.export(game)["result"] is None
    assert answer(axis.post(f"/api/games/{game}/resign"))["result"]["winner"] == "soviet"
    assert answer(adjudicate(admin, game, None))["result"]["winner"] is None
