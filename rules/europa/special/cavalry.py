"""Rule 12.3: cavalry may move in exploitation, with half its allowance."""

from rules.core.units import Unit
from rules.eastern_front import Kind
from rules.europa.position import EuropaPosition

EXPLOITATION = "exploitation"
"""The id of the phase."""


def exploits_on_horseback(position: EuropaPosition, unit: Unit) -> bool:
    return unit.counter.kind is Kind.CAVALRY and position.scenario.special_rules.cavalry_exploits


def is_at_half_pace(position: EuropaPosition, unit: Unit) -> bool:
    agenda = position.state.agenda
    return exploits_on_horseback(position, unit) and bool(agenda) and agenda[0].id == EXPLOITATION
