"""Finds scenario files, in any letter case, and the files that were meant to be found."""

from collections.abc import Iterator
from pathlib import Path

from app.catalogue.mistakes import Mistake, ScenarioFileError
from rules.core.data import closest

GAME, MAP, UNITS, SETUPS = "game.toml", "map.toml", "units.csv", "setups"
_DEPTH = 2
_SHEETS = (".csv", ".tsv", ".xls", ".xlsx", ".ods", ".numbers")


def entries(folder: Path) -> list[Path]:
    """What a folder holds, less the hidden and lock files that other programs leave."""
    try:
        return sorted(x for x in folder.iterdir() if not x.name.startswith((".", "~", "__")))
    except OSError as error:
        cause = f"this folder cannot be read: {error.strerror}"
        raise ScenarioFileError.at(folder, 0, cause) from error


def _name(path: Path) -> str:
    return path.stem.strip().casefold() + path.suffix.strip().casefold()


def find(folder: Path | None, name: str) -> Path | None:
    found = [x for x in entries(folder) if _name(x) == name.casefold()] if folder else []
    if len(found) > 1:
        raise ScenarioFileError.at(found[1], 0, f"{found[0].name} has the same name; keep one")
    return found[0] if found else None


def search(root: Path, mistakes: list[Mistake], depth: int = _DEPTH) -> list[Path]:
    """The scenario files in `root` and in the folders inside it."""
    try:
        held = entries(root)
        folders = [x for x in held if depth and _name(x) != SETUPS and x.is_dir()]
    except ScenarioFileError as error:
        mistakes += error.mistakes
        return []
    except OSError as error:
        mistakes.append(Mistake(root, 0, f"this folder cannot be read: {error.strerror}"))
        return []
    found = [x for x in held if _name(x).endswith(".toml") and _name(x) not in (GAME, MAP)]
    if not found:
        parts = [x for x in held if _name(x) in (GAME, MAP, UNITS, SETUPS)]
        mistakes += [Mistake(x, 0, "there is no scenario file beside this") for x in parts[:1]]
        mistakes += misnamed(root)
    return found + [path for folder in folders for path in search(folder, mistakes, depth - 1)]


def misnamed(folder: Path) -> Iterator[Mistake]:
    """Files that would be passed over in silence, with the base's used in their place."""
    held = {_name(path): path for path in entries(folder)}
    for name, path in held.items():
        if name.endswith((".toml.txt", ".toml.rtf")):
            yield Mistake(path, 0, f"this is not read; save it as plain text, named {path.stem}")
        elif UNITS in held or name.endswith(".toml"):
            continue
        elif name.endswith(".csv") or (
            name.endswith((*_SHEETS, ".txt")) and closest(name.split(".")[0], ["units"])
        ):
            yield Mistake(path, 0, f"this is not read; save it as CSV, named {UNITS}")
