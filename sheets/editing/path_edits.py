"""Edits written as text, such as sections.rear.engines=150 or money+=120."""

from typing import Any

from sheets.core.clean_values import clean, unknown_field
from sheets.core.comma_lists import split_entries
from sheets.core.errors import Fault, Malformed, Refusal
from sheets.core.fields import Field
from sheets.core.files import parse_json
from sheets.core.numbers import with_plain_minus
from sheets.core.paths import Path, Record, dotted, value_at, with_value
from sheets.core.sums import added
from sheets.core.words import counted, listed, quoted, squash, suggestion
from sheets.editing.consequences import with_consequences
from sheets.editing.followed_lists import followed_list, with_own_list
from sheets.engine.references import references
from sheets.library.history.changes import Change
from sheets.library.library import Library
from sheets.library.lookup import stored_record
from sheets.library.records import clean_record
from sheets.systems.kinds import KINDS

_FIXED = ("kind", "id", "format")


def assign(library: Library, record_id: str, assignments: list[tuple[str, str]]) -> Record:
    def change(before: Record) -> Record:
        record, removed = before, set()
        for path_text, text in assignments:
            path_text, sign = _without_sign(path_text)
            record, path_text = _by_position(record, path_text, is_removal=not (text.strip() or sign))
            record = _with_list_made_its_own(library, record, before, path_text)
            path, field = _locate(record, path_text)
            if sign:
                start = _with_picks_filled_in(library, record) if field.is_from_pick else record
                record = with_value(record, path, _adjusted(start, path, field, sign, text, before["name"]))
                continue
            if text.strip() == "" and value_at(record, path) is None:
                continue
            if text.strip() == "" and isinstance(path[-1], int):
                removed.add(path)
            else:
                record = with_value(record, path, _value(field, text, path, before["name"]))
        # Entries are removed last, and from the end, so that each number means the entry that it did at first.
        for path in sorted(removed, reverse=True):
            record = with_value(record, path, None)
        record = _with_names_resolved(library, clean_record(record, before["name"]), before)
        return with_consequences(before, record, library.campaign())

    with library.recording(Change(library.author)):
        return library.update(record_id, change)


def _without_sign(text: str) -> tuple[str, str]:
    """Splits the sign off money+ or money-. The plus of tags.+ is a step of the path."""
    text = text.strip()
    path, sign = text[:-1].rstrip(), with_plain_minus(text[-1:])
    return (path, sign) if sign in ("+", "-") and path and not path.endswith(".") else (text, "")


def _with_picks_filled_in(library: Library, record: Record) -> Record:
    cleaned = clean_record(record, record["name"])
    return cleaned | dict(library.campaign().derive(cleaned).filled)


def _with_list_made_its_own(library: Library, record: Record, before: Record, text: str) -> Record:
    """An edit to one entry of a list that follows its design's starts from the design's list."""
    if not (parent := text.rpartition(".")[0]):
        return record
    path, _ = _locate(record, parent)
    if not followed_list(KINDS[record["kind"]].schema, record, path):
        return record
    resolved = _with_names_resolved(library, clean_record(record, record["name"]), before)
    return with_own_list(record, path, _with_picks_filled_in(library, resolved))


def _adjusted(record: Record, path: Path, field: Field, sign: str, amount: str, source: str) -> int | float:
    try:
        return added(field, _number_at(record, path, field, sign), sign, amount).result
    except Refusal as refusal:
        reason = refusal.faults[0].reason if isinstance(refusal, Malformed) else str(refusal)
        raise Malformed([Fault(dotted(path), reason)], source) from None


def _number_at(record: Record, path: Path, field: Field, sign: str) -> Any:
    if not field.is_number:
        adds_entry = field.type == "array" and sign == "+"
        advice = f"To add an entry, use {dotted(path)}.+=VALUE." if adds_entry else f"It takes {field.allowed}."
        raise Refusal(f"{sign}= works on numbers, and this is not one. {advice}")
    value = value_at(record, path)
    if type(value) not in (int, float):
        value = clean(field, value)  # Gives the default, or reads what an earlier edit of this command typed.
    if value is None:
        raise Refusal(f"It is empty, so there is no number to change. Set one with {dotted(path)}=N.")
    return value


def _by_position(record: Record, text: str, is_removal: bool) -> tuple[Record, str]:
    """A list that files give as a map is also reached by name, as in weapon_groups.blades."""
    first, _, name = text.strip().partition(".")
    field = KINDS[record["kind"]].schema.children.get(first)
    if not (field and field.map and name) or name.partition(".")[0].isdecimal() or name.startswith("+"):
        return record, text
    key, value = field.map
    names = [entry.get(key, "").casefold() for entry in record.get(first, [])]
    if is_removal:
        return record, f"{first}.{[*names, name.casefold()].index(name.casefold())}"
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


def _value(field: Field, text: str, path: Path, source: str) -> Any:
    if not text.strip():
        return None
    if not field.is_scalar and text.lstrip().startswith(("[", "{")):
        parsed = parse_json(text, dotted(path))
        return _in_full(field, parsed, path, source) if field.type == "array" else parsed
    if field.is_growing_amount:
        return _in_full(field, text, path, source)
    if field.shorthand:
        return {field.shorthand: text}
    if field.type == "array" and field.item.shorthand:
        return [{field.item.shorthand: part} for part in split_entries(text)]
    if field.type == "array" and field.item.is_scalar:
        return split_entries(text)
    return text


def _in_full(field: Field, entries: Any, path: Path, source: str) -> Any:
    """A list or an amount may be written short, and a later edit of the same command must find its parts."""
    try:
        return clean(field, entries)
    except Malformed as malformed:
        faults = [Fault(f"{dotted(path)}.{each.path}".rstrip("."), each.reason) for each in malformed.faults]
        raise Malformed(faults, source) from None


def _with_names_resolved(library: Library, record: Record, before: Record) -> Record:
    """A new reference may be given by name. One that fits nothing is refused."""
    known = {used for _, used in references(before)}
    for path, used in references(record):
        field = KINDS[record["kind"]].schema.at(path)
        if used in known or library.kind_of(used) in field.refers:
            continue
        if not library.named(used, field.refers):
            summaries = library.listing(field.refers).summaries
            wanted = listed((KINDS[kind].noun for kind in field.refers), "or")
            advice = suggestion(used, [*field.choices, *(each.id for each in summaries)])
            raise Malformed([Fault(dotted(path), f"There is no {wanted} {quoted(used)}.{advice}")], before["name"])
        record = with_value(record, path, stored_record(library, used, field.refers)["id"])
    return record
