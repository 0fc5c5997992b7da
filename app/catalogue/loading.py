"""From a folder of files to the scenarios that can be played, and the mistakes in the rest."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from app.catalogue import folders
from app.catalogue.bases import Bases
from app.catalogue.diagnosis import diagnose
from app.catalogue.draft import Draft
from app.catalogue.files import spelt
from app.catalogue.ids import clashes
from app.catalogue.joining import joined
from app.catalogue.mistakes import Mistake, ScenarioFileError, in_order
from app.catalogue.options import judged
from app.catalogue.since_release import SinceRelease
from app.catalogue.tree import Node
from app.platform.problems import cause_of
from rules.core.assessment import DIE
from rules.core.game import Game
from rules.core.standing import StandingOrders
from rules.core.view import public_view
from rules.registry import set_up


class Loaded(NamedTuple):
    games: dict[Path, Game]
    mistakes: list[Mistake]


def load_folder(
    root: Path, shipped: Path, taken: Mapping[str, Game], bases: Bases | None = None
) -> Loaded:
    """Every scenario under `root`, whose ids must differ from each other and from those `taken`.

    Nothing that a folder holds makes this raise. An exact copy of a taken scenario is no mistake.
    """
    mistakes: list[Mistake] = []
    games: dict[Path, Game] = {}
    ids: dict[Path, Node] = {}
    bases = bases or Bases(shipped, root)
    for path in folders.search(root, mistakes):
        try:
            draft = joined(path, bases)
            if "id" in draft.tree.table:
                ids[path] = draft.tree.table["id"]
            games[path] = _on_either_base(draft, path, bases)
            ids.setdefault(path, draft.tree.holding(games[path].scenario.id))
        except ScenarioFileError as error:
            mistakes += error.mistakes
        except Exception as error:
            mistakes.append(Mistake(path, 0, f"the game cannot use this scenario: {error!r}"))
    for path, mistake in list(clashes(ids, games, shipped, taken)):
        games.pop(path, None)
        mistakes.append(mistake)
    return Loaded(games, in_order(mistakes))


def load_file(path: Path, bases: Bases) -> Game:
    """One scenario, whatever lies beside it. Raises ScenarioFileError."""
    return _on_either_base(joined(path, bases), path, bases)


def needs_the_released_base(draft: Draft) -> bool:
    """Of a scenario that has loaded: whether it clashes with what its base has gained since."""
    if not _has_a_changed_base(draft):
        return False
    try:
        judged(draft, _judge)
    except ScenarioFileError:
        return True
    return False


def _on_either_base(draft: Draft, path: Path, bases: Bases) -> Game:
    """A variant that was sound once still loads. If it never was, the mistakes are today's."""
    try:
        return judged(draft, _judge)
    except ScenarioFileError:
        if _has_a_changed_base(draft):
            with suppress(ScenarioFileError):
                return judged(joined(path, bases, as_released=True), _judge)
        raise


def _has_a_changed_base(draft: Draft) -> bool:
    return bool(draft.based_on and SinceRelease.of(draft.homes[-1]).reversals)


def _judge(written: Draft) -> Game:
    draft = spelt(written)
    mistakes = list(draft.mistakes)
    try:
        game = set_up(draft.tree.plain())
    except ValueError as error:
        mistakes += diagnose(draft)
        if not mistakes:
            mistakes.append(draft.tree.mistake(cause_of(error)))
    if mistakes:
        raise ScenarioFileError(_brought_home(mistake, draft) for mistake in mistakes)
    _rehearse(game)
    return game


def _brought_home(mistake: Mistake, draft: Draft) -> Mistake:
    """An author cannot edit a shipped file, so a clash with one is laid at `based_on`."""
    if draft.based_on is None or draft.is_own(mistake.file):
        return mistake
    source = f"{mistake.file}:{mistake.line}"
    at_home = draft.based_on.mistake(f"{mistake.cause} (inherited from {source})")
    return at_home._replace(inherited_from=(mistake.file.name, mistake.line))


def _rehearse(game: Game) -> None:
    """Data that breaks a game's opening or its charts is better found now than by a player."""
    game.ruleset.charts(game.position)
    public_view(game.start(cycle(DIE).__next__, lambda _: StandingOrders()).game)
