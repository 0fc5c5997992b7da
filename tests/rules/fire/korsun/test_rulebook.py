from rules.fire.rulebook import Rule
from tests.shipped import rule_numbers, rulebook, shipped


def test_every_rule_that_the_server_cites_is_in_the_rulebook():
    assert set(Rule) <= set(rule_numbers("korsun"))


def test_the_example_of_a_hex_label_is_true_to_the_map():
    (label,) = (x for x, town in shipped("korsun").scenario.map.towns.items() if town == "Korsun")
    assert f"Korsun is {label}." in rulebook("korsun")
