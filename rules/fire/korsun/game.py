"""Korsun 1944, as the engine sees it."""

from collections.abc import Iterator

from rules.core.prose import counted
from rules.core.ruleset import Ruleset
from rules.core.units import Side
from rules.fire.combat.advance import AdvanceAfterCombat
from rules.fire.korsun import sequence
from rules.fire.korsun.charts import BADGES, charts, describe
from rules.fire.korsun.doctrine import KorsunDoctrine
from rules.fire.korsun.position import KorsunPosition
from rules.fire.korsun.reinforcements import Reinforcements
from rules.fire.korsun.scenario import KorsunScenario
from rules.fire.korsun.victory import score_sheet
from rules.fire.operations import Operations
from rules.fire.position import Ledger
from rules.fire.stacking import stacking_faults


def _notes(position: KorsunPosition) -> Iterator[str]:
    for front, turn in position.quiet_fronts.items():
        yield f"Neither side's units on the {front} front may move or fire until turn {turn}."
    if position.weather.halves_movement:
        shift = counted(position.weather.river_shift, "column")
        yield f"{position.state.weather.label} halves movement, and a river is worth {shift}."
    if position.state.turn == position.scenario.last_turn:
        yield "This is the last turn. Units that end it cut off (C) count as eliminated."


RULESET = Ruleset(
    id="korsun",
    scenario_type=KorsunScenario,
    position_type=KorsunPosition,
    ledger_type=Ledger,
    order_types=(),
    step_types=(
        sequence.StartOfTurn,
        Reinforcements,
        Operations,
        AdvanceAfterCombat,
        sequence.EndOfTurn,
    ),
    opening=sequence.opening,
    questions=dict.fromkeys(Side, ()),
    faults=stacking_faults,
    doctrine=KorsunDoctrine,
    badges=BADGES,
    describe=describe,
    notes=_notes,
    tallies=lambda position: {"Victory points": score_sheet(position)},
    frozen_rivers=lambda _: frozenset(),
    charts=charts,
)
