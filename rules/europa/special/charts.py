"""Which special rules a scenario switches on, and with what figures."""

from rules.core.prose import counted
from rules.core.ruleset import Chart
from rules.europa.rulebook import Rule
from rules.europa.scenario import EuropaScenario


def special_chart(scenario: EuropaScenario) -> Chart:
    rules = scenario.special_rules
    terms = {
        (Rule.SIXTH_ARMY, "The 6th Army"): _held_army(scenario),
        (Rule.TANK_ARMIES, "Tank Army headquarters"): _tank_armies(scenario),
        (Rule.CAVALRY, "Cavalry in exploitation"): "Half allowance" * rules.cavalry_exploits,
        (Rule.LOW_ODDS, "Low-odds overruns"): _low_odds(scenario),
    }
    return Chart(
        ["Special rule", "In this scenario"],
        [
            [f"{rule} {title}", f"In force. {text}." if text else "Not in force."]
            for (rule, title), text in terms.items()
        ],
    )


def _held_army(scenario: EuropaScenario) -> str:
    army = scenario.held_army
    return f"The {army.side.label} {army.formation}, at {army.city}, in {army.year}" if army else ""


def _tank_armies(scenario: EuropaScenario) -> str:
    if not (armies := scenario.tank_armies):
        return ""
    price = counted(armies.armor_points * scenario.motorised_price, "replacement point")
    return (
        f"{armies.corps_without_headquarters} {armies.side.label} motorised corps to a hex "
        f"without one. Replaced for {counted(armies.armor_points, 'armor point')}, or {price}"
    )


def _low_odds(scenario: EuropaScenario) -> str:
    if not (figures := scenario.special_rules.low_odds_overruns):
        return ""
    return f"From {figures.least_odds}:1, at {figures.modifier:+} with no motorised division"
