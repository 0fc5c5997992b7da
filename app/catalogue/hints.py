"""Short advice for a first game, from the `hints.md` beside a game's rulebook."""

import re
from functools import cache

from app.platform import resources

_HINT = re.compile(r"^## (.+)\n([^#]+)", re.MULTILINE)


@cache
def hints_for(game_id: str) -> dict[str, str]:
    """By heading: a step's id, with a side before it if the hint is for that side alone."""
    path = resources.SCENARIOS / game_id / "hints.md"
    source = path.read_text(encoding="utf-8") if path.exists() else ""
    return {heading.strip(): " ".join(text.split()) for heading, text in _HINT.findall(source)}
