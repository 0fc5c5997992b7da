"""The computer player's goals: the victory cities. It also sets up, and says when to stop."""

from collections.abc import Iterator, Mapping, Sequence

from rules.core.doctrine import Aim, Path, Temper, Work
from rules.core.hexes import Hex
from rules.core.orders import Order, Place
from rules.core.units import Nation, Side, Unit
from rules.dispersal.barbarossa.deployment import Deployment
from rules.dispersal.barbarossa.opening import OpeningMonth
from rules.dispersal.barbarossa.orders import Express, Invade, Muster, Stop
from rules.dispersal.barbarossa.position import BarbarossaPosition
from rules.dispersal.barbarossa.sequence import StopOrPlay
from rules.dispersal.strategic.doctrine import StrategicDoctrine

_VICTORY_POINT = 14
_RIVALS = {Nation.HUNGARIAN, Nation.ROMANIAN}


class BarbarossaDoctrine(StrategicDoctrine[BarbarossaPosition]):
    alarm_range = 3

    def aims(self) -> Iterator[Aim]:
        scenario = self.position.scenario
        for name, points in scenario.victory.cities.items():
            yield Aim(scenario.town(name), _VICTORY_POINT * points)

    def temper(self) -> Temper:
        position = self.position
        if self.side is Side.AXIS:
            if self.side in position.weather.overrun:
                return Temper(
                    drive=0.8, ambition=2, caution=0.2, thrift=1.3, ground=0.04, breach=0.04
                )
            return Temper(drive=0.3, caution=0.4, thrift=1.5, ground=0.05, hunger=0.4)
        if position.state.turn >= position.siberians_from_turn:
            return Temper(drive=0.5, ambition=1.5, caution=0.3, thrift=0.7, ground=0.08)
        return Temper(drive=0.4, ambition=0.3, horizon=2, caution=0.4, thrift=0.8, ground=0.08)

    def landmarks(self) -> Mapping[str, bool]:
        scenario, taken = self.position.scenario, self.position.towns(Side.AXIS)
        return {f"{name} falls": scenario.town(name) in taken for name in scenario.victory.cities}

    def score(self) -> int:
        return self.position.victory_points(self.side)

    def forbids_retreat(self) -> bool:
        """It costs more units everywhere, which only the greatest cities are worth."""
        position = self.position
        great = position.towns(self.side).intersection(self._keystones)
        return any(
            x.distance(y) <= self.alarm_range for x in great for y in position.occupied(Side.AXIS)
        )

    def fits(self, stack: Sequence[Unit]) -> bool:
        if len(stack) == 2 and {x.counter.nation for x in stack} == _RIVALS:
            return False
        return super().fits(stack)

    def work(self) -> Work:
        return Work.MOVE if isinstance(self.step, Deployment) else super().work()

    def paths(self, unit: Unit) -> Mapping[Hex, Path]:
        step, position = self.step, self.position
        if not isinstance(step, Deployment):
            return super().paths(unit)
        if unit.id in step.placed or step.why_fixed(position, unit):
            return {}
        near = (x for x in step.territory(position) if 0 < x.distance(unit.hex) <= self.pace(unit))
        allowed = (x for x in near if not step.why_not_there(position, [unit], x))
        return {hex: (hex,) for hex in sorted(allowed) if hex not in position.off_limits(unit)}

    def march(self, unit: Unit, path: Path) -> Order:
        if isinstance(self.step, Deployment):
            return Place(units=(unit.id,), to=self.position.board.label(path[-1]))
        return super().march(unit, path)

    def decide(self) -> Order | None:
        position, step = self.position, self.step
        if isinstance(step, OpeningMonth):
            return Invade(turn=max(step.dates(position)))
        if isinstance(step, StopOrPlay) and position.victory(self.side):
            return Stop()
        return super().decide()

    def preference(self, order: Order) -> float:
        """Siberians arrive ready to fight. An express uses up the credits of five trains."""
        return isinstance(order, Muster) - isinstance(order, Express)
