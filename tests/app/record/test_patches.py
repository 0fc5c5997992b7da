import copy

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.record.patches import applied, between_objects

KEYS = st.sampled_from("abcd")
LEAVES = st.none() | st.integers(0, 3) | st.sampled_from("wxyz")
VALUES = st.recursive(LEAVES, lambda x: st.lists(x, max_size=6) | st.dictionaries(KEYS, x))
OBJECTS = st.dictionaries(KEYS, VALUES | st.lists(st.sampled_from("ABCDEFGH"), unique=True))


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(OBJECTS, OBJECTS)
def test_a_stored_patch_turns_one_value_into_the_other_and_spoils_neither(old, new):
    untouched = copy.deepcopy(old)
    patch = orjson.loads(orjson.dumps(between_objects(old, new)))
    assert applied(old, patch) == new
    assert old == untouched
    assert (patch == {}) == (old == new)


@pytest.mark.parametrize(
    ("patch", "after"),
    [
        ({"a": [None]}, {"a": None, "b": ["x", "y", "z"]}),
        ({"a": []}, {"b": ["x", "y", "z"]}),
        ({"a": {"0": {"n": [2]}}}, {"a": [{"n": 2}], "b": ["x", "y", "z"]}),
        ({"b": [[0, 2], [[0, "v"], [2, "w"]]]}, {"a": [{"n": 1}], "b": ["v", "y", "w"]}),
    ],
)
def test_each_form_in_the_manual_means_what_it_says(patch, after):
    assert applied({"a": [{"n": 1}], "b": ["x", "y", "z"]}, patch) == after


def test_a_tuple_is_the_list_that_it_is_stored_as():
    assert between_objects({"a": [["x"], [1]]}, {"a": (("x",), (1,))}) == {}
