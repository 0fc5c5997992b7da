"""Bytes: on the wire, on disk and in memory."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from rules.core.units import Side
from tests.bench.clubs import LARGE, SMALL, TITLES
from tests.bench.load import Timings
from tests.bench.rig import against
from tests.clients import UNDO
from tests.shipped import DOCUMENTS

FINISHED_GAMES = {SMALL: 4, LARGE: 1}
LIVE_GAMES = 200
LONG_GAME = 50_000


def deltas(rig):
    club = rig.club()
    for scenario_id, title in TITLES.items():
        [plan], sizes = club.plan(scenario_id, [0], 200), []
        for revision, step in enumerate(plan.steps, 1):
            Timings().run(club.port, [[step.post]])
            if step.order["type"] == "move":
                polled = club.players[Side.AXIS].get(f"/api/games/{plan.game_id}?since={revision}")
                sizes.append(len(polled.content))
        middle, most = statistics.median(sizes), max(sizes)
        yield f"A move's poll delta, {title}", f"{middle:,.0f} bytes; at most {most:,}"


def database_size(rig):
    clubs = rig.clubs()
    for scenario_id, games in FINISHED_GAMES.items():
        (size, length), (size_then, length_then) = (_grown(x, scenario_id, games) for x in clubs)
        figure = against(size / games / 1000, size_then / games / 1000, "KB", 0)
        lengths = f"with {length / games:,.0f} and {length_then / games:,.0f} revisions"
        yield f"A finished game on disk, {TITLES[scenario_id]}", f"{figure}, {lengths}"
        yield "For each revision", against(size / length, size_then / length_then, "bytes", 0)


def _grown(club, scenario_id, games):
    """The bytes and revisions that whole games add, once the scenario's copy has been stored."""
    club.start(scenario_id)
    size, length = club.storage.compact_bytes(), club.storage.revisions()
    for plan in club.plan(scenario_id, range(games)):
        Timings().run(club.port, [plan.posts])
        assert club.players[Side.AXIS].view(plan.game_id)["status"] == "finished"
    return club.storage.compact_bytes() - size, club.storage.revisions() - length


def memory(rig):
    club = rig.club()
    for first, scenario_id in enumerate(DOCUMENTS):
        for game_id, steps in club.plan(scenario_id, range(first, LIVE_GAMES, len(DOCUMENTS)), 20):
            Timings().run(club.port, [[x for step in steps for x in (step.legal, step.post) if x]])
            club.players[Side.AXIS].get(f"/games/{game_id}").raise_for_status()
    yield f"A worker with {LIVE_GAMES} live games", f"{club.server.megabytes():.0f} MB"


def long_export(rig):
    seconds, growth, sizes = zip(*map(_exported, rig.clubs()), strict=True)
    files = f"for {sizes[0]:.1f} and {sizes[1]:.1f} MB of JSON"
    yield f"Exporting {LONG_GAME:,} revisions", f"{against(*seconds, 's', 2)}, {files}"
    yield "Growth of the server's peak memory", f"{growth[0]:.0f} against {growth[1]:.0f} MB"


def _exported(club):
    """The game is one move and its undo, over and over."""
    [plan] = club.plan(SMALL, [0], 50)
    moved = next(n for n, step in enumerate(plan.steps, 1) if step.order["type"] == "move")
    Timings().run(club.port, [plan.posts[:moved]])
    player = club.players[Side(club.players[Side.AXIS].view(plan.game_id)["active"])]
    player.give(plan.game_id, UNDO)
    last = club.storage.lengthen(plan.game_id, player.view(plan.game_id)["revision"], LONG_GAME)
    # The copied rows have no snapshots, and this gives the present one, as play would have.
    player.order(plan.game_id, plan.steps[moved - 1].order, last).raise_for_status()

    # Memory is sampled, because Linux's own peak would be that of hashing a password.
    resident = [club.server.megabytes()]
    with ThreadPoolExecutor() as threads:
        exporting = threads.submit(player.get, f"/api/games/{plan.game_id}/export")
        while not exporting.done():
            time.sleep(0.005)
            resident.append(club.server.megabytes())
    file = exporting.result().raise_for_status()
    assert len(file.json()["history"]) >= LONG_GAME
    return file.elapsed.total_seconds(), max(resident) - resident[0], len(file.content) / 1e6
