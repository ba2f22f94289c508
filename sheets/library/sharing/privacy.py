"""What an export leaves out of a record. Every way out of the library but a whole backup passes through here."""

from collections.abc import Iterable
from dataclasses import replace

from sheets.core.paths import Record, with_value
from sheets.library.ancestry import Ancestry, ancestry_of, with_ancestry, without_ancestry
from sheets.systems.kinds import KINDS

NOTHING: frozenset[str] = frozenset()
NOT_EXPORTED = frozenset({"secret_notes"})
NOT_PRINTED = NOT_EXPORTED | {"tags", "log"}
NOT_NEEDED = NOT_PRINTED | {"notes"}
"""These are left out of a record that is exported only so that another can be worked out."""

PRIVATE_FIELDS = ("notes", "tags", "secret_notes")


def withheld(record: Record, names: frozenset[str]) -> Record:
    """The record with these fields emptied, and with an ancestry that says so."""
    fields = KINDS[record["kind"]].schema.children
    names &= fields.keys()
    if not names:
        return record
    ancestry = ancestry_of(record)
    record = record | {name: fields[name].schema["default"] for name in names}
    if "log" in names:
        record |= {"undone": [], "designs": [_frozen(map(_figures_only, design)) for design in record["designs"]]}
    elif record["kind"] == "battle":
        undone = [{**each, "designs": [*map(_without_remarks, each["designs"])]} for each in record["undone"]]
        record |= {"undone": undone, "designs": [*map(_without_remarks, record["designs"])]}
    return with_ancestry(record, replace(ancestry, left_out=ancestry.left_out | names))


def as_deployed(design: list[Record]) -> list[Record]:
    """A battle's frozen copies hold no secrets."""
    return _frozen(withheld(record, NOT_EXPORTED) for record in design)


def _without_remarks(design: list[Record]) -> list[Record]:
    return _frozen(withheld(record, NOT_NEEDED) for record in design)


def _frozen(design: Iterable[Record]) -> list[Record]:
    """They are not versions of anything. A gun keeps only its origin, by which loot finds the library's own."""
    unit, *parts = design
    return [without_ancestry(unit), *(with_ancestry(each, Ancestry(ancestry_of(each).origin)) for each in parts)]


def _figures_only(record: Record) -> Record:
    """A printed battle is attached to its first page, which shows no unit's notes and names no bonus."""
    for path, field, _ in KINDS[record["kind"]].schema.walk(record):
        if field.name == "source":
            record = with_value(record, path, "")
    return withheld(record, NOT_NEEDED)
