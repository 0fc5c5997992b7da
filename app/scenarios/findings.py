"""Turns a model's complaint into a sentence, and finds the line that it is about."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pydantic_core import ErrorDetails

from app.scenarios.mistakes import Mistake
from app.scenarios.tree import Node
from rules.core.data import Place, did_you_mean
from rules.core.prose import listing

_SHAPES = {
    "tuple_type": "a list in [ ]",
    "list_type": "a list in [ ]",
    "frozen_set_type": "a list in [ ]",
    "dict_type": "a table",
    "model_type": "a table",
    "string_type": "text in quotes",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
}
_QUOTED = re.compile(r"'([^']*)'")


def explain(tree: Node, errors: Sequence[ErrorDetails]) -> Iterator[Mistake]:
    """One mistake for each value that pydantic refused, however many ways it tried to read it."""
    refused: dict[Place, list[ErrorDetails]] = defaultdict(list)
    missing: dict[Place, list[str]] = defaultdict(list)
    places = [tree.nearest(error["loc"])[0] for error in errors]
    for place, error in zip(places, errors, strict=True):
        if error["type"] == "missing":
            step = error["loc"][-1]
            missing[place].append(f"entry {step + 1}" if isinstance(step, int) else step)
        elif error["type"] in ("value_error", "assertion_error"):
            yield locate(tree, str(error["ctx"]["error"]), place)
        else:
            refused[place].append(error)
    for place, keys in missing.items():
        cause = f"{listing(keys)} {'is' if len(keys) == 1 else 'are'} missing"
        yield tree.nearest(place)[1].mistake(f"{_name(place)}: {cause}".removeprefix(": "))
    for place, attempts in refused.items():
        deeper = any(len(x) > len(place) and x[: len(place)] == place for x in places)
        if (not deeper and place not in missing) or attempts[0]["loc"][-1] == "[key]":
            yield tree.nearest(place)[1].mistake(_refusal(place, attempts))


def _name(place: Place) -> str:
    """A place as its own file names it. The line tells which member of a list is meant."""
    steps = place[1:] if place[:1] in (("map",), ("counters",), ("setup",)) else place
    return ".".join(step for step in steps if isinstance(step, str))


def _refusal(place: Place, attempts: list[ErrorDetails]) -> str:
    value, choices, wanted = attempts[0]["input"], [], []
    for error in attempts:
        context = error.get("ctx", {})
        if error["type"] in ("enum", "literal_error"):
            choices += _QUOTED.findall(context["expected"]) or [context["expected"]]
        elif error["type"] in ("too_short", "too_long"):
            limit = context.get("min_length", context.get("max_length"))
            bound = "at least" if error["type"] == "too_short" else "at most"
            return f"{_name(place)} has {len(value)} entries, and should have {bound} {limit}"
        elif error["type"] == "string_pattern_mismatch" and place[-1] == "id":
            wanted.append("a short run of the letters a to z, digits and hyphens")
        elif error["type"] == "string_too_short" and not value:
            return f"{_name(place)} is empty"
        elif error["type"] in _SHAPES:
            wanted.append(_SHAPES[error["type"]])
        else:
            return f"{_name(place)}: `{value}` {error['msg'].split(' ', 1)[-1]}"
    shown = "this" if isinstance(value, dict | list) else f"`{value}`"
    options = listing(dict.fromkeys([*choices, *wanted]), "or")
    return f"{_name(place)}: {shown} should be {options}{did_you_mean(str(value), choices)}"


def mention(cause: str, word: object) -> int | None:
    """Where a sentence quotes a key or a value, if it does."""
    text = str(word)
    if not any(map(str.isalnum, text)) or text.removesuffix("s").split("_")[0] not in cause:
        return None
    pattern = re.escape(text).replace("_", "[_ ]") + ("?" if re.search("..s$", text) else "")
    found = re.search(rf"(?<![\w-]){pattern}(?!\w|-[a-z])", cause)
    return found.start() if found else None


def locate(tree: Node, cause: str, within: Place = ()) -> Mistake:
    """The line that a sentence is about, judged by the keys and values that it quotes."""
    start = tree.nearest(within)[1]
    # What follows a semicolon is advice, which quotes values that are not at fault.
    complaint = cause.split(";")[0]
    best, best_rank = start, (0, True, 0, 0)
    for place, node in start.walk():
        words = {step for step in place if isinstance(step, str)}
        if not isinstance(node.value, dict | list):
            words.add(str(node.value))
        quoted = {word: at for word in words if (at := mention(complaint, word)) is not None}
        score = sum(map(_weight, quoted))
        if len(place) == 1 and mention(cause, f"{place[0]} table".replace("_", " ")) is not None:
            score += 2
        # A feature's name says less about where it is wrong than the values quoted with it.
        rank = (score, place[-1:] != ("name",), -len(place), -sum(quoted.values()))
        if rank > best_rank:
            best, best_rank = node, rank
    return best.mistake(cause)


def _weight(word: str) -> int:
    """A name or a label is rarely in a sentence by chance, as a plain word or a number may be."""
    if word.lstrip("-").isdigit():
        return 2
    return 1 if re.fullmatch("[a-z_]+", word) else 5
