"""A ruleset whose usual parts are the mechanics' own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.ruleset import Ruleset
from rules.core.steps import Step
from rules.mechanics.calendar import StartOfTurn
from rules.mechanics.position import GamePosition
from rules.mechanics.supply import unsupplied_units


@dataclass(frozen=True, kw_only=True)
class GameRules(Ruleset[Any]):
    position_type: type[Any] = GamePosition
    opening: Callable[[Any], Sequence[Step[Any]]] = lambda at: [
        StartOfTurn(at.rules.turns.first_side)
    ]
    circumstances: Callable[[Any], Mapping[str, object]] = unsupplied_units
