"""The combat table's cells as they are printed, before any conversion."""

from rules.core.results_table import ResultsTable
from rules.dispersal.combat.meanings import MEANINGS
from rules.dispersal.scenario import Code, DispersalScenario


def results_table(scenario: DispersalScenario) -> ResultsTable:
    table = scenario.combat_table
    printed = {cell for row in table.rows.values() for cell in row}
    return ResultsTable({x: MEANINGS[x] for x in reversed(Code) if x in printed}, table.cell)
