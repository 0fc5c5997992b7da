"""The two armies' supply lines: where each can be cut, and the aims that follow from that."""

from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import replace
from typing import Any

from rules.computer.doctrine import Aim, Doctrine
from rules.computer.expert.hunger import hardship, supposing
from rules.core.hexes import Hex
from rules.core.position import once_per_turn
from rules.core.supply import Supply
from rules.core.units import Side, Status
from rules.mechanics import supply
from rules.mechanics.policies import Ruled

_STARVING = 0.15
"""The share of an army that must be in want before its line is fought for."""
_RELIEF = 0.4
"""What opening the line is worth, as a share of those in want."""
_MOST_BLOCKS = 4
"""A line with more is given up."""
_PROWL = 6
"""The hexes from a bottleneck within which an enemy behind the front is hunted."""
_BEHIND = 4
"""The hexes from the heart of an army at which its rear begins."""
_HUNT = 0.15
"""What it is worth to be rid of him, as a share of the army."""


class Rear:
    """One side's. Its line is the one that would feed its heart if there were no enemy."""

    def __init__(self, doctrine: Doctrine[Any], side: Side) -> None:
        self._position: Ruled = doctrine.position
        self._side = side
        self._army = army = defaultdict[Hex, float](float)
        for unit in self._position.on_map(side):
            army[unit.hex] += doctrine.strength(unit)
        self._worth = sum(army.values())

    @property
    def _heart(self) -> Hex:
        """The stack nearest to the army's centre of gravity."""
        army = self._army
        q = sum([hex.q * x for hex, x in army.items()]) / self._worth
        r = sum([hex.r * x for hex, x in army.items()]) / self._worth
        return min(army, key=lambda x: (abs(x.q - q) + abs(x.r - r) + abs(x.q + x.r - q - r), x))

    def bottlenecks(self) -> list[Hex]:
        """The hexes well behind the army whose loss would alone cut its line."""
        if not self._worth:
            return []
        heart = self._heart
        necks = _bottlenecks(self._position, self._side, heart)
        return [hex for hex in necks if hex.distance(heart) >= _BEHIND]

    def relief(self) -> Iterator[Aim]:
        """The blocks on the line of the strongest stack in want, if many are."""
        position, side, army = self._position, self._side, self._army
        if (want := hardship(position, side, army)) <= _STARVING * self._worth:
            return
        starving = (x for x in army if supply.status(position, side, x) is not Supply.SUPPLIED)
        line = _open_line(position, side, max(starving, key=lambda hex: (army[hex], hex)))
        if len(blocks := self._blocks(set(line))) <= _MOST_BLOCKS:
            yield from (Aim(hex, _RELIEF * want / len(blocks), lure=2) for hex in sorted(blocks))

    def hunts(self) -> Iterator[Aim]:
        """The enemy's stacks that stand nearer to a bottleneck than to the army, and can stay."""
        position, enemy = self._position, self._side.enemy
        if not (necks := self.bottlenecks()):
            return
        heart = self._heart
        gaps = {hex: min(map(hex.distance, necks)) for hex in sorted(position.occupied(enemy))}
        prowlers = [
            hex
            for hex, gap in gaps.items()
            if gap <= _PROWL
            and gap + _BEHIND / 2 <= hex.distance(heart)
            and supply.status(position, enemy, hex) is not Supply.ISOLATED
        ]
        yield from (Aim(hex, _HUNT * self._worth / len(prowlers), lure=2) for hex in prowlers)

    def outposts(self) -> list[Hex]:
        """The enemy's stacks on the map's edge near the head of the line, where others may join."""
        position, board = self._position, self._position.board
        line = _open_line(position, self._side, self._heart) if self._worth else ()
        heads = board.rail_exits.intersection(line)
        edge = position.occupied(self._side.enemy) & set().union(*board.edges.values())
        return sorted(hex for hex in edge if any(hex.distance(x) <= _PROWL for x in heads))

    def weak_spot(self) -> Hex | None:
        """The bottleneck that would take the army longest to come back to."""
        return max(self.bottlenecks(), key=lambda x: (x.distance(self._heart), x), default=None)

    def _blocks(self, line: Set[Hex]) -> set[Hex]:
        position, enemy = self._position, self._side.enemy
        policy, masks = position.rules.supply, position.board.masks
        interdicts = policy.interdicted_by or position.rules.zones.projected_by
        closed = masks.grown(masks.mask(line) & supply.blocked(position, self._side))
        stacks = {
            x.hex
            for x in position.on_map(enemy)
            if x.hex in line or (masks.bit[x.hex] & closed and interdicts(x))
        }
        return stacks.union(position.controlled(enemy) & policy.must_hold & line)


@once_per_turn
def _at_peace(position: Ruled, side: Side) -> Ruled:
    """This turn's map, empty and all the side's own."""
    state = position.state
    empty = replace(
        state,
        units={x: unit.off_map(Status.RETIRED) for x, unit in state.units.items()},
        control=dict.fromkeys(position.board.hexes, side),
        ledger=type(state.ledger)(),
    )
    return position.afresh(empty)


@once_per_turn
def _open_line(position: Ruled, side: Side, hex: Hex) -> tuple[Hex, ...]:
    return supply.line(_at_peace(position, side), side, hex)


@once_per_turn
def _bottlenecks(position: Ruled, side: Side, heart: Hex) -> tuple[Hex, ...]:
    peace = _at_peace(position, side)
    raider = next((x for x in peace.forces(side.enemy) if not x.flies), None)
    if not raider or not supply.is_supplied_from_home(peace, side, heart):
        return ()

    def cuts(hex: Hex) -> bool:
        raided = supposing(peace, [raider.standing_in(hex)], side.enemy, [hex])
        return not supply.is_supplied_from_home(raided, side, heart)

    depots = peace.rules.supply.must_hold
    return tuple([x for x in _open_line(position, side, heart) if x in depots and cuts(x)])
