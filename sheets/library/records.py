"""One record at the library's door: its kind, format version, id and references."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Any

from sheets.core.cleaning import clean, shortened
from sheets.core.errors import Fault, Malformed, Refusal
from sheets.core.paths import Path, Record, with_value
from sheets.core.words import is_device_name, quoted, slug, squash
from sheets.rules.kinds import KINDS, kind_named

FORMAT_VERSION = 1


def clean_record(raw: Any, source: str = "") -> Record:
    if not isinstance(raw, dict):
        raise Malformed([Fault("", "This is not a record. A record is in braces and has a kind and a name.")], source)
    heading = {key.strip().lower(): value for key, value in raw.items()}
    version = str(heading.get("format")).strip().removesuffix(".0")
    if version.isdecimal() and len(version) < 10 and int(version) > FORMAT_VERSION:
        reason = f"It was saved in format {version} by a newer release, and this one reads {FORMAT_VERSION}."
        raise Malformed([Fault("format", f"{reason} Update sheets to open it.")], source)
    if heading.get("kind") is None:
        raise Malformed([Fault("kind", f"A record needs a kind. Use one of {', '.join(KINDS)}.")], source)
    try:
        kind = kind_named(heading["kind"])
    except Refusal as refusal:
        raise Malformed([Fault("kind", str(refusal))], source) from None
    record: Record = clean(kind.schema, raw, source)
    if is_reserved(kind.name, record.get("id", "")):
        raise Malformed([Fault("id", f"{quoted(record['id'])} is built in. Use another id.")], source)
    return _with_clean_designs(record, source) if kind.name == "battle" else record


def _with_clean_designs(battle: Record, source: str) -> Record:
    if any(str(each.get("kind")).strip().lower() == "battle" for design in battle["designs"] for each in design):
        raise Malformed([Fault("designs", "A battle cannot hold another battle.")], source)
    designs = [
        [clean_record(each, f"{source}: designs.{at}") for each in design]
        for at, design in enumerate(battle["designs"])
    ]
    for at, design in enumerate(designs):
        if not design or not KINDS[design[0]["kind"]].can_fight or not all("id" in each for each in design):
            raise Malformed(
                [Fault(f"designs.{at}", "It must start with a record that can fight, and all need ids.")], source
            )
    seen = set()
    for at, unit in enumerate(battle["units"]):
        if unit["design"] >= len(designs) or unit["id"] in seen:
            raise Malformed(
                [Fault(f"units.{at}", "It needs an id of its own, and one of the battle's designs.")], source
            )
        seen.add(unit["id"])
    return {**battle, "designs": designs}


def is_reserved(kind: str, record_id: str) -> bool:
    return squash(record_id) in map(squash, KINDS[kind].schema.schema.get("x-reserved-ids", ()))


def for_file(record: Record) -> Record:
    written: Record = shortened(KINDS[record["kind"]].schema, record)
    return written


def identified(record: Record, record_id: str) -> Record:
    return {"kind": record["kind"], "format": record["format"], "id": record_id} | without_id(record)


def without_id(record: Record) -> Record:
    return {name: value for name, value in record.items() if name != "id"}


def renamed(record: Record, suffix: str) -> Record:
    """With a suffix on its name, which stays within the limit."""
    longest = KINDS[record["kind"]].schema.children["name"].schema["maxLength"]
    suffix = suffix[: longest // 2]
    return {**record, "name": f"{record['name'][: longest - len(suffix) - 1]} {suffix}".strip()}


def new_id(record: Record, is_taken: Callable[[str], bool]) -> str:
    stem = slug(record["name"], record["kind"].replace("_", "-"))
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(each for each in candidates if not is_taken(each) and not is_reserved(record["kind"], each))


def file_key(record_id: str) -> str:
    """A file name that stays in its folder, and that no other id shares on any disk."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]*", record_id) and not is_device_name(record_id):
        return record_id
    readable = re.sub(r"[^a-z0-9]+", "-", record_id.lower()).strip("-")[:40] or "id"
    return f"{readable}+{hashlib.sha256(record_id.encode(errors='replace')).hexdigest()[:16]}"


def references(record: Record) -> Iterator[tuple[Path, str]]:
    for path, field, value in KINDS[record["kind"]].schema.walk(record):
        if field.refers and value not in field.choices:
            yield path, value


def with_references_renamed(record: Record, new_ids: Mapping[str, str]) -> Record:
    for path, old in references(record) if new_ids else ():
        if old in new_ids:
            record = with_value(record, path, new_ids[old])
    return record
