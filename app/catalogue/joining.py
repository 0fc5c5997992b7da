"""Joins a scenario's files, and those of its bases, into one tree. Nothing is respelt yet."""

from collections.abc import Callable
from pathlib import Path
from typing import get_args

from app.catalogue import folders
from app.catalogue.bases import Bases, layers_of, setting
from app.catalogue.changing.editing import at, entries, put
from app.catalogue.changing.table import CHANGE_KEYS, changed
from app.catalogue.draft import Draft
from app.catalogue.folders import MAP, SETUPS, UNITS, find
from app.catalogue.mistakes import Mistake, Mistakes, ScenarioFileError
from app.catalogue.sheet import read_sheet
from app.catalogue.shorthand.form import written_form
from app.catalogue.shorthand.roster import with_ids
from app.catalogue.since_release import SinceRelease
from app.catalogue.spelling import Speller, fields_of, match
from app.catalogue.toml_file import read_toml
from app.catalogue.tree import Node
from app.catalogue.writings import TEXTS, with_writings
from rules.core.data import closest, did_you_mean
from rules.core.prose import listing
from rules.core.scenario import Scenario
from rules.registry import rulesets

MOST_BASES = 8
"""Beneath one scenario, each built on the next."""
NO_SET_UP = "setup should name a file in setups/, or be a table such as [setup.hexes]"
_NEVER_INHERITED = ("id", "title", "summary")
_NEVER_WRITTEN = ("conceded", "bases")
"""Steps are conceded in one game, and the bases follow from `based_on`."""
_NO_CHOICE = (*_NEVER_INHERITED, "format", "game", "based_on", "options", "chosen")


def joined(
    path: Path, bases: Bases, variants: tuple[Path, ...] = (), *, as_released: bool = False
) -> Draft:
    """`variants` wait for this one as their base. One that is shipped may be taken `as_released`.

    Raises ScenarioFileError if it cannot even be told which game the files are for.
    """
    layers = layers_of(path)
    based_on = setting(layers, "based_on")
    base = _base(based_on, bases, (*variants, path), as_released=as_released) if based_on else None
    if base and base.homes[0] == path.parent:
        layers = layers[-1:]
    game, model = _game(layers, base)
    reader = _Reader(model, layers[-1], base)
    own = reader.own_keys(layers) | {"game": game}
    tree = changed(reader.start(own), layers[-1].holding(own), model, reader.mistakes)
    if as_released and not base and (reversal := SinceRelease.of(path.parent).reversal(tree)):
        tree = changed(tree, reversal, model, reader.mistakes)
    tree = with_writings(tree, base.tree if base else None)
    tree = tree.without({(key,) for key in reader.unread})
    return Draft(
        tree, model, based_on, reader.mistakes, reader.unread, reader.homes, reader.notices
    )


def _base(based_on: Node, bases: Bases, variants: tuple[Path, ...], *, as_released: bool) -> Draft:
    path = bases.find(based_on)
    if path in variants:
        cause = "by way of `based_on`, a scenario is based on itself"
    elif len(variants) > MOST_BASES:
        cause = f"at most {MOST_BASES} scenarios may lie beneath a variant"
    else:
        try:
            return joined(path, bases, variants, as_released=as_released)
        except ScenarioFileError as error:
            first = error.mistakes[0]
            is_passed_on = first.key[-1:] == based_on.path[-1:]
            cause = first.cause if is_passed_on else f"its base cannot be read: {first}"
    raise ScenarioFileError([based_on.mistake(cause)])


def _game(layers: list[Node], base: Draft | None) -> tuple[Node, type[Scenario]]:
    inherited = base.tree.table["game"] if base else None
    game = setting(layers, "game") or inherited
    if game is None:
        for written, node in (pair for layer in layers for pair in layer.table.items()):
            if meant := closest(written, ["based_on", "game"]):
                cause = f"there is no key {written}; did you mean {meant}?"
                raise ScenarioFileError([node.mistake(cause)])
        cause = "based_on is missing; above any [heading], name a game or a scenario with it"
        if setting(layers, "sides"):
            cause = 'game is missing; for rules of your own, write game = "classic" at the top'
        raise ScenarioFileError([layers[-1].mistake(cause)])
    known = [inherited.value] if inherited else list(rulesets())
    if (name := match(str(game.plain()), known)) is None:
        cause = f"the game should be {listing(known, 'or')}, not {game.plain()}"
        raise ScenarioFileError([game.mistake(cause)])
    return game.holding(name), rulesets()[name].scenario_type


class _Reader:
    """Reads what lies in one scenario's folder. What is not there comes from its base."""

    def __init__(self, model: type[Scenario], scenario: Node, base: Draft | None) -> None:
        folder, beneath = scenario.file.parent, base.homes if base else ()
        self.homes = (folder, *beneath)
        self.mistakes = Mistakes([*(base.mistakes if base else ()), *folders.misnamed(folder)])
        self.unread: set[str] = set()
        self.notices: list[Mistake] = []
        self._form = written_form(model)
        self._scenario = scenario
        self._base = base
        self._folder = None if folder in beneath[:1] else folder
        """A base in the same folder has read its files already, and may have changed them."""
        self._since = SinceRelease.of(beneath[-1]) if beneath else SinceRelease()

    def own_keys(self, layers: list[Node]) -> dict[str, Node]:
        """A key in the scenario file takes the place of the same key in `game.toml`."""
        keys = {key: node for layer in layers for key, node in self._keyed(layer).items()}
        keys.pop("based_on", None)
        if (blank := keys.get("game_title")) and not str(blank.value).strip():
            self._name_the_game(keys, blank)
        if without := keys.get("without"):
            keys["without"] = self._since.still_there(without)
        if options := keys.get("options"):
            keys["options"] = self._with_choices(options)
        if "setup" in keys and not self._attempt(keys, "setup", self._set_up):
            self.unread.add("setup")
        return keys

    def _name_the_game(self, keys: dict[str, Node], blank: Node) -> None:
        """The first release let a game have no name."""
        inherited = self._base and self._base.tree.table.get("game_title")
        keys["game_title"] = inherited or keys.get("title", blank)
        shown = "the base's" if inherited else "the scenario's title"
        cause = f"notice: game_title has no effect: it is empty, so {shown} is shown"
        self.notices.append(blank.mistake(cause))

    def start(self, own: dict[str, Node]) -> Node:
        """What `own` changes: the base, with the folder's files in the place of its own."""
        inherited = self._base.tree.table if self._base else {}
        table = {key: node for key, node in inherited.items() if key not in _NEVER_INHERITED}
        parts = {"map": self._map, "counters": self._counters}
        if "setup" not in own:
            parts["setup"] = self._inherited_set_up
        self.unread.update(x for x, read in parts.items() if not self._attempt(table, x, read))
        for key, node in table.items():
            if node is inherited.get(key) and key != "counters":
                table[key] = self._since.fitted(node, table.get("counters"))
        return self._scenario.holding(table)

    def _attempt(
        self, table: dict[str, Node], key: str, read: Callable[[Node | None], Node | None]
    ) -> bool:
        """Puts what is read in the place of a key's value. Tells whether it could be read."""
        try:
            if part := read(table.pop(key, None)):
                table[key] = part
        except ScenarioFileError as error:
            self.mistakes += error.mistakes
            return False
        return bool(part or not self._base or key not in self._base.unread)

    def _keyed(self, changes: Node) -> dict[str, Node]:
        keys = (x for x in fields_of(self._form) if x not in _NEVER_WRITTEN)
        known = [*keys, "based_on", *CHANGE_KEYS]
        table = Speller(self.mistakes).keyed(changes, dict.fromkeys(known))
        for key, file in {"counters": UNITS, **TEXTS}.items():
            if node := table.pop(key, None):
                self.mistakes.append(node.mistake(f"{key} belongs in {file}"))
        return table

    def _with_choices(self, options: Node) -> Node:
        """With each choice's keys spelt rightly, and any set-up that it names read."""
        read = {}
        for step, option in options.children.items():
            choices = {x: self._choice(y) for x, y in entries(option, "changes").items()}
            changes = at(option, "changes")
            read[step] = (
                put(option, changes.holding(choices), "changes") if changes and choices else option
            )
        if isinstance(options.value, list):
            return options.holding([*read.values()])
        return options.holding(read) if read else options

    def _choice(self, changes: Node) -> Node:
        keys = self._keyed(changes)
        for key in keys.keys() & _NO_CHOICE:
            self.mistakes.append(keys.pop(key).mistake(f"an option cannot change `{key}`"))
        if "setup" in keys:
            self._attempt(keys, "setup", self._set_up)
        return changes.holding(keys) if changes.table else changes

    def _file(self, name: str) -> Path | None:
        path = find(self._folder, name)
        if path is None and self._base is None:
            cause = f"there is no {name} beside this file; add one, or take a game's with based_on"
            raise ScenarioFileError([self._scenario.mistake(cause)])
        return path

    def _map(self, inherited: Node | None) -> Node | None:
        if (path := self._file(MAP)) is None:
            return inherited
        own = read_toml(path)
        # Rules ask for regions by name, so an author's map takes the base's spelling of them.
        theirs = {name.casefold(): name for name in entries(inherited, "regions")}
        regions = entries(own, "regions")
        spelt = {theirs.get(" ".join(x.casefold().split()), x): y for x, y in regions.items()}
        table = at(own, "regions")
        fits = table and regions and len(spelt) == len(regions)
        return put(own, table.holding(spelt), "regions") if table and fits else own

    def _counters(self, inherited: Node | None) -> Node | None:
        row_type = get_args(self._form.model_fields["counters"].annotation)[0]
        path = self._file(UNITS)
        if path is None:
            return inherited
        sheet = read_sheet(path, row_type, self.mistakes)
        return sheet if row_type.model_fields["id"].is_required() else with_ids(sheet)

    def _inherited_set_up(self, inherited: Node | None) -> Node | None:
        """A file of the same name as the base's takes its place."""
        shelf = find(self._folder, SETUPS)
        if inherited and shelf and inherited.file.parent.name.strip().casefold() == SETUPS:
            self.mistakes += folders.misnamed(shelf)
            if path := find(shelf, inherited.file.name):
                return read_toml(path)
        return inherited

    def _set_up(self, node: Node | None) -> Node | None:
        if node is None or isinstance(node.value, dict):
            return node
        if not isinstance(node.value, str):
            raise ScenarioFileError([node.mistake(NO_SET_UP)])
        name = node.value.strip().casefold().removesuffix(".toml")
        shelves = [shelf for home in self.homes if (shelf := find(home, SETUPS))]
        for shelf in shelves:
            if path := find(shelf, f"{name}.toml"):
                return read_toml(path)
            self.mistakes += folders.misnamed(shelf)
        known = [path.stem for shelf in shelves for path in folders.entries(shelf)]
        cause = f"there is no file setups/{name}.toml{did_you_mean(name, known)}"
        raise ScenarioFileError([node.mistake(cause)])
