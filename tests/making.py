"""Records and sheets for tests."""

import json
from functools import cache
from pathlib import Path

from sheets.core.paths import undotted, with_value
from sheets.core.resources import TEMPLATES
from sheets.engine.campaign import Campaign
from sheets.formats.input_files import read_records
from sheets.library.ancestry import without_ancestry
from sheets.library.records import clean_record
from sheets.systems.calculators import calculator_named
from sheets.systems.kinds import CATALOG


@cache
def samples():
    files = sorted((TEMPLATES / "samples").glob("*.json"))
    return {record["id"]: record for path in files for record in read_records(path)}


def record(kind, id="it", **fields):
    return clean_record({"kind": kind, "id": id, "name": id.title()} | fields)


def sample(id, changes=None):
    changed = samples()[id]
    for path, value in (changes or {}).items():
        changed = with_value(changed, undotted(path), value)
    return clean_record(changed)


def campaign_with(*records, memory=None, **house_rules):
    rules = record("house_rules", "house", **house_rules) if house_rules else None
    return Campaign(CATALOG, (samples() | {each["id"]: each for each in records}).get, lambda: rules, memory=memory)


def sheet(subject, *others, **house_rules):
    return campaign_with(subject, *others, **house_rules).derive(subject)


def stats(subject, *others, **house_rules):
    return json.loads(json.dumps(sheet(subject, *others, **house_rules).stats_as_json()))


def messages(subject, *others, **house_rules):
    return [problem.message for problem in sheet(subject, *others, **house_rules).problems]


def calc(name, house_rules=None, **inputs):
    result = calculator_named(name).run(inputs, campaign_with(**house_rules or {}))
    return json.loads(json.dumps(result.stats_as_json()))


def has(actual, expected):
    found = {key: actual.get(key, "<missing>") for key in expected}
    assert found == expected, {key: value for key, value in found.items() if value != expected[key]}


def stored(library, id):
    """Without its ancestry, which is random."""
    return without_ancestry(library.require(id))


def write(name, data):
    Path(name).write_text(json.dumps(data))
    return name


def contents(folder):
    """The lock and the index's cache hold nothing of the user's."""
    files = (path for path in Path(folder).rglob("*") if path.is_file() and path.name != ".lock")
    return {path: path.read_bytes() for path in files if path.relative_to(folder).parts[0] != "cache"}
