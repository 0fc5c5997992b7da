"""What the family asks of the side that is not on turn (rule 2.2)."""

from enum import StrEnum

from rules.core.standing import ASK_ME, Question
from rules.dispersal.rulebook import Rule


class When(StrEnum):
    NEVER = "never"
    FREE = "free"
    FAVOURABLE = "favourable"
    VITAL = "vital"
    ALWAYS = "always"


STAND = Question(
    id="no_retreat",
    title='"No Retreat!", when attacked',
    rule=Rule.NO_RETREAT,
    choices={When.NEVER: "Allow retreats", When.ALWAYS: "Stand: No Retreat!", **ASK_ME},
    default=When.NEVER,
)
PULL_BACK = Question(
    id="pull_back",
    title="Pull back a hex, after a result that allows it",
    rule=Rule.RETREAT,
    choices={When.NEVER: "Stay put", When.ALWAYS: "Pull back, and be Dispersed", **ASK_ME},
    default=When.NEVER,
)
PULL_BACK_TOWARD = Question(
    id="pull_back_toward",
    title="Pull back toward this hex, instead of your own map edge",
    rule=Rule.RETREAT,
)
EXCHANGE = Question(
    id="exchange",
    title="Accept or demand an exchange",
    rule=Rule.EXCHANGE,
    choices={
        When.NEVER: "Never",
        When.FREE: "Only when it costs me nothing",
        When.FAVOURABLE: "When the attacker loses more, outside cities",
        When.ALWAYS: "Always",
        **ASK_ME,
    },
    default=When.FREE,
)
INTERCEPT = Question(
    id="intercept",
    title="Intercept enemy air missions",
    rule=Rule.INTERCEPTION,
    choices={
        When.NEVER: "Never",
        When.VITAL: "Airdrops, and raids on cities",
        When.ALWAYS: "Every mission",
        **ASK_ME,
    },
    default=When.VITAL,
    for_air_units=True,
)

QUESTIONS = (STAND, PULL_BACK, PULL_BACK_TOWARD, EXCHANGE, INTERCEPT)
