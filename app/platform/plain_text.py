"""Text that members write. Any script will do, and it is never read as markup."""

import unicodedata

from pydantic import AfterValidator

_CONTROLS = {"Cc", "Cs", "Zl", "Zp"}
"""Not format characters: joiners and direction marks are part of many scripts, and of emoji."""


def _one_line(text: str) -> str:
    for character in text:
        if unicodedata.category(character) in _CONTROLS:
            raise ValueError(f"the control character U+{ord(character):04X} is not allowed")
    return text


def _lines(text: str) -> str:
    text = text.replace("\r\n", "\n")
    _one_line(text.replace("\n", "").replace("\t", ""))
    return text


ONE_LINE = AfterValidator(_one_line)
LINES = AfterValidator(_lines)
