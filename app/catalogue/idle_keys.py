"""Finds the keys in an author's files that would have no effect on play."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from app.catalogue.bases import Bases
from app.catalogue.choices import set_apart, with_choices
from app.catalogue.draft import Draft
from app.catalogue.files import scenario_files, spelt
from app.catalogue.findings import key_name
from app.catalogue.joining import joined
from app.catalogue.loading import needs_the_released_base
from app.catalogue.mistakes import Mistake, ScenarioFileError, in_order
from app.catalogue.options import Changeable
from app.catalogue.tags import idle_columns
from app.catalogue.tree import Node
from rules.core.data import KeyPath
from rules.core.game import Game

_Key = tuple[Path, int, KeyPath]
"""A key as it is written: its file, its line and its path."""
_ON_AN_EARLIER_BASE = (
    "notice: this does not fit its base's present set-up or rivers, "
    "so it is played on them as an earlier release had them"
)


def idle_keys(
    root: Path, shipped: Path, games: Mapping[Path, Game], bases: Bases | None = None
) -> list[Mistake]:
    """A notice for each key that is idle in every scenario that reads it, whatever is chosen.

    A scenario that is not among `games` has a mistake, and may yet use any of its keys.
    """
    reasons: dict[_Key, Mistake] = {}
    used: set[_Key] = set()
    unreadable: set[Path] = set()
    notices = [
        x for game in games.values() if isinstance(game, Changeable) for x in game.cautions()
    ]
    bases = bases or Bases(shipped, root)
    for file in scenario_files(root):
        try:
            whole = joined(file, bases)
            if whole.based_on and file in games and needs_the_released_base(whole):
                notices.append(whole.based_on.mistake(_ON_AN_EARLIER_BASE))
                whole = joined(file, bases, as_released=True)
            readings = [*_readings(whole, games.get(file))]
        except ScenarioFileError:
            unreadable.add(file.parent)
            continue
        for draft, game in readings:
            notices += draft.notices
            idle = {x.path: x.cause for x in game.scenario.idle_keys()} if game else {}
            idle |= idle_columns(draft.tree, draft.model) if game else {}
            for key, node in _own_keys(draft):
                if key[2] in idle:
                    cause = f"notice: {key_name(node.path or key[2])} has no effect: {idle[key[2]]}"
                    reasons.setdefault(key, node.mistake(cause))
                elif not any(key[2][:depth] in idle for depth in range(len(key[2]))):
                    used.add(key)
    notices += (
        notice
        for key, notice in reasons.items()
        if key not in used and unreadable.isdisjoint(notice.file.parents[:2])
    )
    return in_order(notices)


def _readings(whole: Draft, game: Game | None) -> Iterator[tuple[Draft, Game | None]]:
    """The scenario with its usual choices, and with each of the others."""
    if not isinstance(game, Changeable):
        yield spelt(set_apart(whole)[0]), game
        return
    yield spelt(game.draft), game
    for choice in game.choices:
        yield spelt(with_choices(game.draft, [choice])), game.changed_by([choice])


def _own_keys(draft: Draft) -> Iterator[tuple[_Key, Node]]:
    return (((*x.place, path), x) for path, x in draft.tree.walk() if draft.is_own(x.file))
