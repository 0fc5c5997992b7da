"""Lost Victories, as the engine sees it."""

from rules.core.ruleset import Chart, Ruleset
from rules.core.units import Side
from rules.europa.charts import shared_charts
from rules.europa.lost_victories.doctrine import LostVictoriesDoctrine
from rules.europa.lost_victories.position import LostVictoriesPosition
from rules.europa.lost_victories.scenario import LostVictoriesScenario
from rules.europa.lost_victories.sequence import EndOfTurn, StartOfTurn
from rules.europa.lost_victories.victory import victory_charts, victory_tally
from rules.europa.marks import BADGES
from rules.europa.orders import ORDERS
from rules.europa.position import Ledger
from rules.europa.sequence import STEP_TYPES
from rules.europa.stacking import faults
from rules.europa.standing import QUESTIONS
from rules.europa.view import describe, notes, pools_tally


def _tallies(position: LostVictoriesPosition) -> dict[str, Chart]:
    return {"Victory points": victory_tally(position), "Resources": pools_tally(position)}


def _charts(position: LostVictoriesPosition) -> dict[str, Chart]:
    return {**shared_charts(position.scenario), **victory_charts(position.scenario)}


RULESET = Ruleset(
    id="lost-victories",
    scenario_type=LostVictoriesScenario,
    position_type=LostVictoriesPosition,
    ledger_type=Ledger,
    order_types=ORDERS,
    step_types=(StartOfTurn, *STEP_TYPES, EndOfTurn),
    opening=lambda position: [StartOfTurn(position.scenario.first_side)],
    questions=dict.fromkeys(Side, QUESTIONS),
    faults=faults,
    doctrine=LostVictoriesDoctrine,
    badges=BADGES,
    describe=describe,
    notes=notes,
    tallies=_tallies,
    frozen_rivers=lambda position: position.frozen_rivers,
    charts=_charts,
)
