"""Rules 9.2, 9.4, 9.6 and 9.10: where replacement points come from, and what they pay for."""

from collections import Counter
from collections.abc import Iterator

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.units import Side, Unit
from rules.dispersal.barbarossa.position import BarbarossaPlay, BarbarossaPosition
from rules.dispersal.barbarossa.railnet import is_connected
from rules.dispersal.barbarossa.scenario import Arm, Points
from rules.dispersal.marks import is_armor
from rules.dispersal.strategic.gamble import Siberians, siberians_from_turn
from rules.dispersal.strategic.pools import Economy, Price, credit
from rules.dispersal.strategic.position import towns
from rules.dispersal.strategic.rulebook import StrategicRule
from rules.eastern_front import Kind, Nation

AXIS, SOVIET, SIBERIAN = Side.AXIS.label, Side.SOVIET.label, "Siberian"
"""Those who hold pools, besides the self-reliant cities."""


def pool(holder: str, arm: Arm) -> str:
    return f"{holder} {arm}"


def arm_of(unit: Unit) -> Arm:
    if is_armor(unit):
        return Arm.ARMOR
    return Arm.CAVALRY if unit.counter.kind is Kind.CAVALRY else Arm.INFANTRY


def standard(arm: Arm) -> Arm:
    """Only the Siberians have cavalry points. Other cavalry is paid for as infantry."""
    return Arm.ARMOR if arm is Arm.ARMOR else Arm.INFANTRY


def income(position: BarbarossaPosition, side: Side) -> Counter[str]:
    gains: Counter[str] = Counter()
    if position.state.turn >= position.scenario.replacements_from_turn:
        sources = _soviet_sources(position) if side is Side.SOVIET else _axis_sources(position)
        for holder, points in sources:
            gains.update({pool(holder, arm): points[arm] for arm in points})
    if side is Side.SOVIET:
        gains.update(siberian_wave(position))
    return gains


def _axis_sources(position: BarbarossaPosition) -> Iterator[tuple[str, Points]]:
    yield AXIS, position.scenario.axis.points


def _soviet_sources(position: BarbarossaPosition) -> Iterator[tuple[str, Points]]:
    figures, held = position.scenario.soviet, towns(position, Side.SOVIET)
    for source in figures.siberia:
        if position.state.turn >= source.from_turn:
            yield SOVIET, source.points
    for name, points in figures.cities.items():
        if position.scenario.town(name) in held:
            yield (name if name in figures.self_reliant else SOVIET), points


def siberian_turns(position: BarbarossaPosition) -> range:
    first = siberians_from_turn(position)
    return range(first, first + len(position.scenario.soviet.siberian_reserve))


def siberian_wave(position: BarbarossaPosition) -> dict[str, int]:
    """The Siberian Reserve's points of this turn."""
    waves = dict(
        zip(siberian_turns(position), position.scenario.soviet.siberian_reserve, strict=True)
    )
    return {pool(SIBERIAN, arm): n for arm, n in waves.get(position.state.turn, {}).items()}


def has_drawn_on_siberians(position: BarbarossaPosition) -> bool:
    """Whether any point of the Siberian Reserve has been spent, or made an ordinary one."""
    wave = siberian_wave(position)
    is_past_the_first = position.state.turn > siberians_from_turn(position)
    return is_past_the_first or position.ledger.total(*wave) < sum(wave.values())


def siberian_price(unit: Unit) -> Price:
    return Price(unit.counter.attack, (pool(SIBERIAN, arm_of(unit)),))


def price(position: BarbarossaPosition, unit: Unit, hex: Hex | None) -> Price | None:
    if unit.flies:
        return None
    factor, arm = unit.counter.attack, standard(arm_of(unit))
    if unit.side is Side.SOVIET:
        return Price(factor, _soviet_pools(position, arm, hex))
    amnesty = position.state.turn in position.scenario.axis.allies_return_on
    if amnesty and unit.counter.nation is not Nation.GERMAN:
        return Price(0, ())
    return Price(factor, tuple(pool(AXIS, x) for x in dict.fromkeys((arm, Arm.ARMOR))))


@once_per_position
def _soviet_pools(position: BarbarossaPosition, arm: Arm, hex: Hex | None) -> tuple[str, ...]:
    """A cut-off city has only its own points. Elsewhere those are spent last but for Siberia's."""
    cities = {position.scenario.town(name): name for name in position.scenario.soviet.self_reliant}
    if hex in cities and not is_connected(position, hex):
        return (pool(cities[hex], arm),)
    holders = [SOVIET, *(name for city, name in cities.items() if is_connected(position, city))]
    siberian = (pool(SIBERIAN, x) for x in Arm if standard(x) is arm)
    return (*(pool(holder, arm) for holder in holders), *siberian)


def _release_siberians(play: BarbarossaPlay) -> None:
    credit(play, Side.SOVIET, siberian_wave(play.position), StrategicRule.SIBERIANS)


ECONOMY = Economy(income, price, lambda at: map(at.scenario.town, at.scenario.soviet.self_reliant))
SIBERIANS = Siberians(
    has_drawn_on_siberians,
    _release_siberians,
    lambda position: position.scenario.settings.get("siberian_gamble") is True,
)
