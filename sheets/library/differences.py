"""Says how two versions of a record differ."""

from collections.abc import Iterator
from typing import Any

from sheets.core.fields import Field
from sheets.core.paths import Record
from sheets.core.words import in_sentence, listed
from sheets.rules.kinds import KINDS


def differences(now: Record, then: Record) -> str:
    """In game words, such as "rear engines 70→60"."""
    schema = KINDS[now["kind"]].schema
    if then["kind"] != now["kind"]:
        return f"it was a {in_sentence(KINDS[then['kind']].title)}"
    return listed(_changes(schema, now, then, ""), most=5) or "no difference"


def _changes(field: Field, now: Any, then: Any, owner: str) -> Iterator[str]:
    title = f"{owner} {in_sentence(field.title)}".strip()
    if now == then:
        return
    if field.children and now is not None and then is not None:
        for name, child in field.children.items():
            yield from _changes(child, now.get(name), then.get(name), title if field.schema.get("x-short") else owner)
    elif field.type == "array" and len(now) == len(then):
        for mine, theirs in zip(now, then, strict=True):
            yield from _changes(field.item, mine, theirs, owner)
    elif field.is_scalar and field.widget != "notes":
        yield f"{title} {'→'.join('(empty)' if each in (None, '') else str(each) for each in (now, then))}"
    else:
        yield title
