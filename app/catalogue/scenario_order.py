"""The order in which the scenarios are offered to someone who has to choose one."""

from collections.abc import Sequence

from app.catalogue.hints import hints_for
from rules.core.scenario import Scenario


def easiest_first(scenarios: Sequence[Scenario]) -> list[Scenario]:
    """The game to learn with, which has hints, and then the others by their number of counters."""
    size = {x.game: min(len(y.counters) for y in scenarios if y.game == x.game) for x in scenarios}
    return sorted(scenarios, key=lambda x: (not hints_for(x.game), size[x.game], x.game))
