"""Edits written as text, such as sections.rear.engines=150."""

from typing import Any

from sheets.core.cleaning import unknown_field
from sheets.core.errors import Fault, Malformed
from sheets.core.fields import Field
from sheets.core.files import parse_json
from sheets.core.paths import Path, Record, dotted, value_at, with_value
from sheets.core.words import counted, in_sentence, listed, quoted, squash, suggestion
from sheets.library.choosing import stored_record
from sheets.library.library import Library
from sheets.library.records import clean_record, references
from sheets.rules.kinds import KINDS

_FIXED = ("kind", "id", "format")


def assign(library: Library, record_id: str, assignments: list[tuple[str, str]]) -> Record:
    def change(before: Record) -> Record:
        record, removed = before, set()
        for path_text, text in assignments:
            record, path_text = _by_position(record, path_text)
            path, field = _locate(record, path_text)
            if text.strip() == "" and value_at(record, path) is None:
                continue
            if text.strip() == "" and isinstance(path[-1], int):
                removed.add(path)
            else:
                record = with_value(record, path, _value(field, text, path_text))
        # Last, and from the end, so that every number means the entry that it meant at the start.
        for path in sorted(removed, reverse=True):
            record = with_value(record, path, None)
        return _with_names_resolved(library, clean_record(record, before["name"]), before)

    return library.update(record_id, change)


def _by_position(record: Record, text: str) -> tuple[Record, str]:
    """A list that files give as a map is also reached by name, as in weapon_groups.blades."""
    first, _, name = text.strip().partition(".")
    field = KINDS[record["kind"]].schema.children.get(first)
    if not (field and field.map and name) or name.partition(".")[0].isdecimal() or name.startswith("+"):
        return record, text
    key, value = field.map
    names = [entry.get(key, "").casefold() for entry in record.get(first, [])]
    if name.casefold() not in names:
        record, names = with_value(record, (first, len(names)), {key: name}), [*names, name.casefold()]
    return record, f"{first}.{names.index(name.casefold())}.{value}"


def _locate(record: Record, text: str) -> tuple[Path, Field]:
    field = KINDS[record["kind"]].schema
    path: Path = ()

    def refuse(step: str, reason: str) -> Malformed:
        return Malformed([Fault(dotted((*path, step)), reason)], record["name"])

    for step in text.strip().split("."):
        if field.type == "array":
            length = len(value_at(record, path) or ())
            if step != "+" and not (step.isdecimal() and len(step) < 9 and int(step) <= length):
                there = counted(length, "entry", "entries")
                raise refuse(step, f"The list has {there}, numbered from 0. Use {length} or + to add one.")
            path, field = (*path, length if step == "+" else int(step)), field.item
        elif field.is_scalar:
            raise refuse(step, f"{dotted(path)} has no fields of its own. It takes {field.allowed}.")
        elif name := field.spellings.get(squash(step)):
            path, field = (*path, name), field.children[name]
        else:
            raise refuse(step, unknown_field(field, step))
    if path[0] in _FIXED or KINDS[record["kind"]].schema.at(path[:1]).schema.get("readOnly"):
        raise Malformed([Fault(dotted(path), "This cannot be changed.")], record["name"])
    return path, field


def _value(field: Field, text: str, source: str) -> Any:
    if not text.strip():
        return None
    if not field.is_scalar and text.lstrip().startswith(("[", "{")):
        return parse_json(text, source)
    if field.shorthand:
        return {field.shorthand: text}
    if field.type == "array" and field.item.shorthand:
        return [{field.item.shorthand: part} for part in text.split(",") if part.strip()]
    if field.type == "array" and field.item.is_scalar:
        return [part for part in text.split(",") if part.strip()]
    return text


def _with_names_resolved(library: Library, record: Record, before: Record) -> Record:
    """A new reference may be given by name. One that fits nothing is refused."""
    known = {used for _, used in references(before)}
    for path, used in references(record):
        field = KINDS[record["kind"]].schema.at(path)
        if used in known or library.kind_of(used) in field.refers:
            continue
        if not library.named(used, field.refers):
            summaries = library.listing(field.refers).summaries
            wanted = listed((in_sentence(KINDS[kind].title) for kind in field.refers), "or")
            advice = suggestion(used, [*field.choices, *(each.id for each in summaries)])
            raise Malformed([Fault(dotted(path), f"There is no {wanted} {quoted(used)}.{advice}")], before["name"])
        record = with_value(record, path, stored_record(library, used, field.refers)["id"])
    return record
