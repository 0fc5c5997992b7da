"""The fire table's cells, by the losses that they can cost."""

from rules.core.results_table import ResultsTable
from rules.fire.scenario import FireScenario
from rules.fire.table import Effect


def results_table(scenario: FireScenario) -> ResultsTable:
    table = scenario.fire_table
    effects = {cell: Effect.of(cell) for row in table.rows.values() for cell in row}
    mildest_first = sorted(effects, key=lambda x: (sum(effects[x]), effects[x].mandatory))
    return ResultsTable({cell: effects[cell].meaning for cell in mildest_first}, table.cell)
