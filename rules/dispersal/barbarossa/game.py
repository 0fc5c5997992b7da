"""Barbarossa 1941, as the engine sees it."""

from rules.core.ruleset import Ruleset
from rules.dispersal.barbarossa import arrivals, charts, deployment, opening, sequence
from rules.dispersal.barbarossa.doctrine import BarbarossaDoctrine
from rules.dispersal.barbarossa.orders import OWN_ORDERS
from rules.dispersal.barbarossa.position import (
    BarbarossaLedger,
    BarbarossaPosition,
    national_faults,
)
from rules.dispersal.barbarossa.scenario import BarbarossaScenario
from rules.dispersal.charts import describe
from rules.dispersal.orders import ORDERS, StandFast
from rules.dispersal.sequence import SHARED_STEPS
from rules.dispersal.stacking import stacking_faults
from rules.dispersal.strategic.charts import STRATEGIC_BADGES
from rules.dispersal.strategic.gamble import GAMBLE_ORDERS, SiberianRoll
from rules.dispersal.strategic.standing import QUESTIONS

RULESET = Ruleset(
    id="barbarossa",
    scenario_type=BarbarossaScenario,
    position_type=BarbarossaPosition,
    ledger_type=BarbarossaLedger,
    order_types=(*ORDERS, StandFast, *GAMBLE_ORDERS, *OWN_ORDERS),
    step_types=(
        *SHARED_STEPS,
        opening.Preparations,
        opening.OpeningMonth,
        deployment.CorpsDeployment,
        deployment.RomanianDeployment,
        deployment.SovietDeployment,
        deployment.GermanDeployment,
        opening.SurpriseAttack,
        sequence.StartOfTurn,
        sequence.StopOrPlay,
        arrivals.AxisArrivals,
        arrivals.SovietArrivals,
        SiberianRoll,
        sequence.EndOfTurn,
    ),
    opening=sequence.opening,
    questions=QUESTIONS,
    faults=lambda position: (*stacking_faults(position), *national_faults(position)),
    doctrine=BarbarossaDoctrine,
    badges=STRATEGIC_BADGES,
    describe=describe,
    notes=charts.notes,
    tallies=charts.tallies,
    frozen_rivers=lambda position: position.frozen_rivers,
    charts=charts.charts,
)
