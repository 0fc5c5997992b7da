"""The rulebook has every rule that the server cites, and every table that it prints."""

import re

import pytest

from app.resources import SCENARIOS
from rules.core.refusal import CoreRule
from rules.dispersal.rulebook import Rule
from rules.dispersal.stalingrad.rulebook import OwnRule
from tests.shipped import shipped

RULEBOOK = (SCENARIOS / "stalingrad" / "rulebook.md").read_text(encoding="utf-8")
HEADINGS = re.findall(r"^### (\d+\.\d+) ", RULEBOOK, re.MULTILINE)


@pytest.mark.parametrize("rules", [CoreRule, Rule, OwnRule])
def test_every_rule_number_is_a_heading(rules):
    assert set(rules) - set(HEADINGS) == set()


def test_no_number_is_used_twice():
    assert len(HEADINGS) == len(set(HEADINGS))


def test_every_cross_reference_leads_to_a_heading():
    assert set(re.findall(r"\b\d+\.\d+\b", RULEBOOK)) == set(HEADINGS)


@pytest.mark.parametrize("scenario", ["july", "november", "campaign"])
def test_every_table_is_printed_and_has_a_cell_for_each_column(scenario):
    game = shipped(f"stalingrad-{scenario}")
    charts = game.ruleset.charts(game.position)
    assert sorted(re.findall(r"\{\{(\w+)\}\}", RULEBOOK)) == sorted(charts)
    for chart in charts.values():
        assert {len(row) for row in chart.rows} == {len(chart.header)}
