"""The computer player's goals: the two halves of the city, and the railway that feeds it."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from rules.computer.doctrine import Aim, Posture, patience
from rules.computer.habits import Habits, Weights
from rules.computer.stakes import unless_stated
from rules.core.hexes import Edge, Hex
from rules.core.orders import EndPhase, Order
from rules.core.steps import Phase
from rules.core.supply import Supply
from rules.core.units import Side, Unit
from rules.dispersal.arrivals import ArrivalsAndRail
from rules.dispersal.doctrine import DispersalDoctrine, worth
from rules.dispersal.isolation import pockets
from rules.dispersal.orders import Disband
from rules.dispersal.stalingrad.opening import OpeningEntrenchment
from rules.dispersal.stalingrad.position import StalingradPosition, is_soviet_army
from rules.dispersal.stalingrad.promotion import Promote, Promoting
from rules.dispersal.stalingrad.weights import JULY, WINTER
from rules.eastern_front import Weather
from rules.mechanics import supply
from rules.mechanics.movement import why_not_move
from rules.mechanics.rail import journeys
from rules.mechanics.routes import reach
from rules.mechanics.victory import why_won

_CITY = 36
_ENDGAME = 7
"""The last turns, in which the city grows ever more precious beside the army."""
_LAST_FOOTHOLD = 2
"""How much more a city hex is worth when its loss would end the game at once."""
_RAILWAY = 10
_BEHIND_THE_CITY = range(2, 6)
_PICKET = 6
"""The hexes from the head of the railway within which no Soviet army should return."""
_RELIEF = 2
"""An isolated army waits for friends who are within so many hexes."""
_SUMMER = {
    Side.AXIS: Posture(drive=0.7, ambition=2, caution=0.3, thrift=1.3, ground=0.05),
    Side.SOVIET: Posture(drive=0.5, screen=0.6, ambition=1.5, caution=0.4, thrift=0.8, ground=0.06),
}
_SUMMER_HABITS = {
    Side.AXIS: Habits(
        drive=0.5,
        ambition=0.7,
        screen=-1.5,
        wariness=1.5,
        breach=1,
        appetite=2,
        reserve=1.5,
        opportunism=0.7,
        watch=1,
        garrison=1,
        polish=1,
    ),
    Side.SOVIET: Habits(
        ambition=-0.7, thrift=0.5, ground=1, spoiling=1, garrison=1, menace=2, polish=1
    ),
}
_WINTER_HABITS = {
    Side.AXIS: Habits(
        drive=0.7,
        caution=1,
        thrift=1,
        hunger=-0.7,
        wariness=1,
        appetite=1,
        stakes=-1,
        vigilance=2,
        garrison=1,
        polish=1,
    ),
    Side.SOVIET: Habits(
        drive=1,
        thrift=0.5,
        appetite=-1.5,
        stakes=0.5,
        vigilance=2,
        garrison=1,
        muster=1,
        menace=2,
        polish=1,
    ),
}
_WINTER = {
    Side.AXIS: Posture(
        drive=0.6, ambition=0.6, caution=0.25, thrift=1.1, ground=0.05, lifeline_cost=5
    ),
    Side.SOVIET: Posture(drive=0.7, ambition=2, caution=0.3, thrift=0.8, ground=0.05),
}


class StalingradDoctrine(DispersalDoctrine[StalingradPosition]):
    @property
    def is_winter(self) -> bool:
        return self.position.state.weather == Weather.SNOW

    @unless_stated
    def aims(self) -> Iterator[Aim]:
        """In winter a fed garrison draws few: the battle is won on the railway behind it."""
        position, is_soviet = self.position, self.side is Side.SOVIET
        city, own = position.scenario.city_hexes, position.occupied(self.side)
        turns_left = position.turns_left
        value = _CITY * (1 + max(_ENDGAME - turns_left, 0) / 3)
        for hex in sorted(city):
            can_wait = is_soviet and turns_left > _ENDGAME / 2 and self._holds_out(hex)
            stake = _LAST_FOOTHOLD if self._is_last_foothold(hex) else 1
            yield Aim(hex, value * stake, manned=True, lure=0.3 if can_wait else 1)
        line = self._lifeline
        if self.is_winter:
            crossings = (hex for hex in line if hex in position.board.towns)
            near = [hex for hex in crossings if min(map(hex.distance, city)) in _BEHIND_THE_CITY]
            yield from (Aim(hex, _RAILWAY, lure=2) for hex in near)
        besiegers = position.board.beside(city) & own
        if not is_soviet and not besiegers <= position.supplied_area(self.side):
            cuts = (hex for hex in line if position.state.control.get(hex) is Side.SOVIET)
            yield from (Aim(hex, _RAILWAY, lure=2) for hex in cuts if hex not in city)

    def posture(self) -> Posture:
        """Soviet armies come back, and German units never do."""
        posture = (_WINTER if self.is_winter else _SUMMER)[self.side]
        if self.position.scenario.city_hexes <= self.position.occupied(self.side):
            posture = posture._replace(lifeline_cost=_CITY)
        line = self._lifeline if self.side is Side.AXIS and posture.lifeline_cost else ()
        return posture._replace(thrift=posture.thrift * patience(self.position), lifeline=line)

    def habits(self) -> Habits:
        return (_WINTER_HABITS if self.is_winter else _SUMMER_HABITS)[self.side]

    def pickets(self) -> Iterator[Hex]:
        """Rule 9.4: no Soviet army returns on the south edge to the west of an Axis unit."""
        if self.side is Side.AXIS and not self.is_winter:
            edge = self.position.board.edges[Edge.SOUTH]
            for head in self._lifeline[:1]:
                yield from sorted(x for x in edge if x.distance(head) <= _PICKET)[-1:]

    def weights(self) -> Weights:
        return JULY if self.position.scenario.victory.soviet_from_turn is None else WINTER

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

    def defense(self, unit: Unit, hex: Hex) -> float:
        """Each column that a scenario's ruins shift is worth about a quarter more."""
        city, turn = self.position.scenario.city, self.position.state.turn
        shift = city.ruins_shift(turn + 1) if hex in self.position.scenario.city_hexes else 0
        return super().defense(unit, hex) * (1 + shift / 4)

    @cached_property
    def _lifeline(self) -> tuple[Hex, ...]:
        """The railway from the Axis's edge to the city."""
        board, city = self.position.board, self.position.scenario.city_hexes
        lines = journeys(
            board.rail_links, self.position.scenario.homes[Side.AXIS] & board.rail_exits, set()
        )
        return min((lines[hex] for hex in sorted(city) if hex in lines), key=len, default=())

    def _holds_out(self, hex: Hex) -> bool:
        """Whether the enemy has a winter garrison in the hex, and can supply it."""
        garrison = (x for x in self.position.stack(hex) if x.side is not self.side)
        return self.is_winter and any(self.position.supply(x) is Supply.SUPPLIED for x in garrison)

    def _is_last_foothold(self, hex: Hex) -> bool:
        """Rule 10.2: the Axis has no turn in which to answer the loss of its last city hex."""
        position = self.position
        first = position.scenario.victory.soviet_from_turn
        held = position.scenario.city_hexes & position.occupied(Side.AXIS)
        return first is not None and position.state.turn >= first and held <= {hex}

    def decide(self) -> Order | None:
        position, step = self.position, self.step
        if isinstance(step, OpeningEntrenchment):
            return next(iter(step.offers(position))).order
        if self.side is Side.SOVIET and isinstance(step, Phase) and why_won(position, self.side):
            return EndPhase()
        if isinstance(step, ArrivalsAndRail) and (order := next(self._promotions(step), None)):
            return order
        if isinstance(step, ArrivalsAndRail) and (army := next(self._doomed_armies(), None)):
            return Disband(units=(army.id,))
        return super().decide()

    def reason(self, order: Order) -> str | None:
        position = self.position
        if isinstance(self.step, OpeningEntrenchment) and not isinstance(order, EndPhase):
            return "Entrenching before play costs nothing, and strengthens every unit's defence."
        if (
            isinstance(order, EndPhase)
            and self.side is Side.SOVIET
            and why_won(position, self.side)
        ):
            return "The side will win as the position stands, so any order could only spoil it."
        if isinstance(order, Promote):
            corps, guards = position.units([order.replaces, *order.units])
            return (
                f"{corps.name} is the weakest corps that can become "
                f"{guards.name}, so it gains the most."
            )
        if isinstance(order, Disband):
            return (
                f"{position.unit(order.units[0]).name} is isolated with no "
                "way out and no help near, "
                "and it returns later only if it is disbanded before it starves."
            )
        return super().reason(order)

    def _promotions(self, phase: ArrivalsAndRail[StalingradPosition]) -> Iterator[Order]:
        """The weakest tank corps first."""
        position = self.position
        for guards in position.units(position.scenario.arrivals.promoted):
            for corps in sorted(position.on_map(self.side), key=worth):
                if not Promoting(position, phase).why_not(guards, corps):
                    yield Promote(units=(guards.id,), replaces=corps.id)

    def _doomed_armies(self) -> Iterator[Unit]:
        """Rule 9.4: an army that is disbanded returns, and one that is left to starve does not."""
        position = self.position
        for unit, *companions in pockets(position, self.side):
            if companions or not is_soviet_army(unit):
                continue
            ways = () if why_not_move(position, unit) else reach(position, unit)
            can_escape = any(
                supply.status(position, self.side, hex) is not Supply.ISOLATED for hex in ways
            )
            friends = position.occupied(self.side) - {unit.hex}
            if not can_escape and all(unit.hex.distance(hex) > _RELIEF for hex in friends):
                yield unit
