"""The rulebook tables that every game has."""

from collections.abc import Mapping
from itertools import groupby

from rules.core.prose import listing
from rules.core.ruleset import Badge, Chart
from rules.core.scenario import CalendarTurn, Scenario
from rules.core.units import Counter, Side


def common_charts(scenario: Scenario, badges: Mapping[str, Badge]) -> dict[str, Chart]:
    return {
        "calendar": calendar_chart(scenario),
        "badges": Chart(
            ["Letter", "Meaning", "Rule"],
            [[badge.letter, badge.title, badge.rule] for badge in badges.values()],
        ),
        "units": Chart(
            ["Unit", "Side", "Type", "Size", "Attack", "Defence", "Movement"],
            [_counter_row(scenario, counter) for counter in scenario.counters],
        ),
        "setup": _setup(scenario),
    }


def calendar_chart(scenario: Scenario) -> Chart:
    placed = set(scenario.setup.units)
    awaited = [counter for counter in scenario.counters if counter.id not in placed]

    def arrivals(turn: int, side: Side) -> str:
        return ", ".join(x.name for x in awaited if x.arrives == turn and x.side is side)

    return Chart(
        ["Turn", "Date", "Weather", *(f"{scenario.side_name(side)} arrivals" for side in Side)],
        [
            [str(x.turn), x.date, forecast(scenario, x), *(arrivals(x.turn, side) for side in Side)]
            for x in scenario.calendar
            if scenario.first_turn <= x.turn <= scenario.last_turn
        ],
    )


def forecast(scenario: Scenario, turn: CalendarTurn) -> str:
    """A turn's weather, or its odds: "1-2 Good, 3-6 Mud"."""
    if isinstance(turn.weather, str):
        return scenario.weather_name(turn.weather)
    runs = []
    for weather, run in groupby(enumerate(turn.weather, 1), key=lambda roll: roll[1]):
        first, *rest = (face for face, _ in run)
        runs.append(f"{first}{f'-{rest[-1]}' if rest else ''} {scenario.weather_name(weather)}")
    return ", ".join(runs)


def _setup(scenario: Scenario) -> Chart:
    setup = scenario.setup
    places = {
        **setup.hexes,
        "Off the map": setup.off_map,
        "Already eliminated": setup.eliminated,
        "Not yet formed": setup.unformed,
    }
    return Chart(
        ["Hex", "Units"],
        [
            [place, listing(scenario.counter(unit_id).name for unit_id in units)]
            for place, units in places.items()
            if units
        ],
    )


def _counter_row(scenario: Scenario, counter: Counter) -> list[str]:
    factors = (counter.attack, counter.defense, counter.movement)
    printed = [str(factor) if any(factors) else "" for factor in factors]
    return [counter.name, scenario.side_name(counter.side), counter.kind, counter.size, *printed]
