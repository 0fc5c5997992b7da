"""Encirclements that need several units, none of which would gain by moving alone."""

from collections import defaultdict
from collections.abc import Iterator

from rules.computer.layout import Layout, Moves
from rules.core.hexes import Hex
from rules.core.units import Unit

_JAWS = 3
"""The most units that are sent to close one ring."""
_QUARRIES = 6
"""The most enemy stacks around which a ring is looked for."""
_TRIALS = 3
"""The units that are tried for each place in a ring."""


class Pincers:
    """Improves a finished layout. `paths` are those of the units that have no other task.

    A quarry is the mask of one enemy hex, and a ring that of the hexes to be manned round it.
    """

    def __init__(self, layout: Layout, paths: Moves) -> None:
        self._layout, self._atlas, self._situation = layout, layout.atlas, layout.situation
        units = [
            x
            for x in layout.situation.units
            if x.id in paths and self._situation.umpire.has_zone(x)
        ]
        self._spare = {unit.id for unit in units}
        self._able: dict[Hex, list[Unit]] = defaultdict(list)
        for unit in units:
            for hex in {unit.hex, *paths[unit.id]}:
                self._able[hex].append(unit)
        self._within_reach = self._atlas.mask(self._able)

    def close(self) -> None:
        """Add to the units that stand round each quarry, or else arrange them anew."""
        for quarry in self._quarries():
            if not self._encircle(quarry, 0) and (posts := self._spare_posts(quarry)):
                self._encircle(quarry, posts)

    def _quarries(self) -> Iterator[int]:
        """The best stacks that would be cut off if the side could be everywhere at once."""
        layout, atlas, forces = self._layout, self._atlas, self._situation.enemy_forces
        likely = layout.trapped(self._within_reach)
        for _ in range(_QUARRIES):
            if likely := likely & ~layout.trapped():
                quarry = atlas.bit[max(atlas.hexes(likely), key=lambda hex: forces[hex].worth)]
                yield quarry
                likely &= ~atlas.grown(quarry)

    def _spare_posts(self, quarry: int) -> int:
        layout, atlas = self._layout, self._atlas
        near = atlas.hexes(atlas.within(quarry, 2, 0) & layout.occupied)
        return atlas.mask(x for x in near if all(y.id in self._spare for y in layout.stacks[x]))

    def _encircle(self, quarry: int, left: int) -> bool:
        """Man a ring that does without the hexes `left`, if it repays what its units leave."""
        if not (ring := self._ring(quarry, left)):
            return False
        layout = self._layout
        saved, spare, before = dict(layout.where), set(self._spare), layout.total()
        places = sorted(self._atlas.hexes(ring), key=lambda hex: len(self._able[hex]))
        if all(map(self._man, places)) and quarry & layout.trapped() and layout.total() > before:
            return True
        layout.restore(saved)
        self._spare = spare
        return False

    def _ring(self, quarry: int, left: int) -> int:
        """Block the shortest way out, each time in the place that hems the quarry in most."""
        atlas, layout, ring = self._atlas, self._layout, 0
        while way := atlas.way(quarry, self._situation.enemy_home, layout.barriers(ring, left)):
            places = atlas.grown(way) & self._within_reach & ~ring
            if not places or ring.bit_count() > _JAWS:
                return 0
            steps = way.bit_count() + 2
            room = {
                bit: atlas.within(quarry, steps, layout.barriers(ring | bit, left)).bit_count()
                for bit in map(atlas.bit.__getitem__, atlas.hexes(places))
            }
            ring |= min(room, key=room.__getitem__)
        # Later places may have made an earlier one needless.
        for hex in atlas.hexes(ring):
            if quarry & layout.trapped(leaner := ring & ~atlas.bit[hex], left):
                ring = leaner
        return ring if ring.bit_count() <= _JAWS else 0

    def _man(self, hex: Hex) -> bool:
        """Send the unit that is missed least, if there is one."""
        layout = self._layout

        def detour(unit: Unit) -> float:
            return layout.errand(unit)(layout.where[unit.id]) - layout.errand(unit)(hex)

        able = [x for x in self._able[hex] if x.id in self._spare and layout.has_room(x, hex)]
        tried = sorted(able, key=detour)[:_TRIALS]
        if unit := max(tried, key=lambda x: layout.total_with(x, hex), default=None):
            layout.put(unit, hex)
            self._spare.remove(unit.id)
        return unit is not None
