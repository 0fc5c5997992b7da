"""The scenarios that ship with Hexpost."""

from functools import cache

from app.resources import SCENARIOS
from app.scenarios.files import read_scenario, scenario_files
from rules.registry import set_up

DOCUMENTS = {document["id"]: document for document in map(read_scenario, scenario_files(SCENARIOS))}


@cache
def shipped(scenario_id):
    """The scenario's game, set up but not started."""
    return set_up(DOCUMENTS[scenario_id])
