"""The position in a game of the family."""

from dataclasses import dataclass

from rules.core.play import Play
from rules.fire.scenario import FireScenario
from rules.mechanics.policies import Ban, Policies
from rules.mechanics.position import GamePosition


@dataclass(frozen=True)
class Ledger:
    """Empty, because the counters themselves show all that the family has to remember."""


@dataclass(frozen=True, kw_only=True)
class FirePolicies(Policies):
    why_held: Ban
    """A rule of the game's own that keeps a unit from moving and from all fire this turn."""


FirePosition = GamePosition[FireScenario, FirePolicies, Ledger]
FirePlay = Play[FirePosition]
