"""The quick check never passes what jsonschema would refuse, and passes what is usual."""

import pytest
from jsonschema import Draft202012Validator

from sheets.core.cleaning import clean
from sheets.core.errors import Malformed
from sheets.core.quick_check import quick_check
from sheets.core.schemas import schema_of
from sheets.library.templates import starters
from sheets.systems.kinds import KINDS

VALUES = [
    *(None, True, False, 0, 1, -1, 1.0, 0.5, 10**12, "", "a", "1", "a" * 200_001),
    *([], [1], [1, 1], [1, True], ["a", "a"], [[]], [{}], [0] * 2001, {}, {"a": 1}, {"name": "a"}, {"a": "b" * 400}),
]


def nodes(schema):
    yield schema
    for inner in (*schema.get("properties", {}).values(), schema.get("items"), schema.get("additionalProperties")):
        yield from nodes(inner) if isinstance(inner, dict) else ()


@pytest.mark.parametrize("kind", KINDS)
def test_it_passes_nothing_that_jsonschema_refuses(kind):
    for node in nodes(schema_of(kind).schema):
        edges = [node[each] + step for each in ("minimum", "maximum") if each in node for step in (-1, 0, 1)]
        edges += ["a" * (node["maxLength"] + step) for step in (0, 1) if "maxLength" in node]
        passed = filter(quick_check(node), [*VALUES, *edges, *node.get("enum", ())])
        assert all(map(Draft202012Validator(node).is_valid, passed)), node


def test_it_passes_every_starter():
    assert all(schema_of(each["kind"]).surely_takes(each) for each in starters().values())


def test_an_unknown_keyword_is_a_doubt():
    assert not quick_check({"type": "integer", "multipleOf": 2})(3)


def test_a_remembered_entry_is_a_copy_and_tells_true_from_1():
    gear = schema_of("character").children["gear"]
    clean(gear, [{"name": "Rope", "quantity": 1}])[0]["quantity"] = 9
    assert clean(gear, [{"name": "Rope", "quantity": 1}])[0]["quantity"] == 1
    with pytest.raises(Malformed):
        clean(gear, [{"name": "Rope", "quantity": True}])
