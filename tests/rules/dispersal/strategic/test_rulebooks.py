import pytest

from rules.dispersal.barbarossa.rulebook import OwnRule as BarbarossaRule
from rules.dispersal.moscow.blitzkrieg import BLITZKRIEG
from rules.dispersal.rulebook import Rule
from rules.dispersal.strategic.rulebook import StrategicRule
from tests.shipped import rule_numbers


@pytest.mark.parametrize(
    ("scenario_id", "own"), [("moscow", [BLITZKRIEG]), ("barbarossa-free", BarbarossaRule)]
)
def test_every_rule_that_the_server_cites_is_in_the_rulebook(scenario_id, own):
    assert {*Rule, *StrategicRule, *own} - set(rule_numbers(scenario_id)) == set()
