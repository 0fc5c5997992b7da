"""What is wrong with a scenario's files, and where."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Mistake(NamedTuple):
    """`line` is 0 where the mistake is with a whole file or folder."""

    file: Path
    line: int
    cause: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.cause}"


class ScenarioFileError(ValueError):
    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(set(mistakes))
        super().__init__("\n".join(map(str, self.mistakes)))

    @classmethod
    def at(cls, file: Path, line: int, cause: str) -> "ScenarioFileError":
        return cls([Mistake(file, line, cause)])
