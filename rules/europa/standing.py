"""What the family asks of the side that is not on turn (rule 2.2)."""

from enum import StrEnum

from rules.core.standing import ASK_ME, Question
from rules.europa.rulebook import Rule


class Sacrifice(StrEnum):
    CHEAPEST = "cheapest"
    FOOT = "foot"
    CADRES = "cadres"


class Flying(StrEnum):
    NEVER = "never"
    CITIES = "cities"
    USEFUL = "useful"


LOSSES = Question(
    id="losses",
    title="Which losses to take first",
    rule=Rule.LOSSES,
    choices={
        Sacrifice.CHEAPEST: "Whatever costs the least strength",
        Sacrifice.FOOT: "Units on foot, to spare the motorised",
        Sacrifice.CADRES: "Divisions that leave a cadre, to keep every counter",
        **ASK_ME,
    },
    default=Sacrifice.CHEAPEST,
)
FALL_BACK = Question(
    id="fall_back",
    title="Where to retreat",
    rule=Rule.RETREAT,
    choices={"safety": "Toward supply and away from the enemy, or toward the hex named", **ASK_ME},
    default="safety",
)
FALL_BACK_TOWARD = Question(
    id="fall_back_toward", title="Retreat toward this hex", rule=Rule.RETREAT
)
AIR_DEFENSE = Question(
    id="air_defense",
    title="Air support in defence",
    rule=Rule.AIR,
    choices={
        Flying.USEFUL: "Whenever it lowers the odds",
        Flying.CITIES: "Only when it lowers the odds against a major city",
        Flying.NEVER: "Never",
        **ASK_ME,
    },
    default=Flying.USEFUL,
)

QUESTIONS = (LOSSES, FALL_BACK, FALL_BACK_TOWARD, AIR_DEFENSE)
