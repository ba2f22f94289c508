"""Says how two versions of a record differ, in game words."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from sheets.core.entries import without_id
from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.numbers import as_exact, as_stored
from sheets.core.paths import Record, entries_along, with_value
from sheets.core.words import capitalised, counted, in_sentence, listed, quoted
from sheets.engine.campaign import Campaign
from sheets.library.history.deltas import shared_ends
from sheets.library.merging.entry_pairs import paired
from sheets.library.merging.three_way import Conflict
from sheets.systems.kinds import KINDS

_MOST_SHOWN = 300
_LONGEST_NAME = 200


class Alteration(NamedTuple):
    """One thing that differs between two versions."""

    subject: str
    """What differs, as it reads mid-sentence, such as "rear engines"."""
    old_and_new: tuple[str, str] | None = None
    verb: str = ""
    """Such as "added", where there are no two values to show."""

    def __str__(self) -> str:
        return f"{self.subject} {'→'.join(self.old_and_new) if self.old_and_new else self.verb}".strip()


def alterations_in_brief(old: Record, new: Record, campaign: Campaign) -> str:
    """Such as "rear engines 70→60". The campaign gives the names of the records that they link to."""
    return listed(alteration_lines(old, new, campaign), most=5) or "no difference"


def alteration_lines(old: Record, new: Record, campaign: Campaign) -> list[str]:
    return list(map(str, alterations(old, new, campaign)))


def alterations(old: Record, new: Record, campaign: Campaign) -> list[Alteration]:
    if new["kind"] != old["kind"]:
        return [Alteration(f"it was a {KINDS[new['kind']].noun}")]
    fields = (each for name, each in KINDS[old["kind"]].schema.children.items() if name not in ("ancestry", "format"))
    return [
        found for each in fields for found in _alterations(each, old.get(each.name), new.get(each.name), "", campaign)
    ]


def with_stats_titled(version: Record, now: Record, campaign: Campaign) -> Record:
    """Each bonus names its stat as the record's sheet now does, and not by its key, so that users can read it."""
    fields = KINDS[version["kind"]].schema.walk(version)
    keys = {path: value for path, field, value in fields if field.widget == "stat" and value}
    targets = campaign.sheet_of(now).bonus_targets.values() if keys else ()
    titles = {key: title for each in targets for key, title in each.items()}
    for path, key in keys.items():
        version = with_value(version, path, titles.get(key) or key.replace("_", " ").replace(".", " "))
    return version


def _alterations(field: Field, old: Any, new: Any, owner: str, campaign: Campaign) -> Iterator[Alteration]:
    if old == new or field.is_identity:
        return
    title = f"{owner} {in_sentence(field.title)}".strip()
    if field.schema.get("readOnly") or field.is_opaque:
        yield Alteration("wounds, ammunition or conditions" if field.name == "state" and not owner else title)
    elif field.children and old is not None and new is not None:
        inner_owner = title if _is_named_with_its_fields(field) else owner
        for name, child in field.children.items():
            yield from _alterations(child, old.get(name), new.get(name), inner_owner, campaign)
    elif field.type == "array":
        yield from _list_alterations(field, old or [], new or [], owner, campaign)
    elif field.widget == "notes" and old and new:
        yield Alteration(title, verb="rewritten")
    elif field.widget == "notes":
        yield Alteration(title, verb="added" if new else "cleared")
    elif field.is_scalar:
        yield Alteration(title, _sides_of(field, old, new, campaign))
    else:
        yield Alteration(title)


def _is_named_with_its_fields(group: Field) -> bool:
    """A hull's section is named with its fields, as in "rear engines". A grid, as of scores, is not."""
    return bool(group.children) and "x-short" in group.schema and group.widget != "grid"


def _sides_of(field: Field, old: Any, new: Any, campaign: Campaign) -> tuple[str, str]:
    was, now = ("(empty)" if each in (None, "") else _called(field, each, campaign) for each in (old, new))
    return (was, now) if was != now else (was, f"another {now}")


def _list_alterations(
    field: Field, old: list[Any], new: list[Any], owner: str, campaign: Campaign
) -> Iterator[Alteration]:
    item = field.item
    is_prose = _is_known_by_prose(item)
    places = paired(*_without_ids_where_unchanged(old, new)) if is_prose else paired(old, new)
    noun = f"{owner} {in_sentence(item.title)}".strip()

    def of_entry(entry: Any, verb: str) -> Alteration:
        return Alteration(f"{noun} {_called(item, entry, campaign)}", verb=verb)

    for entry, place in zip(new, places, strict=True):
        if place is None:
            yield of_entry(entry, "added")
        elif is_prose:
            yield from [of_entry(entry, "changed")] if without_id(old[place]) != without_id(entry) else []
        elif old[place] != entry:
            was = _with_its_designs_lists(item, old[place], entry, campaign)
            now = _with_its_designs_lists(item, entry, old[place], campaign)
            told = list(_alterations(item, was, now, f"{owner} {entry_name(item, was, campaign)}".strip(), campaign))
            yield from told or ([of_entry(entry, "changed")] if was == now else [])
    kept = [place for place in places if place is not None]
    gone = sorted(set(range(len(old))) - set(kept))
    yield from (of_entry(old[place], "removed") for place in gone)
    if kept != sorted(kept):
        yield Alteration(f"{owner} {in_sentence(field.title)}".strip(), verb="reordered")


def _is_known_by_prose(item: Field) -> bool:
    """A journal's entry has no name. It has only a text, which is too long to give in full."""
    first = next(iter(item.children.values()), None)
    return first is not None and first.schema.get("maxLength", 0) > _LONGEST_NAME


def _without_ids_where_unchanged(old: list[Any], new: list[Any]) -> tuple[list[Any], list[Any]]:
    """The usual id of an entry with no name is its place in the list, so a merge may give that id to another."""
    in_both = {repr(without_id(each)) for each in old} & {repr(without_id(each)) for each in new}

    def bared(entries: list[Any]) -> list[Any]:
        return [without_id(each) if repr(without_id(each)) in in_both else each for each in entries]

    return bared(old), bared(new)


def _with_its_designs_lists(item: Field, entry: Any, other: Any, campaign: Campaign) -> Any:
    """If only the other entry has a list of its own, such as attachments, this one gets its design's."""
    if not (isinstance(entry, dict) and isinstance(other, dict)):
        return entry
    followed = [name for name in other.keys() - entry.keys() if item.children[name].follows_design]
    design = _linked(item.children[item.shorthand], entry[item.shorthand], campaign) if followed else None
    return entry | {name: design[name] for name in followed if design and name in design}


def _linked(field: Field, value: Any, campaign: Campaign) -> Record | None:
    with suppress(Refusal):
        return campaign.find(value) if field.refers and isinstance(value, str) and value else None
    return None


def entry_name(item: Field, entry: Any, campaign: Campaign) -> str:
    """An entry with no name of its own goes by that of its pick or its design."""
    if not (isinstance(entry, dict) and entry):
        return ""
    known_by = next((name for name in ("name", "ref") if entry.get(name)), next(iter(entry)))
    name = _called(item.children[known_by], entry[known_by], campaign)
    return quoted(name) if _is_known_by_prose(item) else name


def _called(field: Field, value: Any, campaign: Campaign) -> str:
    if isinstance(value, dict):
        return entry_name(field, value, campaign)
    if field.is_scalar and isinstance(value, str) and value in field.choices:
        return str(field.choices[value])
    record = _linked(field, value, campaign)
    return str(record["name"]) if record else _figure(value)


def _figure(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def conflict_title(kind: str, conflict: Conflict, campaign: Campaign) -> str:
    """Such as "Rope: quantity"."""
    schema, path = KINDS[kind].schema, conflict.path
    if path[:2] in (("state", "spent"), ("state", "conditions")) and len(path) == 3:
        return capitalised(str(path[2]).replace("_", " ").replace(".", " "))
    groups = [schema.at(path[:end]) for end in range(1, len(path))]
    entry = next((entry_name(schema.at(each), conflict.entry, campaign) for each in reversed(entries_along(path))), "")
    owners = [*(each.title for each in groups if _is_named_with_its_fields(each)), entry]
    if isinstance(path[-1], int):
        return f"{schema.at(path).title} {entry}".strip()
    title = schema.at(path).title
    return f"{owner}: {in_sentence(title)}" if (owner := " ".join(filter(None, owners))) else title


def sum_told(kind: str, conflict: Conflict, campaign: Campaign) -> str:
    """Such as "money (+500 here and -200 in the file make 640)"."""
    title = in_sentence(conflict_title(kind, conflict, campaign))
    if conflict.with_both_changes is None:
        return f"{title} (both sides added some)"
    here, there = (as_stored(as_exact(each) - as_exact(conflict.base)) for each in (conflict.mine, conflict.theirs))
    return f"{title} ({here:+,} here and {there:+,} in the file make {conflict.with_both_changes:,})"


def conflict_sides(
    kind: str, conflict: Conflict, campaign: Campaign, most_letters: int = _MOST_SHOWN
) -> tuple[str, str]:
    """How each side's value reads: mine, then theirs."""
    field = KINDS[kind].schema.at(conflict.path)
    is_spent = conflict.path[0] == "state" and conflict.path[-2:-1] == ("spent",)

    def side(value: Any, other: Any) -> str:
        if conflict.path[0] == "state" and conflict.path[-2:-1] == ("conditions",):
            return _condition_told(value[0]) if value else "off"
        if value is None and is_spent:
            return "full"
        if value in (None, "", []):
            return "removed" if isinstance(conflict.path[-1], int) else "empty"
        if conflict.path[0] == "state" and isinstance(value, int):
            return f"down by {value}" if is_spent else _figure(value)
        if conflict.path[0] == "state" and isinstance(value, str):
            return quoted(value)
        if field.name == "secret_notes" or field.schema.get("readOnly"):
            return "changed"
        if isinstance(value, dict):
            apart = (name for name in value if other is None or other.get(name) != value[name])
            shown = (f"{in_sentence(field.children[name].title)} {_figure(value[name])}" for name in apart)
            return "changed" if other is None else listed(shown, most=4)
        if isinstance(value, list):
            return listed((_called(field.item, each, campaign) for each in value), most=8)
        if field.widget == "notes":
            return _from_where_they_part(value, other or "", most_letters)
        return quoted(_called(field, value, campaign)) if field.type == "string" else _figure(value)

    return side(conflict.mine, conflict.theirs), side(conflict.theirs, conflict.mine)


def _condition_told(condition: Record) -> str:
    amount = f" at {condition['amount']:,}" if condition.get("amount", 1) != 1 else ""
    return f"on{amount}" + (f" for {counted(condition['rounds'], 'round')}" if "rounds" in condition else "")


def _from_where_they_part(text: str, other: str, most_letters: int) -> str:
    start = max(0, shared_ends(text, other)[0] - most_letters // 4) if len(text) > most_letters else 0
    part = " ".join(text[start : start + most_letters].split())
    return f'"{"..." if start else ""}{part}{"..." if start + most_letters < len(text) else ""}"'
