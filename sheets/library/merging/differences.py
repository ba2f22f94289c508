"""Says how two versions of a record differ, in game words."""

from collections.abc import Iterator
from typing import Any

from sheets.core.fields import Field
from sheets.core.numbers import as_exact, as_stored
from sheets.core.paths import Record, entries_along
from sheets.core.words import capitalised, in_sentence, listed, quoted
from sheets.library.history.deltas import shared_ends
from sheets.library.merging.pairing import paired
from sheets.library.merging.three_way import Conflict
from sheets.systems.kinds import KINDS

_MOST_SHOWN = 300


def differences(old: Record, new: Record) -> str:
    """Such as "rear engines 70→60"."""
    return listed(changes(old, new), most=5) or "no difference"


def changes(old: Record, new: Record) -> list[str]:
    if new["kind"] != old["kind"]:
        return [f"it was a {in_sentence(KINDS[new['kind']].title)}"]
    fields = (each for name, each in KINDS[old["kind"]].schema.children.items() if name not in ("ancestry", "format"))
    return [text for field in fields for text in _changes(field, old.get(field.name), new.get(field.name), "")]


def _changes(field: Field, old: Any, new: Any, owner: str) -> Iterator[str]:
    if old == new or field.is_identity:
        return
    title = f"{owner} {in_sentence(field.title)}".strip()
    if field.schema.get("readOnly") or field.is_opaque:
        yield "wounds, ammunition or conditions" if field.name == "state" and not owner else title
    elif field.children and old is not None and new is not None:
        for name, child in field.children.items():
            yield from _changes(child, old.get(name), new.get(name), title if field.schema.get("x-short") else owner)
    elif field.type == "array":
        yield from _list_changes(field, old or [], new or [], owner)
    elif field.widget == "notes":
        yield f"{title} {'rewritten' if old and new else 'added' if new else 'cleared'}"
    elif field.is_scalar:
        yield f"{title} {'→'.join('(empty)' if each in (None, '') else _figure(each) for each in (old, new))}"
    else:
        yield title


def _list_changes(field: Field, old: list[Any], new: list[Any], owner: str) -> Iterator[str]:
    places, noun = paired(old, new), f"{owner} {in_sentence(field.item.title)}".strip()
    for entry, place in zip(new, places, strict=True):
        if place is None:
            yield f"{noun} {_called(field.item, entry)} added"
        else:
            yield from _changes(field.item, old[place], entry, f"{owner} {_name(field.item, old[place])}".strip())
    kept = [place for place in places if place is not None]
    gone = sorted(set(range(len(old))) - set(kept))
    yield from (f"{noun} {_called(field.item, old[place])} removed" for place in gone)
    if kept != sorted(kept):
        yield f"{owner} {in_sentence(field.title)} reordered".strip()


def _name(item: Field, entry: Any) -> str:
    """A pick goes by the compendium's name for it."""
    if not isinstance(entry, dict):
        return ""
    known_by = entry.get("name") or entry.get("ref") or next(iter(entry.values()), "")
    return str(item.children["ref"].choices.get(known_by, known_by) if "ref" in item.children else known_by)


def _called(item: Field, entry: Any) -> str:
    if isinstance(entry, dict):
        return _name(item, entry)
    return str(item.choices.get(entry, entry) if item.is_scalar else entry)


def _figure(value: Any) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def conflict_title(kind: str, conflict: Conflict) -> str:
    """Such as "Rope: quantity"."""
    schema, path = KINDS[kind].schema, conflict.path
    if path[:2] == ("state", "spent") and len(path) == 3:
        return capitalised(str(path[2]).replace("_", " ").replace(".", " "))
    groups = [schema.at(path[:end]) for end in range(1, len(path))]
    entry = next((_name(schema.at(each), conflict.entry) for each in reversed(entries_along(path))), "")
    owners = [*(each.title for each in groups if each.children and "x-short" in each.schema), entry]
    if isinstance(path[-1], int):
        return f"{schema.at(path).title} {entry}".strip()
    title = schema.at(path).title
    return f"{owner}: {in_sentence(title)}" if (owner := " ".join(filter(None, owners))) else title


def sum_told(kind: str, conflict: Conflict) -> str:
    """Such as "money (+500 here and -200 in the file make 640)"."""
    title = in_sentence(conflict_title(kind, conflict))
    if conflict.with_both_changes is None:
        return f"{title} (both sides added some)"
    here, there = (as_stored(as_exact(each) - as_exact(conflict.base)) for each in (conflict.mine, conflict.theirs))
    return f"{title} ({here:+,} here and {there:+,} in the file make {conflict.with_both_changes:,})"


def conflict_sides(kind: str, conflict: Conflict, most_letters: int = _MOST_SHOWN) -> tuple[str, str]:
    """How each side's value reads: mine, then theirs."""
    field = KINDS[kind].schema.at(conflict.path)

    def side(value: Any, other: Any) -> str:
        if value is None and conflict.path[:2] == ("state", "spent"):
            return "full"
        if value in (None, "", []):
            return "removed" if isinstance(conflict.path[-1], int) else "empty"
        if conflict.path[0] == "state" and isinstance(value, int):
            return f"down by {value}" if conflict.path[1] == "spent" else str(value)
        if field.name == "secret_notes" or field.schema.get("readOnly"):
            return "changed"
        if isinstance(value, dict):
            apart = (name for name in value if other is None or other.get(name) != value[name])
            shown = (f"{in_sentence(field.children[name].title)} {_figure(value[name])}" for name in apart)
            return "changed" if other is None else listed(shown, most=4)
        if isinstance(value, list):
            return listed((_called(field.item, each) for each in value), most=8)
        if field.widget == "notes":
            return _from_where_they_part(value, other or "", most_letters)
        return quoted(value) if field.type == "string" else _figure(value)

    return side(conflict.mine, conflict.theirs), side(conflict.theirs, conflict.mine)


def _from_where_they_part(text: str, other: str, most_letters: int) -> str:
    start = max(0, shared_ends(text, other)[0] - most_letters // 4) if len(text) > most_letters else 0
    part = " ".join(text[start : start + most_letters].split())
    return f'"{"..." * bool(start)}{part}{"..." * (start + most_letters < len(text))}"'
