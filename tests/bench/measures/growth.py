"""Whether a longer game, or a larger club, makes a request slower."""

from tests.bench.clubs import SMALL
from tests.bench.load import TURNS, Timings, in_turns, request
from tests.clients import answer


def late_orders(rig):
    club, early, late = rig.club(), Timings(), Timings()
    plans = [plan.posts for plan in club.plan(SMALL, range(10))]
    for old, young in zip(plans[:5], plans[5:], strict=True):
        quarter = len(old) // 4
        Timings().run(club.port, [old[:-quarter]])
        for last, first in zip(
            in_turns(old[-quarter:], 4), in_turns(young[:quarter], 4), strict=True
        ):
            late.run(club.port, [last])
            early.run(club.port, [first])
    yield "Late against early orders", _medians(late, early)


def stored_games(rig):
    clubs = rig.club(), rig.club()
    scripts = [_stocked(clubs[0], 10_000), _stocked(clubs[1], 1_000)]
    for title in scripts[0]:
        timings = Timings(), Timings()
        for turn in range(TURNS):
            for club, timed, script in zip(clubs, timings, scripts, strict=True):
                part = in_turns(script[title])[turn]
                timed.run(club.port, [part], 304 if title == "poll" else 200)
        yield f"10,000 against 1,000 games: {title}", _medians(*timings)


def _stocked(club, count):
    """Fill a club with others' games, open, in play and over, and give the requests to time."""
    host, guest = club.new_member(), club.new_member()
    models = [host.open_game(SMALL)["id"] for _ in range(10)]
    for game_id in models[1:]:
        answer(guest.join(game_id))
    for game_id in models[4:]:
        answer(guest.post(f"/api/games/{game_id}/resign"))
    club.storage.fill(models, count)
    return {
        "order": [post for plan in club.plan(SMALL, range(5), 60) for post in plan.posts],
        "poll": [club.unchanged_poll(club.start(SMALL))] * 2000,
        "my games": [request("GET", "/api/games", club.headers())] * 200,
        "lobby": [request("GET", "/games/open")] * 200,
    }


def _medians(timed, yardstick):
    figures = f"{timed.median * 1000:.2f} against {yardstick.median * 1000:.2f} ms"
    return f"{timed.median / yardstick.median:.2f} times: {figures}"
