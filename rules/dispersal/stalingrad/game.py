"""Stalingrad 1942, as the engine sees it."""

from collections.abc import Iterator

from rules.core.prose import counted
from rules.core.ruleset import Chart, Ruleset
from rules.core.units import Side
from rules.dispersal import air, isolation, movement, recovery, stacking
from rules.dispersal.charts import describe, shared_charts
from rules.dispersal.combat import advance, exchange, losses, phase, retreat, roll
from rules.dispersal.marks import BADGES
from rules.dispersal.orders import ORDERS
from rules.dispersal.position import Ledger
from rules.dispersal.stalingrad import arrivals, sequence, victory
from rules.dispersal.stalingrad.position import StalingradPosition
from rules.dispersal.stalingrad.reinforcements import Promote
from rules.dispersal.stalingrad.scenario import StalingradScenario
from rules.dispersal.standing import QUESTIONS


def _notes(position: StalingradPosition) -> Iterator[str]:
    if position.ledger.soviet_no_retreat:
        yield 'The Soviet "No Retreat!" order is in force.'
    if position.state.turn >= position.scenario.city.ruins_from_turn:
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
        ["Ruins", f"{counted(city.ruins_shift, 'column')} down, from turn {city.ruins_from_turn}"],
    ]
    return {**shared_charts(scenario), "figures": Chart(["Figure", "In this scenario"], figures)}


RULESET = Ruleset(
    id="stalingrad",
    scenario_type=StalingradScenario,
    position_type=StalingradPosition,
    ledger_type=Ledger,
    order_types=(*ORDERS, Promote),
    step_types=(
        sequence.OpeningEntrenchment,
        sequence.StartOfTurn,
        recovery.InitialPhase,
        arrivals.Reinforcements,
        arrivals.ReplacementsAndRail,
        air.AirMissions,
        air.Interception,
        phase.PreparedAttacks,
        roll.Stand,
        exchange.ExchangeOffer,
        exchange.ExchangeAnswer,
        losses.AttackerLosses,
        losses.AttackerDispersal,
        retreat.Push,
        retreat.PullBack,
        advance.AdvanceAfterCombat,
        movement.Movement,
        stacking.Overstacking,
        phase.OperationalAttacks,
        isolation.Isolation,
        recovery.Recovery,
        victory.VictoryCheck,
        sequence.EndOfTurn,
    ),
    opening=sequence.opening,
    questions=dict.fromkeys(Side, QUESTIONS),
    faults=stacking.stacking_faults,
    badges=BADGES,
    describe=describe,
    notes=_notes,
    frozen_rivers=lambda position: position.frozen_rivers,
    charts=_charts,
)
