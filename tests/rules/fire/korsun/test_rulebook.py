import pytest

from rules.fire.korsun.rulebook import OwnRule
from rules.fire.rulebook import Rule
from tests.shipped import rule_numbers


@pytest.mark.parametrize("rules", [Rule, OwnRule])
def test_every_rule_that_the_server_cites_is_in_the_rulebook(rules):
    assert set(rules) <= set(rule_numbers("korsun"))
