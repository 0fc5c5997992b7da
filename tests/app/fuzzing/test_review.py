"""An import takes the file's word for its past, and the review reads that past."""

import pytest
from hypothesis import given

from tests.app.features.review.test_review import APPROACH, ATTACK
from tests.app.fuzzing.damage import damaged
from tests.clients import PASSWORD, UNDO, Client, answer, move

pytestmark = pytest.mark.long


def test_no_imported_past_fails_the_review(own_club, seeded, load_dice):
    with Client(own_club[0]) as member:
        game = member.sign_up().open_game(opponent=member.name)["id"]
        member.submit("/signin", name=member.name, password=PASSWORD)
        load_dice(6)
        member.give(game, APPROACH[0], move("ge-6-army", "G3"), UNDO, *APPROACH[1:], ATTACK)
        answer(member.post(f"/api/games/{game}/resign"))
        export = member.export(game)

        @seeded(60)
        @given(damaged(export["history"]))
        def take_in(history):
            reply = member.post("/api/games/import", json=export | {"history": history})
            if reply.is_success:
                path = f"/games/{reply.json()['id']}/review"
                assert member.get(path).status_code == 200
                assert member.get(f"/api{path}/turns/1/map.svg").status_code in (200, 404)

        take_in()
