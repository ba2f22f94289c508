"""Remembering what has passed never changes what jsonschema says."""

import pytest
from jsonschema import Draft202012Validator

from sheets.core.clean_values import clean
from sheets.core.errors import Malformed
from sheets.core.paths import with_value
from sheets.core.schemas import schema_of
from sheets.core.validation import errors_in
from sheets.library.lookup import built_in_records
from sheets.systems.kinds import KINDS
from tests.making import sample


@pytest.mark.parametrize("record_id", ["wasp", "marksman", "dock-thug"])
def test_each_broken_value_is_found_in_a_record_that_has_just_passed(record_id):
    record = sample(record_id)
    schema = schema_of(record["kind"])
    plain = Draft202012Validator(schema.schema)
    assert list(errors_in(schema, record)) == []
    for path, _, value in schema.walk(record):
        broken = with_value(record, path, 1 if isinstance(value, bool) else True)
        found = [(tuple(each.absolute_path), each.message) for each in errors_in(schema, broken)]
        assert found and found == [(tuple(each.absolute_path), each.message) for each in plain.iter_errors(broken)]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if built_in_records(kind)])
def test_the_compendium_is_valid(kind):
    for entry in built_in_records(kind).values():
        assert clean(schema_of(kind), entry)["id"] == entry["id"]


def test_a_remembered_entry_is_a_copy_and_tells_true_from_1():
    gear = schema_of("character").children["gear"]
    clean(gear, [{"name": "Rope", "quantity": 1}])[0]["quantity"] = 9
    assert clean(gear, [{"name": "Rope", "quantity": 1}])[0]["quantity"] == 1
    with pytest.raises(Malformed):
        clean(gear, [{"name": "Rope", "quantity": True}])
