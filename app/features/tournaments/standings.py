"""The order of a tournament's entrants. docs/club.md gives the tie-breaks."""

from collections.abc import Collection, Iterator, Sequence

from app.features.ladder.schemas import Player
from app.features.tournaments.schemas import Standing, TournamentGame


def standings(
    entrants: Sequence[Player], games: Sequence[TournamentGame], absent: Collection[int] = ()
) -> list[Standing]:
    """The best first. Those whom no tie-break parts share a rank."""
    scores = {player.id: list(_scores(player.id, games)) for player in entrants}
    points = {x: sum(score for _, score in scored) for x, scored in scores.items()}
    merits = {
        x: (
            points[x],
            sum(score for opponent, score in scored if points[opponent] == points[x]),
            sum(score * points[opponent] for opponent, score in scored),
        )
        for x, scored in scores.items()
    }
    table = []
    for player in entrants:
        merit, own = merits[player.id], [score for _, score in scores[player.id]]
        table.append(
            Standing(
                **dict(player),
                rank=1 + sum(other > merit for other in merits.values()),
                points=merit[0],
                head_to_head=merit[1],
                sonneborn_berger=merit[2],
                wins=own.count(1),
                draws=own.count(0.5),
                losses=own.count(0),
                absent=player.id in absent,
            )
        )
    return sorted(table, key=lambda standing: standing.rank)


def _scores(entrant: int, games: Sequence[TournamentGame]) -> Iterator[tuple[int, float]]:
    """Each finished game's opponent, and what the entrant scored."""
    for game in games:
        if game.score is not None and entrant == game.axis:
            yield game.soviet, game.score
        elif game.score is not None and entrant == game.soviet:
            yield game.axis, 1 - game.score
