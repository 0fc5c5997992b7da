"""Section 10: victory points, counted after the last turn."""

from enum import StrEnum

from rules.core.play import Play
from rules.core.prose import counted, listing
from rules.core.ruleset import Chart
from rules.core.units import Side
from rules.europa.lost_victories.scenario import (
    LostVictoriesPosition,
    LostVictoriesScenario,
    Objective,
)
from rules.europa.supply import supplied_hexes

VICTORY_RULE = "10.2"


class Holding(StrEnum):
    AXIS = "Axis"
    DIVIDED = "Divided"
    UNSUPPLIED = "Soviet, out of supply"
    SCORING = "Soviet"


def holding(position: LostVictoriesPosition, objective: Objective) -> Holding:
    """Rule 10.1: an objective scores when all of it is Soviet, and can trace supply."""
    hexes = set(map(position.board.find, objective.hexes))
    taken = {hex for hex in hexes if position.state.control.get(hex) is Side.SOVIET}
    if taken != hexes:
        return Holding.DIVIDED if taken else Holding.AXIS
    is_supplied = hexes <= supplied_hexes(position, Side.SOVIET)
    return Holding.SCORING if is_supplied else Holding.UNSUPPLIED


def scoring(position: LostVictoriesPosition) -> list[Objective]:
    return [x for x in position.scenario.objectives if holding(position, x) is Holding.SCORING]


def declare_result(play: Play[LostVictoriesPosition]) -> None:
    held = scoring(play.position)
    points = sum(objective.points for objective in held)
    level = play.position.scenario.level(points)
    cities = listing(objective.name for objective in held) or "no objective"
    total = counted(points, "victory point")
    reason = f"{level.name}: the Soviet side holds {cities} in supply, for {total}."
    play.end_game(level.winner, reason, VICTORY_RULE)


def victory_tally(position: LostVictoriesPosition) -> Chart:
    scenario = position.scenario
    points = sum(objective.points for objective in scoring(position))
    rows = [[x.name, holding(position, x).value, str(x.points)] for x in scenario.objectives]
    total = ["If it ended now", scenario.level(points).name, str(points)]
    return Chart(["Objective", "Held by", "Points"], [*rows, total])


def victory_charts(scenario: LostVictoriesScenario) -> dict[str, Chart]:
    def span(level: int) -> str:
        least, *higher = (x.points for x in scenario.levels[level:])
        if not higher:
            return f"{least} or more"
        return str(least) if higher[0] == least + 1 else f"{least} to {higher[0] - 1}"

    return {
        "objectives": Chart(
            ["Objective", "Hexes", "Points"],
            [[x.name, listing(x.hexes), str(x.points)] for x in scenario.objectives],
        ),
        "levels": Chart(
            ["Points", "Level", "Winner"],
            [
                [span(index), level.name, level.winner.label if level.winner else "A draw"]
                for index, level in enumerate(scenario.levels)
            ],
        ),
    }
