"""What becomes of a scenario whose id another has."""

import json
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path

from app.catalogue.mistakes import Mistake
from app.catalogue.since_release import SinceRelease
from app.catalogue.tree import Node
from app.catalogue.writings import TEXTS
from rules.core.game import Game
from rules.core.scenario import Scenario


def clashes(
    ids: Mapping[Path, Node], games: Mapping[Path, Game], shipped: Path, taken: Mapping[str, Game]
) -> Iterator[tuple[Path, Mistake]]:
    """`games` are the sound ones among the scenarios that have `ids`."""
    first: dict[str, Path] = {}
    for path, node in ids.items():
        own = games[path].scenario if path in games else None
        name = own.id if own else str(node.plain()).lower()
        if name in taken and not (own and _had_it_first(own, taken[name].scenario, shipped)):
            if not (own and _is_copy(own, taken[name].scenario, shipped)):
                yield path, node.mistake(f"a shipped scenario has the id {name}; choose another")
        elif first.setdefault(name, path) != path:
            yield path, node.mistake(f"{first[name]} has the id {name} too; choose another")


def hides(own: Scenario, taken: Mapping[str, Game]) -> bool:
    """Whether a club's scenario that has loaded is offered in the place of a shipped one."""
    return own.id in taken and own.game != taken[own.id].scenario.game


def notices(games: Mapping[Path, Game], taken: Mapping[str, Game]) -> Iterator[Mistake]:
    for path, game in games.items():
        own = game.scenario
        if hides(own, taken):
            cause = f"this hides the shipped scenario {own.id}; give it another id to have both"
        elif own.id in taken and not _is_alike(own, taken[own.id].scenario):
            cause = f"this is a copy of an earlier release's {own.id}, and today's is played"
        else:
            continue
        yield Mistake(path, 0, f"notice: {cause}")


def fingerprint(scenario: Scenario) -> str:
    """The same however its files are saved, and whatever keys later releases add."""
    keys = scenario.model_dump(mode="json", exclude_unset=True, exclude={*TEXTS})
    return sha256(json.dumps(keys, sort_keys=True).encode()).hexdigest()[:16]


def _had_it_first(own: Scenario, theirs: Scenario, shipped: Path) -> bool:
    """A club may have given the id to a variant of an older game, before it was shipped."""
    return own.game != theirs.game and own.id in SinceRelease.of(shipped / own.id).added_scenarios


def _is_copy(own: Scenario, theirs: Scenario, shipped: Path) -> bool:
    released = SinceRelease.of(shipped / theirs.game).released
    return _is_alike(own, theirs) or fingerprint(own) in released.get(own.id, ())


def _is_alike(own: Scenario, theirs: Scenario) -> bool:
    """But for its texts, or for having no handicap."""
    lacks = {*TEXTS} if own.handicap else {*TEXTS, "handicap"}
    return own.model_dump(exclude=lacks) == theirs.model_dump(exclude=lacks)
