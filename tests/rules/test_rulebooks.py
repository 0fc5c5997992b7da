"""Each game's rulebook hangs together, and prints every table that the game makes."""

import re

import pytest

from rules.core.refusal import CoreRule
from tests.shipped import DOCUMENTS, rule_numbers, rulebook, shipped

pytestmark = pytest.mark.parametrize("scenario_id", DOCUMENTS)


def test_the_core_rules_are_there_and_no_number_is_used_twice(scenario_id):
    numbers = rule_numbers(scenario_id)
    assert set(CoreRule) <= set(numbers)
    assert len(numbers) == len(set(numbers))


def test_every_cross_reference_leads_to_a_heading(scenario_id):
    cited = re.findall(r"\b\d+\.\d+\b", rulebook(scenario_id))
    assert set(cited) == set(rule_numbers(scenario_id))


def test_every_table_is_printed_and_has_a_cell_for_each_column(scenario_id):
    game = shipped(scenario_id)
    charts = game.ruleset.charts(game.position)
    assert sorted(re.findall(r"\{\{(\w+)\}\}", rulebook(scenario_id))) == sorted(charts)
    for chart in charts.values():
        assert {len(row) for row in chart.rows} == {len(chart.header)}
