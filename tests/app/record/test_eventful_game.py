"""One game to which everything happens, and whose record must hold together at each stage."""

from app.features.transfer.export_format import Export
from app.features.transfer.verification import verify_dice
from tests.clients import END_PHASE, PASSWORD, UNDO, answer, caught_up, move

RAID = {"type": "bomb", "units": ["ge-4-air"], "hex": "H4"}


def test_deltas_exports_and_dice_hold_through_every_act(axis, soviet, outsider, admin, stranger):
    game = axis.open_game(days_per_turn=3)["id"]
    path, seen = f"/api/games/{game}", stranger.view(game)

    def check_the_record():
        nonlocal seen
        seen = caught_up(seen, stranger.view(game, since=seen["revision"]))
        assert seen == stranger.view(game)
        export = stranger.export(game)
        findings = verify_dice(Export.model_validate(export))
        assert findings.mismatches == []
        copy = answer(admin.post("/api/games/import", json=export), 201)
        assert (copy["units"], copy["result"]) == (seen["units"], seen["result"])
        return findings.checked, findings.sealed

    answer(soviet.join(game))
    axis.give(game, RAID, END_PHASE, move("ge-6-army", "G3"))
    answer(soviet.post("/api/holiday", json={"days": 2}))
    answer(axis.put("/api/account/name", json={"name": f"{axis.name} II"}))
    answer(axis.post(f"{path}/proposals/take_back"))
    answer(axis.put(f"{path}/successor", json={"name": outsider.name}))
    answer(outsider.join(game))
    outsider.give(game, UNDO)
    answer(soviet.post(f"{path}/proposals/take_back/accept"))
    outsider.give(game, RAID)
    assert check_the_record() == (0, 2)

    answer(soviet.post(f"{path}/resign"))
    assert check_the_record() == (2, 0)
    assert (axis.get(f"/api/profiles/{axis.id}").json()["wins"], outsider.profile()["wins"]) == (
        1,
        0,
    )

    [point] = answer(admin.get(f"{path}/checkpoints"))["checkpoints"]
    answer(admin.post(f"{path}/rewind", json={"revision": point["revision"], "reason": "A slip."}))
    outsider.give(game, RAID)
    assert check_the_record() == (0, 3)
    assert seen["clock"]["deadline"]
    assert soviet.profile()["losses"] == 0

    assert outsider.post("/api/account/deletion", json={"password": PASSWORD}).status_code == 204
    assert check_the_record() == (3, 0)
    assert soviet.profile()["wins"] == 1
    assert [seat["departed"] for seat in seen["seats"].values()] == [True, False]
