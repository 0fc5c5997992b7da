"""The computer player's goals: the two halves of the city, and the railway that feeds it."""

from collections.abc import Iterator, Mapping, Set

from rules.core.doctrine import Aim, Temper
from rules.core.hexes import Hex
from rules.core.orders import Order
from rules.core.supply import Supply
from rules.core.units import Side, Unit
from rules.dispersal.arrivals import Arrivals
from rules.dispersal.combat.roll import Stand
from rules.dispersal.doctrine import DispersalDoctrine
from rules.dispersal.orders import NoRetreat
from rules.dispersal.stalingrad.position import StalingradPosition
from rules.dispersal.stalingrad.reinforcements import Promote, is_promoted, why_not_promote
from rules.dispersal.stalingrad.sequence import OpeningEntrenchment

_CITY = 30
_CROSSING = 10


class StalingradDoctrine(DispersalDoctrine[StalingradPosition]):
    @property
    def is_winter(self) -> bool:
        return self.position.state.turn >= self.position.scenario.city.ruins_from_turn

    def aims(self) -> Iterator[Aim]:
        for hex in sorted(self.position.scenario.city_hexes):
            yield Aim(hex, _CITY, manned=True)
        if self.is_winter:
            towns = self.position.board.towns
            yield from (Aim(hex, _CROSSING) for hex, name in towns.items() if name == "Kalach")

    def temper(self) -> Temper:
        is_attacking = self.is_winter == (self.side is Side.SOVIET)
        if is_attacking:
            return Temper(drive=0.6, ambition=2, caution=0.3, thrift=1, ground=0.05)
        return Temper(drive=0.3, caution=0.4, ground=0.08)

    def landmarks(self) -> Mapping[str, bool]:
        position = self.position
        city, axis = position.scenario.city_hexes, position.occupied(Side.AXIS)
        near = [x for x in position.on_map(Side.AXIS) if x.hex in position.board.beside(city)]
        cut_off = near and all(position.supply(x) is not Supply.SUPPLIED for x in near)
        return {
            "The Axis reaches Stalingrad": bool(near),
            **{f"The Axis holds {position.board.place_name(x)}": x in axis for x in sorted(city)},
            "The Axis at Stalingrad is cut off in winter": bool(self.is_winter and cut_off),
        }

    def depots(self) -> Set[Hex]:
        return self.position.controlled(self.side.enemy).intersection(
            self.position.board.rail_links
        )

    def defense(self, unit: Unit, hex: Hex) -> float:
        """Each column that the ruins shift is worth about half as much again."""
        position = self.position
        ruined = self.is_winter and position.is_stronghold(hex)
        return super().defense(unit, hex) * (1 + ruined * position.scenario.city.ruins_shift / 2)

    def decide(self) -> Order | None:
        position, step = self.position, self.step
        if isinstance(step, OpeningEntrenchment):
            return next(iter(step.offers(position))).order
        if isinstance(step, Stand) and position.is_stronghold(step.battle.hex):
            return NoRetreat()
        for guards in position.forces(self.side) if isinstance(step, Arrivals) else ():
            if is_promoted(position, guards) and guards.is_due(position.state.turn):
                tanks = sorted(position.on_map(self.side), key=self.worth)
                if corps := [x for x in tanks if not why_not_promote(position, guards, x)]:
                    return Promote(units=(guards.id,), replaces=corps[0].id)
        return super().decide()
