"""Finds every independent mistake in a scenario that its game has refused.

Validation stops early: a model's own checks run only once all its fields are sound, and each
stops at its first complaint. So the sound parts are put together without validation, and each
check is run on them alone. A check that needs a part that is unsound waits for the next run.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from app.scenarios.files import Draft
from app.scenarios.findings import explain, locate, mention
from app.scenarios.mistakes import Mistake
from app.scenarios.spelling import HEX_LABEL, PROSE
from app.scenarios.tree import Node
from rules.core.board import Board, Map
from rules.core.data import Flaw, FlawedDataError, Place, did_you_mean
from rules.core.game import Game
from rules.core.hexes import Hex
from rules.core.scenario import Scenario
from rules.core.units import Counter
from rules.registry import rulesets

_PIECE_DEPTH = {"counters": 2, "map": 3, "setup": 3}
"""The parts that other checks can use with a piece left out, such as one unit or one river."""


def diagnose(draft: Draft) -> list[Mistake]:
    return _Diagnosis(draft).mistakes


class _Diagnosis:
    def __init__(self, draft: Draft) -> None:
        self.mistakes: list[Mistake] = []
        self._draft = draft
        self._tree = draft.tree
        self._excused: set[str] = set()
        """The names in the pieces that were left out. A complaint about one is only an echo."""
        self._unknown: dict[str, str] = {}

        self._check_fields()
        self._check_map()
        scenario = self._sound_parts()
        for check in draft.model.__pydantic_decorators__.model_validators.values():
            if check.info.mode == "after":
                self._run(partial(check.func, scenario))
        with suppress(Exception):
            self._check_position(scenario)

    def _check_fields(self) -> None:
        unread = self._draft.unread
        try:
            self._draft.model.model_validate(self._tree.plain())
        except ValidationError as error:
            errors = [x for x in error.errors() if x["loc"] and x["loc"][0] not in unread]
        except Exception:
            return
        else:
            return
        reported = {(x.file, x.line) for x in self._draft.mistakes if x.file.suffix != ".toml"}
        self.mistakes += [x for x in explain(self._tree, errors) if x[:2] not in reported]
        for key in {error["loc"][0] for error in errors}:
            self.mistakes += _short_rows(self._tree.nearest((key,))[1])
        places = (self._tree.nearest(error["loc"])[0] for error in errors)
        self._leave_out(
            {x[: _PIECE_DEPTH[str(x[0])]] for x in places if x and x[0] in _PIECE_DEPTH}
        )

    def _leave_out(self, pieces: set[Place]) -> None:
        for piece in pieces:
            for place, node in self._tree.nearest(piece)[1].walk(piece):
                if isinstance(node.value, str) and (piece[0] == "setup" or _names_it(place)):
                    self._excused.add(node.value)
        for unit in self._tree.nearest(("counters",))[1].children.values():
            names = [unit.table[key].value for key in ("id", "name") if key in unit.table]
            if names and names[0] in self._excused:
                self._excused.update(names)
        self._tree = self._tree.without(pieces)

    def _check_map(self) -> None:
        """Compile each river, railway and so on by itself, on the bare grid."""
        try:
            source = self._field("map")
        except (KeyError, ValueError):
            return
        if not _complaint(source):
            return
        bare, broken = Map(grid=source.grid), set()
        board = Board(bare)
        for key in self._tree.table["map"].table.keys() - {"grid"}:
            value = getattr(source, key)
            pieces: dict[Place, object] = {("map", key): value}
            if isinstance(value, tuple):
                pieces = {("map", key, index): (x,) for index, x in enumerate(value)}
            for place, piece in pieces.items():
                if cause := _complaint(bare.model_copy(update={key: piece})):
                    strays = list(_stray_hexes(self._tree.nearest(place)[1], place, board))
                    self.mistakes += strays or [locate(self._tree, cause, place)]
                    broken.add(place)
        self._leave_out(broken)
        if cause := _complaint(self._field("map")):
            self.mistakes.append(locate(self._tree, cause, ("map",)))
            self._tree = self._tree.without({("map",)})

    def _field(self, name: str) -> Any:  # noqa: ANN401 - each game has fields of its own
        field = self._draft.model.model_fields[name]
        if (key := field.alias or name) not in self._tree.table and not field.is_required():
            return field.get_default(call_default_factory=True)
        return TypeAdapter(field.rebuild_annotation()).validate_python(
            self._tree.table[key].plain()
        )

    def _sound_parts(self) -> Scenario:
        """A scenario that lacks its unsound fields, and notes an unknown name and goes on."""
        scenario = self._draft.model.model_construct()  # type: ignore[call-arg]
        parts = vars(scenario)
        parts.clear()
        for name in self._draft.model.model_fields:
            with suppress(KeyError, ValueError):
                parts[name] = self._field(name)
        if "map" in parts:
            parts["board"] = _ForgivingBoard(scenario.map, self._unknown)
        parts["counter"] = partial(self._counter, scenario)
        return scenario

    def _counter(self, scenario: Scenario, unit_id: str) -> Counter:
        known = scenario.counters_by_id
        if unit_id not in known:
            self._unknown[unit_id] = f"there is no unit {unit_id}{did_you_mean(unit_id, known)}"
        return known.get(unit_id, scenario.counters[0])

    def _run(self, check: Callable[[], object]) -> None:
        self._unknown.clear()
        flaws: list[Flaw] = []
        try:
            check()
        except FlawedDataError as error:
            with suppress(AttributeError):
                flaws += error.flaws
        except ValueError as error:
            if not self._unknown and not self._is_echo(str(error)):
                self.mistakes.append(locate(self._tree, str(error)))
        except Exception:  # noqa: S110 - the check needs a part that is unsound
            pass
        for name, cause in self._unknown.items():
            uses = [x for x, node in self._tree.walk() if _uses(x, node, name)]
            flaws += [Flaw(cause, place) for place in uses or [()]]
        taken = {mistake[:2] for mistake in self.mistakes}
        for flaw in flaws:
            mistake = self._tree.nearest(flaw.place)[1].mistake(flaw.cause)
            if not self._is_echo(flaw.cause) and not (self._unknown and mistake[:2] in taken):
                self.mistakes.append(self._nearer_home(mistake, flaw))

    def _nearer_home(self, mistake: Mistake, flaw: Flaw) -> Mistake:
        """Of two places that disagree, the author's own file is the one to name."""
        if flaw.other and mistake.file.parent != self._tree.file.parent:
            return self._tree.nearest(flaw.other)[1].mistake(flaw.cause)
        return mistake

    def _is_echo(self, cause: str) -> bool:
        return any(mention(cause.split(";")[0], name) is not None for name in self._excused)

    def _check_position(self, scenario: Scenario) -> None:
        """Lay out the units that can be, and ask the game about stacking and the like."""
        board, known, setup = scenario.board, scenario.counters_by_id, scenario.setup
        real = {
            "hexes": {
                label: tuple(x for x in dict.fromkeys(stack) if x in known)
                for label, stack in setup.hexes.items()
                if board.is_land(label) and len({known[x].side for x in stack if x in known}) == 1
            },
            "off_map": tuple(x for x in setup.off_map if x in known),
            "eliminated": tuple(x for x in setup.eliminated if x in known),
            "unformed": tuple(x for x in setup.unformed if x in known),
        }
        vars(scenario)["setup"] = setup.model_copy(update=real)
        ruleset = rulesets()[scenario.game]
        for fault in ruleset.faults(Game.set_up(ruleset, scenario).position):
            self.mistakes.append(locate(self._tree, fault, ("setup",)))


class _ForgivingBoard(Board):
    def __init__(self, source: Map, unknown: dict[str, str]) -> None:
        self._unknown = unknown
        super().__init__(source)

    def find(self, label: str) -> Hex:
        try:
            return super().find(label)
        except ValueError as error:
            self._unknown[label] = str(error)
            return min(self.hexes)


def _complaint(source: Map) -> str | None:
    try:
        Board(source)
    except ValueError as error:
        return str(error)
    except KeyError:
        return "this feature lies in the sea"
    return None


def _names_it(place: Place) -> bool:
    return place[-1] in ("id", "name", "formation")


def _uses(place: Place, node: Node, name: str) -> bool:
    if place[-1:] == (name,):
        return True
    words = node.value.replace("/", " ").split() if isinstance(node.value, str) else []
    return (name == node.value or name in words) and PROSE.isdisjoint(place)


def _stray_hexes(piece: Node, within: Place, board: Board) -> Iterator[Mistake]:
    for place, node in piece.walk(within):
        text = place[-1] if "towns" in place else node.value
        if isinstance(text, str) and place[-1] != "name":
            for label in text.split("/"):
                if HEX_LABEL.match(label) and not board.is_land(label):
                    yield node.mistake(f"there is no hex {label} on this map")


def _short_rows(table: Node) -> Iterator[Mistake]:
    """Every row of a table of `columns` and `rows` that is out of step with the others."""
    if "columns" in table.table and "rows" in table.table:
        width = len(table.table["columns"].children)
        rows = {x: row for x, row in table.table["rows"].table.items() if row.children}
        if any(len(row.children) == width for row in rows.values()):
            for roll, row in rows.items():
                if (cells := len(row.children)) != width:
                    yield row.mistake(f"row {roll} has {cells} cells for {width} columns")
