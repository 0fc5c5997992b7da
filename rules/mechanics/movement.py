"""Moving by movement points, where zones of control stop a unit and one hex is always allowed."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise

from rules.core.board import Board
from rules.core.hexes import Hex
from rules.mechanics.paths import Route, cheapest_routes


@dataclass(frozen=True)
class Going:
    """The ground as one side finds it: what each step costs, what blocks, and what halts."""

    board: Board
    cost: Callable[[Hex, Hex], int]
    blocked: Set[Hex]
    halts: Set[Hex]

    def routes(self, start: Hex, allowance: int | None) -> dict[Hex, Route]:
        """The cheapest route to every hex in reach; with no allowance, to all that have one."""

        def onward(hex: Hex) -> Iterator[tuple[Hex, int]]:
            if hex == start or hex not in self.halts:
                for step in self.board.neighbours[hex] - self.blocked:
                    yield step, self.cost(hex, step)

        one_hex = {hex: Route(cost, (start, hex)) for hex, cost in onward(start)}
        return one_hex | cheapest_routes(start, onward, allowance)

    def along(self, path: Sequence[Hex]) -> Route:
        return Route(sum(self.cost(one, other) for one, other in pairwise(path)), tuple(path))


def is_affordable(route: Route, allowance: int) -> bool:
    return route.cost <= allowance or len(route.path) == 2
