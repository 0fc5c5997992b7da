"""What turns one JSON value into another. This is a stored format; docs/formats.md describes it.

RFC 6902 would spell out a path for each change, and its libraries compare every value. A position
shares nearly all its parts with the one before, and these are passed over by their identity.

>>> before = {"hex": "G2", "marks": ["dug in"], "held": ["A1", "C3"]}
>>> after = {"hex": "G3", "held": ["A1", "B2", "C3"]}
>>> patch = between_objects(before, after)
>>> patch
{'hex': ['G3'], 'held': [[], [[1, 'B2']]], 'marks': []}
>>> applied(before, patch) == after
True
"""

from collections.abc import Hashable, Sequence
from typing import Any

import orjson

from rules.core.data import Json

Patch = Json | list[Any]
_REMOVED: list[Any] = []
_ARRAY = (list, tuple)


def between_objects(old: Json, new: Json) -> Json:
    """Empty if they are equal."""
    patch: Json = {}
    for key, value in new.items():
        if key not in old:
            patch[key] = [value]
        elif old[key] is not value and (part := _between(old[key], value)):
            patch[key] = part
    if gone := old.keys() - new.keys():
        patch |= dict.fromkeys(sorted(gone), _REMOVED)
    return patch


def _between(old: object, new: object) -> Patch | None:
    if old == new:
        return None
    if isinstance(old, dict) and isinstance(new, dict):
        return between_objects(old, new)
    if isinstance(old, _ARRAY) and isinstance(new, _ARRAY):
        return _between_arrays(old, new)
    return [new]


def _between_arrays(old: Sequence[Any], new: Sequence[Any]) -> Patch | None:
    if len(old) == len(new) and not (new and isinstance(new[0], str)):
        pairs = enumerate(zip(old, new, strict=True))
        return {str(i): part for i, (x, y) in pairs if x is not y and (part := _between(x, y))}
    had, has = _keys(old), _keys(new)
    if had == has:
        return None
    kept = {*had} & {*has}
    is_in_order = [x for x in had if x in kept] == [x for x in has if x in kept]
    if not is_in_order or len(kept) < 2:
        return [new]
    dropped = [index for index, key in enumerate(had) if key not in kept]
    return [dropped, [[index, new[index]] for index, key in enumerate(has) if key not in kept]]


def _keys(items: Sequence[Any]) -> list[Hashable]:
    return [x if type(x) is str else orjson.dumps(x, option=orjson.OPT_NON_STR_KEYS) for x in items]


def applied(old: Any, patch: Patch) -> Any:  # noqa: ANN401 - any JSON value
    """The new value. `old` is left as it is, and lends it what has not changed."""
    if isinstance(patch, dict):
        return _edited_object(old, patch) if isinstance(old, dict) else _edited_array(old, patch)
    if len(patch) == 1:
        return patch[0]
    items, (dropped, inserted) = [*old], patch
    for index in reversed(dropped):
        del items[index]
    for index, item in inserted:
        items.insert(index, item)
    return items


def _edited_object(old: Json, patch: Json) -> Json:
    new = old.copy()
    for key, part in patch.items():
        if part == _REMOVED:
            del new[key]
        else:
            new[key] = applied(old.get(key), part)
    return new


def _edited_array(old: Sequence[Any], patch: Json) -> list[Any]:
    new = [*old]
    for index, part in patch.items():
        new[int(index)] = applied(old[int(index)], part)
    return new
