"""Moving by movement points, where zones of control stop a unit and one hex is always allowed."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from rules.core.assessment import Assessment
from rules.core.board import Board
from rules.core.hexes import Hex
from rules.core.refusal import Refusal
from rules.core.units import Unit, names
from rules.mechanics.paths import Links, Route, cheapest_routes


class MoveAssessment(Assessment):
    """`path` begins in the hex that the units leave."""

    path: tuple[str, ...]
    cost: int
    allowance: int

    @classmethod
    def of(cls, board: Board, units: Sequence[Unit], route: Route, allowance: int) -> Self:
        path = tuple(map(board.label, route.path))
        summary = f"{names(units)} to {path[-1]}: {route.cost} of {allowance} movement points"
        return cls(summary=summary, path=path, cost=route.cost, allowance=allowance)


@dataclass(frozen=True)
class Going:
    """The ground as one side finds it: what each step costs, what blocks, and what halts."""

    board: Board
    cost: Callable[[Hex, Hex], int]
    blocked: Set[Hex]
    halts: Set[Hex]

    def exits(self, hex: Hex, links: Links) -> frozenset[Hex]:
        """The steps that lead out of a hex. A game with more to forbid narrows them."""
        return links[hex] - self.blocked

    def routes(self, start: Hex, allowance: int | None) -> dict[Hex, Route]:
        """The cheapest route to every hex in reach; with no allowance, to all that have one."""
        return self.search(start, self.board.neighbours, allowance)

    def search(self, start: Hex, links: Links, allowance: int | None) -> dict[Hex, Route]:
        """Likewise, keeping to `links`."""

        def onward(hex: Hex) -> Iterator[tuple[Hex, int]]:
            if hex == start or hex not in self.halts:
                for step in self.exits(hex, links):
                    yield step, self.cost(hex, step)

        one_hex = {hex: Route(cost, (start, hex)) for hex, cost in onward(start)}
        return one_hex | cheapest_routes(start, onward, allowance)

    def along(self, path: Sequence[Hex]) -> Route:
        return Route(sum(self.cost(one, other) for one, other in pairwise(path)), tuple(path))


def is_affordable(route: Route, allowance: int) -> bool:
    return route.cost <= allowance or len(route.path) == 2


def named_path(board: Board, start: Hex, labels: Sequence[str], to: str, rule: str) -> list[Hex]:
    """The path that an order spells out. Refuses unless it is unbroken, and ends in `to`."""
    if labels[-1] != to:
        raise Refusal(rule, f"The path must end in {to}")
    path = [start, *map(board.hex, labels)]
    for here, there in pairwise(path):
        if there not in board.neighbours[here]:
            raise Refusal(rule, f"{board.label(there)} is not next to {board.label(here)}")
    return path
