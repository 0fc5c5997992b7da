"""Strategies that spoil one part of a sound document, which gets further than random data would."""

import copy
from collections import defaultdict

from hypothesis import strategies as st

ODD_VALUES = [None, True, 0, -1, 1, 7, 10**9, 2**40, 0.5, "", "A1", "Z99", "axis", "<é>", [], {}]


def places_by_kind(document):
    """Every place in a document. Those that differ only in a list's index are of one kind."""
    kinds = defaultdict(list)

    def visit(value, place, kind):
        kinds[kind].append(place)
        if isinstance(value, list):
            for index, item in enumerate(value):
                visit(item, (*place, index), (*kind, "*"))
        elif isinstance(value, dict):
            is_lookup = len({type(item) for item in value.values()}) == 1 and len(value) > 8
            for key, item in value.items():
                visit(item, (*place, key), (*kind, "*" if is_lookup else key))

    visit(document, (), ())
    return [*kinds.values()][1:]


def value_at(document, place):
    for key in place:
        document = document[key]
    return document


def with_change(document, place, change):
    """`change(parent, key)` works on a copy, which shares all that it does not change."""
    changed = copy.copy(document)
    if len(place) == 1:
        change(changed, place[0])
    else:
        changed[place[0]] = with_change(document[place[0]], place[1:], change)
    return changed


def damaged(document):
    """One value is removed, or replaced by an odd one, or by another of its kind."""
    kinds = places_by_kind(document)

    @st.composite
    def strategy(draw):
        places = st.sampled_from(draw(st.sampled_from(kinds)))
        if draw(st.integers(0, 4)) == 4:
            return with_change(document, draw(places), lambda parent, key: parent.pop(key))
        value = draw(st.sampled_from(ODD_VALUES) | places.map(lambda x: value_at(document, x)))
        return with_change(document, draw(places), lambda x, key: x.__setitem__(key, value))

    return strategy()
