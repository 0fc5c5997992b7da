"""Section 10: victory points, counted after the last turn."""

from rules.core.play import Play
from rules.core.prose import counted, listing
from rules.core.ruleset import Chart
from rules.europa.lost_victories.position import Holding, LostVictoriesPosition
from rules.europa.lost_victories.scenario import (
    LostVictoriesScenario,
    Objective,
)

VICTORY_RULE = "10.2"


def scoring(position: LostVictoriesPosition) -> list[Objective]:
    return [x for x in position.scenario.objectives if position.holding(x) is Holding.SCORING]


def declare_result(play: Play[LostVictoriesPosition]) -> None:
    held = scoring(play.position)
    points = sum(objective.points for objective in held)
    level = play.position.scenario.level(points)
    cities = listing(objective.name for objective in held) or "no objective"
    total = counted(points, "victory point")
    reason = f"{level.name}: the Soviet side holds {cities}, for {total}."
    play.end_game(level.winner, reason, VICTORY_RULE)


def victory_tally(position: LostVictoriesPosition) -> Chart:
    scenario = position.scenario
    points = sum(objective.points for objective in scoring(position))
    rows = [[x.name, position.holding(x).value, str(x.points)] for x in scenario.objectives]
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
