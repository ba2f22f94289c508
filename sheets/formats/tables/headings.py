"""Which fields a column's heading may mean. The spellings come from the schemas."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from sheets.core.fields import Field
from sheets.core.paths import Path, dotted, undotted
from sheets.core.words import in_sentence, squash
from sheets.systems.kinds import KINDS

TABLE_KINDS = [kind for kind in KINDS if kind not in ("battle", "house_rules")]
VERSION = "sheets version"
"""The heading of the column that says which version of its record a row left as."""
DERIVED = " (derived)"
NO_COLUMN = ("format", "ancestry", "state")
_BRACKETED = re.compile(
    r"(.+?)\s*(?:[(\[](.*)[)\]]| in (\w+)|[ ,/_]((?i:ft|feet|lbs?|mph|m|metres|meters|kg|g|yds?|[gsc]p))\.?)"
)
_WITH_A_FOOTNOTE = re.compile(r"(.*[a-z])[1-9¹²³]")
_ENTRIES_OFFERED = 3


class Meaning(NamedTuple):
    fields: list[str]
    """The fields' dotted paths. A heading with several is ambiguous."""
    distance: int = 0
    """0 for a field's own name, 1 for another spelling, and 2 for a field without its group."""
    aside: str = ""
    """What the heading had in brackets, which may be a unit."""


def key_of(heading: str) -> str:
    return re.sub(r"[.:/*?#]", "", squash(heading))


def is_derived(heading: str) -> bool:
    return heading.casefold().endswith(DERIVED.strip())


def is_for_the_program(heading: str) -> bool:
    return is_derived(heading) or heading in (VERSION, "id", "kind")


def fits_a_cell(field: Field) -> bool:
    return field.is_scalar or (field.type == "array" and (field.item.is_scalar or bool(field.item.shorthand)))


def kind_called(text: str) -> str:
    """Gives an empty text if no kind has that name."""
    return _kind_names().get(key_of(text), "")


@cache
def _kind_names() -> dict[str, str]:
    return {key_of(name): kind.name for kind in KINDS.values() for name in (kind.plural, kind.title, kind.name)}


def field_at(kind: str, target: str) -> Field | None:
    """Gives None unless the dotted path leads to a field that fits a cell."""
    field = KINDS[kind].schema
    for step in undotted(target) if len(target) < 200 else [""]:
        if isinstance(step, int) and field.type == "array" and step < field.schema["maxItems"]:
            field = field.item
        elif isinstance(step, str) and step in field.shown_children and step not in NO_COLUMN:
            field = field.children[step]
        else:
            return None
    return field if fits_a_cell(field) else None


def title_of(kind: str, target: str) -> str:
    """Such as "Front: armor", or "Weapon 1: range"."""
    schema, path = KINDS[kind].schema, undotted(target)
    titles = [
        f"{schema.at(path[:end]).title} {step + 1}" if isinstance(step, int) else schema.at(path[:end]).title
        for end, step in enumerate(path, 1)
        if not (end < len(path) and (isinstance(path[end], int) or schema.at(path[:end]).widget == "hull"))
    ]
    return ": ".join([titles[0], *map(in_sentence, titles[1:])])


def offered_fields(kind: str) -> list[str]:
    """The fields that a user may pick for a column, the plainest first."""
    paths = [path for path, _ in _leaves(KINDS[kind].schema) if path != ("kind",)]
    entries = [_numbered(dotted(path), at) for at in range(_ENTRIES_OFFERED) for path in paths if 0 in path]
    return [*(dotted(path) for path in sorted(paths, key=len) if 0 not in path), *entries]


def meaning_of(kind: str, heading: str) -> Meaning:
    if field_at(kind, heading.casefold()):
        return Meaning([dotted(undotted(heading.casefold()))])
    key = key_of(heading)
    for distance, spellings in enumerate(_spellings(kind)):
        if key in spellings:
            return Meaning(spellings[key], distance)
    if (number := re.search("[1-9][0-9]{0,2}", key)) and (
        firsts := _spellings(kind)[1].get(key.replace(number[0], "#", 1))
    ):
        numbered = (_numbered(each, int(number[0]) - 1) for each in firsts)
        return Meaning([each for each in numbered if field_at(kind, each)], 1)
    if len(heading) < 200 and (parts := _BRACKETED.fullmatch(heading)):
        plain = meaning_of(kind, parts[1])
        return Meaning(plain.fields, max(plain.distance, 1), aside_of(heading))
    if len(heading) < 200 and (parts := _WITH_A_FOOTNOTE.fullmatch(heading)):
        return meaning_of(kind, parts[1])._replace(distance=2)
    return Meaning([])


def aside_of(heading: str) -> str:
    """What the heading has in brackets or after the field's name, which may be a unit."""
    parts = _BRACKETED.fullmatch(heading) if len(heading) < 200 else None
    if not parts:
        return ""
    return parts[2] or parts[3] or parts[4] or ""


def _numbered(first: str, index: int) -> str:
    return first.replace(".0.", f".{index}.")


def _leaves(field: Field, path: Path = ()) -> Iterator[tuple[Path, Field]]:
    """The first entry stands for all of a list's. Lists within entries are reached only by their paths."""
    if fits_a_cell(field):
        yield path, field
    if field.type == "array" and not field.item.is_scalar and 0 not in path:
        yield from _leaves(field.item, (*path, 0))
    for name, child in field.shown_children.items() if field.type == "object" else ():
        if name not in NO_COLUMN:
            yield from _leaves(child, (*path, name))


def _names(parent: Field, name: str) -> set[str]:
    field = parent.children[name]
    aliases = (alias for alias, meant in parent.schema.get("x-aliases", {}).items() if meant == name)
    short = field.schema.get("x-short", name)
    return set(map(key_of, (name, field.title, short, *aliases, *field.schema.get("x-headings", ()))))


@cache
def _spellings(kind: str) -> list[dict[str, list[str]]]:
    """For each distance, the fields that each spelling means. A # stands for an entry's number."""
    schema = KINDS[kind].schema
    own, other, partial = tiers = [defaultdict[str, list[str]](list) for _ in range(3)]
    for path, _ in _leaves(schema):
        steps = [{"#"} if isinstance(step, int) else _names(schema.at(path[:at]), step) for at, step in enumerate(path)]
        if 0 in path:
            entry = path.index(0)
            steps[entry - 1] |= {key_of(schema.at(path[: entry + 1]).title), str(path[entry - 1]).removesuffix("s")}
            steps[-1] |= {""} if path[-1] == "name" else set()
        else:
            own[key_of(dotted(path))].append(dotted(path))
        whole = [steps, steps[1:], steps[:0:-1]] if len(path) > 2 and path[1] != 0 else [steps]
        for spellings, forms in ((other, whole), (partial, [] if 0 in path else [steps[-1:]])):
            for spelling in {"".join(words) for form in forms for words in product(*form)}:
                spellings[spelling].append(dotted(path))
    for target, headings in [("name", [schema.title]), *schema.schema.get("x-headings", {}).items()]:
        for spelling in map(key_of, headings):
            other[spelling] += [] if target in other[spelling] else [target]
    return [dict(each) for each in tiers]
