"""Finds the keys in an author's files that would have no effect on play."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from app.catalogue.files import Draft, read_draft, scenario_files
from app.catalogue.findings import key_name
from app.catalogue.mistakes import Mistake, ScenarioFileError
from rules.core.data import KeyPath
from rules.core.game import Game

_Key = tuple[Path, int, KeyPath]
"""A key as it is written: its file, its line and its path."""


def idle_keys(root: Path, shipped: Path, games: Mapping[Path, Game]) -> list[Mistake]:
    """A notice for each key that is idle in every scenario that reads it.

    A scenario that is not among `games` has a mistake, and may yet use any of its keys.
    """
    reasons: dict[_Key, str] = {}
    used: set[_Key] = set()
    unreadable: set[Path] = set()
    for file in scenario_files(root):
        try:
            draft = read_draft(file, shipped)
        except ScenarioFileError:
            unreadable.add(file.parent)
            continue
        idle = {x.path: x.cause for x in games[file].scenario.idle_keys()} if file in games else {}
        for key in _own_keys(draft):
            if key[2] in idle:
                reasons.setdefault(key, idle[key[2]])
            elif not any(key[2][:depth] in idle for depth in range(len(key[2]))):
                used.add(key)
    return sorted(
        Mistake(file, line, f"notice: {key_name(path)} has no effect: {reason}")
        for (file, line, path), reason in reasons.items()
        if (file, line, path) not in used and unreadable.isdisjoint(file.parents[:2])
    )


def _own_keys(draft: Draft) -> Iterator[_Key]:
    return ((x.file, x.line, path) for path, x in draft.tree.walk() if draft.is_own(x.file))
