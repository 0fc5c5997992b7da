"""The combat table's results, without their stars for attrition."""

from rules.core.results_table import ResultsTable
from rules.europa.combat.table import MEANINGS, Code, Reading
from rules.europa.scenario import EuropaScenario

_WORST_FIRST = (Code.AE, Code.AH, Code.EX, Code.AS, Code.HX, Code.DR, Code.DH, Code.DE, Code.DA)


def results_table(scenario: EuropaScenario) -> ResultsTable:
    table = scenario.combat_table
    printed = {Reading.of(cell).code for row in table.rows.values() for cell in row}
    return ResultsTable(
        {code: MEANINGS[code] for code in _WORST_FIRST if code in printed},
        lambda column, roll: Reading.of(table.cell(column, roll)).code,
    )
