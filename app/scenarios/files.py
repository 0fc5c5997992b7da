"""Reads a game's folder into one JSON document for each of its scenarios."""

import csv
import io
import tomllib
from pathlib import Path

from rules.core.data import Json

_SHARED_FILES = ("game.toml", "map.toml")


class ScenarioFileError(ValueError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"{path}: {cause}")


def scenario_files(root: Path) -> list[Path]:
    """The scenario files in `root`, if it is a game's folder, and in the game folders inside it."""
    games = sorted(path.parent for path in (*root.glob("game.toml"), *root.glob("*/game.toml")))
    return [x for game in games for x in sorted(game.glob("*.toml")) if x.name not in _SHARED_FILES]


def read_scenario(path: Path) -> Json:
    """Join a scenario file to its game's tables, map, units and the set-up that it names.

    A key in the scenario file takes the place of the same key in `game.toml`.
    """
    folder, own = path.parent, _read_toml(path)
    if not isinstance(own.get("setup"), str):
        raise ScenarioFileError(path, "`setup` should name a file in setups/, without its ending")
    return {
        **_read_toml(folder / "game.toml"),
        **own,
        "map": _read_toml(folder / "map.toml"),
        "counters": _read_units(folder / "units.csv"),
        "setup": _read_toml(folder / "setups" / f"{own['setup']}.toml"),
    }


def _read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ScenarioFileError(path, error.strerror) from error
    except UnicodeDecodeError as error:
        raise ScenarioFileError(path, "the file should be saved as UTF-8") from error


def _read_toml(path: Path) -> Json:
    try:
        return tomllib.loads(_read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise ScenarioFileError(path, error) from error


def _read_units(path: Path) -> list[Json]:
    rows = csv.DictReader(io.StringIO(_read_text(path)), restkey="(beyond the last column)")
    return [{column: cell for column, cell in row.items() if cell} for row in rows]
