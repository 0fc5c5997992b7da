"""The position in Korsun 1944, and rule 2.4: the front that opens late."""

from rules.core.play import Play
from rules.core.refusal import Refusal
from rules.core.units import Unit
from rules.fire.korsun.scenario import KorsunScenario, printed
from rules.fire.position import FirePolicies, Ledger
from rules.fire.rulebook import Rule
from rules.mechanics.position import GamePosition

KorsunPosition = GamePosition[KorsunScenario, FirePolicies, Ledger]
KorsunPlay = Play[KorsunPosition]


def why_held(position: KorsunPosition, unit: Unit) -> Refusal | None:
    front = printed(unit).front
    if front is None or (opens := position.scenario.fronts[front]) <= position.state.turn:
        return None
    reason = f"{unit.name} is on the {front} front, which may not move or fire until turn {opens}"
    return Refusal(Rule.LATE_FRONT, reason)
