"""Makes a record stand on its own, and give away no more than its sheet shows."""

from collections.abc import Collection
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record, value_at, with_value
from sheets.library.records import references
from sheets.rules.builder import Campaign
from sheets.rules.kinds import KINDS


def without_remarks(record: Record) -> Record:
    return {**record, "notes": "", "tags": []}


def linked_at(record: Record, path: tuple[str | int, ...], campaign: Campaign) -> Record | None:
    try:
        linked = campaign.find(value_at(record, path))
    except Refusal:
        return None
    return linked if linked and linked["kind"] in KINDS[record["kind"]].schema.at(path).refers else None


def frozen(record: Record, campaign: Campaign, keep: Collection[str]) -> Record:
    """With each link to a person replaced by the typed-in fields that give the same figures."""
    schema = KINDS[record["kind"]].schema
    for path, used in references(record):
        sources: dict[str, str] = schema.at(path).schema.get("x-freezes", {})
        if not sources or used in keep or not (person := linked_at(record, path, campaign)):
            continue
        linked = value_at(record, path[:-1])
        unlinked, stats = with_value(linked, path[-1:], None), campaign.sheet_of(person).stats
        for name, source in sources.items():
            field = schema.at((*path[:-1], name))
            if field.applies_among(unlinked) and (not field.applies_among(linked) or linked[name] == ""):
                value: Any = stats[source].value.amount if source in stats else person[source]
                is_number = field.type == "integer"
                unlinked[name] = (
                    max(field.schema["minimum"], min(value, field.schema["maximum"])) if is_number else value
                )
        record = with_value(record, path[:-1], unlinked)
    return record
