"""Stalingrad 1942, as the engine sees it."""

from collections.abc import Iterator

from rules.core.prose import counted
from rules.core.ruleset import Chart, Ruleset
from rules.core.units import Side
from rules.dispersal import stacking
from rules.dispersal.charts import describe, shared_charts, shared_notes
from rules.dispersal.marks import BADGES
from rules.dispersal.orders import ORDERS
from rules.dispersal.position import Ledger
from rules.dispersal.sequence import SHARED_STEPS, VictoryCheck
from rules.dispersal.stalingrad import arrivals, sequence
from rules.dispersal.stalingrad.doctrine import StalingradDoctrine
from rules.dispersal.stalingrad.position import StalingradPosition
from rules.dispersal.stalingrad.reinforcements import Promote
from rules.dispersal.stalingrad.scenario import StalingradScenario
from rules.dispersal.standing import QUESTIONS


def _notes(position: StalingradPosition) -> Iterator[str]:
    # A stored agenda may list a Soviet check of its own, of which the shared notes tell.
    agenda = position.state.agenda
    if (
        agenda
        and VictoryCheck(Side.SOVIET) not in agenda
        and (feat := position.victory(Side.SOVIET))
    ):
        yield f"{feat} It wins if that is still so when the Soviet turn ends."
    yield from shared_notes(position)
    if position.scenario.city.ruins_shift(position.state.turn):
        yield "Stalingrad is in ruins, and hard to storm unless its defenders are isolated."


def _charts(position: StalingradPosition) -> dict[str, Chart]:
    scenario = position.scenario
    city = scenario.city
    figures = [
        ["Turns", f"{scenario.first_turn} to {scenario.last_turn}"],
        ["Supply line from the map edge", counted(scenario.supply.edge_line, "hex", "hexes")],
        ["Airdrop radius", counted(scenario.airdrop_radius, "hex", "hexes")],
        ["Replacements begin", f"Turn {scenario.arrivals.replacements_from_turn}"],
        *([f"The {name} freezes", f"Turn {turn}"] for name, turn in scenario.late_freezes.items()),
        *(
            [
                f"Ruins, from turn {turn}",
                f"{counted(shift, 'column')} down" if shift else "No shift",
            ]
            for turn, shift in city.ruins.items()
        ),
    ]
    return {
        **shared_charts(scenario, BADGES),
        "figures": Chart(["Figure", "In this scenario"], figures),
    }


RULESET = Ruleset(
    id="stalingrad",
    scenario_type=StalingradScenario,
    position_type=StalingradPosition,
    ledger_type=Ledger,
    order_types=(*ORDERS, Promote),
    step_types=(
        *SHARED_STEPS,
        sequence.OpeningEntrenchment,
        sequence.StartOfTurn,
        arrivals.AxisArrivals,
        arrivals.SovietArrivals,
        sequence.EndOfTurn,
    ),
    opening=sequence.opening,
    questions=dict.fromkeys(Side, QUESTIONS),
    faults=stacking.stacking_faults,
    doctrine=StalingradDoctrine,
    badges=BADGES,
    describe=describe,
    notes=_notes,
    frozen_rivers=lambda position: position.frozen_rivers,
    charts=_charts,
)
