"""Moscow 1941, as the engine sees it."""

from collections.abc import Iterator

from rules.core.prose import listing
from rules.core.ruleset import Chart, Ruleset
from rules.core.units import Side
from rules.dispersal.charts import describe
from rules.dispersal.moscow import blitzkrieg, sequence
from rules.dispersal.moscow.arrivals import SovietArrivals
from rules.dispersal.moscow.doctrine import MoscowDoctrine
from rules.dispersal.moscow.position import INFANTRY, TANKS, MoscowPosition
from rules.dispersal.moscow.scenario import MoscowScenario
from rules.dispersal.orders import ORDERS
from rules.dispersal.sequence import SHARED_STEPS
from rules.dispersal.stacking import stacking_faults
from rules.dispersal.strategic import charts
from rules.dispersal.strategic.gamble import GAMBLE_ORDERS, SiberianRoll
from rules.dispersal.strategic.position import StrategicLedger
from rules.dispersal.strategic.standing import QUESTIONS


def _notes(position: MoscowPosition) -> Iterator[str]:
    yield from charts.strategic_notes(position)
    if position.state.weather not in position.scenario.blitzkrieg_weather:
        yield f"There is no Blitzkrieg in {position.state.weather.label}."


def _tallies(position: MoscowPosition) -> dict[str, Chart]:
    siberians = position.siberians_from_turn
    return charts.with_rows(
        {
            "Replacement points": charts.pool_tally(position, [INFANTRY, TANKS]),
            "What they can buy": charts.price_tally(position),
            "The turns to come": charts.outlook_tally(position, range(siberians, siberians + 1)),
        }
    )


def _charts(position: MoscowPosition) -> dict[str, Chart]:
    scenario = position.scenario
    figures = [
        ["Infantry replacement points a turn", str(scenario.replacements.infantry_points)],
        ["Tank units replaced a turn", str(scenario.replacements.tank_units)],
        ["The Siberians come safely", f"Turn {scenario.siberians_safe_from_turn}"],
        ["Blitzkrieg", listing(weather.label for weather in scenario.blitzkrieg_weather)],
    ]
    return {**charts.strategic_charts(scenario), "figures": Chart(["Figure", "Value"], figures)}


RULESET = Ruleset(
    id="moscow",
    scenario_type=MoscowScenario,
    position_type=MoscowPosition,
    ledger_type=StrategicLedger,
    order_types=(*ORDERS, *GAMBLE_ORDERS),
    step_types=(
        *SHARED_STEPS,
        sequence.StartOfTurn,
        SovietArrivals,
        SiberianRoll,
        sequence.Combat,
        blitzkrieg.Blitzkrieg,
        blitzkrieg.BlitzMovement,
        blitzkrieg.BlitzCombat,
        sequence.EndOfTurn,
    ),
    opening=lambda _: [sequence.StartOfTurn(Side.AXIS)],
    questions=QUESTIONS,
    faults=stacking_faults,
    doctrine=MoscowDoctrine,
    badges=charts.STRATEGIC_BADGES,
    describe=describe,
    notes=_notes,
    tallies=_tallies,
    frozen_rivers=lambda position: position.frozen_rivers,
    charts=_charts,
)
