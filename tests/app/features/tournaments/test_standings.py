from app.features.ladder.schemas import Player
from app.features.tournaments.schemas import TournamentGame
from app.features.tournaments.standings import standings


def table(*results):
    """A result is (Axis player, Soviet player, the Axis score)."""
    games = [TournamentGame(id="", axis=ord(a), soviet=ord(s), score=x) for a, s, x in results]
    names = sorted({name for result in results for name in result[:2]}, reverse=True)
    return standings([Player(id=ord(name), name=name) for name in names], games)


def test_a_win_is_a_point_and_a_draw_half_and_a_game_in_play_nothing():
    rows = table(("A", "B", 1), ("B", "A", 0.5), ("A", "C", None), ("C", "A", 0))
    assert [(x.name, x.points, x.wins, x.draws, x.losses) for x in rows] == [
        ("A", 2.5, 2, 1, 0),
        ("B", 0.5, 0, 1, 1),
        ("C", 0, 0, 0, 1),
    ]


def test_head_to_head_comes_before_sonneborn_berger():
    # A and B have a point each. B's came from the leader, but A's came from B.
    rows = table(("A", "B", 1), ("B", "C", 1), ("C", "D", 1), ("D", "C", 0))
    assert [(x.name, x.rank, x.head_to_head, x.sonneborn_berger) for x in rows[1:3]] == [
        ("A", 2, 1, 1),
        ("B", 3, 0, 2),
    ]


def test_sonneborn_berger_prefers_a_win_over_a_stronger_opponent():
    rows = table(("A", "C", 1), ("B", "D", 1), ("C", "E", 0.5))
    assert [(x.name, x.rank, x.sonneborn_berger) for x in rows[:2]] == [("A", 1, 0.5), ("B", 2, 0)]


def test_those_whom_nothing_parts_share_a_rank():
    rows = table(("A", "B", 1), ("B", "A", 1), ("A", "C", 1), ("B", "C", 1))
    assert [x.rank for x in rows] == [1, 1, 3]
