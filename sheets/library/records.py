"""Cleans a record that is read or stored, and gives it its format, its id and its file's name."""

import hashlib
import json
import marshal
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import count
from typing import Any

from sheets.core.built_ins import built_in
from sheets.core.clean_values import clean, shortened
from sheets.core.errors import Fault, Malformed, Refusal
from sheets.core.paths import Record
from sheets.core.sized_memory import SizedMemory
from sheets.core.words import is_device_name, quoted, slug, squash
from sheets.library.ancestry import without_ancestry
from sheets.library.history.battle_log import PLACE
from sheets.library.read_words import with_words_read
from sheets.library.storage.taken_ids import with_free_ids
from sheets.library.storage.upgrades import upgraded, with_states_upgraded
from sheets.library.stored_ties import check_ties
from sheets.systems.kinds import KINDS, kind_named

FORMAT_VERSION = 3


def clean_record(raw: Any, source: str = "", upgrade: bool = True, is_validated: bool = False) -> Record:
    if not isinstance(raw, dict):
        raise Malformed([Fault("", "This is not a record. A record is in braces and has a kind and a name.")], source)
    heading = {key.strip().lower(): value for key, value in raw.items()}
    if (version := format_of(raw)) > FORMAT_VERSION:
        reason = f"It was saved in format {version} by a newer release, and this one reads {FORMAT_VERSION}."
        raise Malformed([Fault("format", f"{reason} Update sheets to open it.")], source)
    if heading.get("kind") is None:
        raise Malformed([Fault("kind", f"A record needs a kind. Use one of {', '.join(KINDS)}.")], source)
    try:
        kind = kind_named(heading["kind"])
    except Refusal as refusal:
        raise Malformed([Fault("kind", str(refusal))], source) from None
    # "$schema" is for text editors, and may name a path on its writer's machine.
    fields = {key: value for key, value in raw.items() if key.strip().lower() not in ("$schema", PLACE)}
    fields = with_free_ids(kind.name, kind.schema, fields) if version == 2 else fields
    record: Record = clean(kind.schema, fields, source, is_validated)
    record = with_words_read(kind, fields, upgraded(record)) if upgrade else record
    if "ancestry" in record and ("id" not in record or record["ancestry"].get("of") != record["id"]):
        record = without_ancestry(record)  # A copy that was given another id is a record of its own.
    if is_reserved(kind.name, record.get("id", "")):
        raise Malformed([Fault("id", f"{quoted(record['id'])} is built in. Use another id.")], source)
    if kind.name == "battle":
        record = with_clean_designs(record, source, is_validated)
    if upgrade and version < 3:
        record = with_states_upgraded(record)
    if record["format"] == FORMAT_VERSION and not is_validated:
        check_ties(record, source)
    return record


class _Stored:
    """A record as JSON, which remembers its cleaned form so that it is cleaned and validated only once."""

    def __init__(self, text: str) -> None:
        self._text, self._packed, self._has_passed = text, b"", False

    def cleaned(self, source: str, is_validated: bool) -> Record:
        """Each caller gets a copy of its own. Unpacking one with marshal is far quicker than parsing or copying."""
        if not (self._packed and (is_validated or self._has_passed)):
            plain = json.loads(json.dumps(clean_record(json.loads(self._text), source, is_validated=is_validated)))
            self._packed, self._has_passed = marshal.dumps(plain), not is_validated
        record: Record = marshal.loads(self._packed)
        return record


_stored_records: SizedMemory[_Stored] = SizedMemory(megabytes=12)


def clean_stored(text: str, source: str, is_validated: bool) -> Record:
    """Cleans a record that is given as JSON. An editor reads the same few on every key, so the result is cached."""
    if not (stored := _stored_records.recall(text)):
        _stored_records.keep(text, stored := _Stored(text), 2 * len(text))
    try:
        return stored.cleaned(source, is_validated)
    except Refusal:  # Validation names every fault, and not only the first sort.
        return clean_record(json.loads(text), source)


def format_of(raw: Record) -> int:
    given = next((value for key, value in raw.items() if key.strip().lower() == "format"), None)
    text = str(given).strip().removesuffix(".0")
    return int(text) if text.isdecimal() and len(text) < 10 else FORMAT_VERSION


def with_clean_designs(battle: Record, source: str, is_validated: bool) -> Record:
    designs = _clean_designs(battle["designs"], source, is_validated)
    undone = [{**each, "designs": _clean_designs(each["designs"], source, is_validated)} for each in battle["undone"]]
    seen = set()
    for at, unit in enumerate(battle["units"]):
        if unit["design"] >= len(designs) or unit["id"] in seen:
            raise Malformed(
                [Fault(f"units.{at}", "It needs an id of its own, and one of the battle's designs.")], source
            )
        seen.add(unit["id"])
    return {**battle, "designs": designs, "undone": undone}


def _clean_designs(raw: list[list[Record]], source: str, is_validated: bool) -> list[list[Record]]:
    if any(str(each.get("kind")).strip().lower() == "battle" for design in raw for each in design):
        raise Malformed([Fault("designs", "A battle cannot hold another battle.")], source)
    designs = [
        [clean_stored(json.dumps(each), f"{source}: designs.{at}", is_validated) for each in design]
        for at, design in enumerate(raw)
    ]
    for at, design in enumerate(designs):
        if not design or not KINDS[design[0]["kind"]].can_fight or not all("id" in each for each in design):
            raise Malformed(
                [Fault(f"designs.{at}", "It must start with a record that can fight, and all need ids.")], source
            )
    return designs


def is_reserved(kind: str, record_id: str) -> bool:
    return squash(record_id) in _reserved(kind)


@cache
def _reserved(kind: str) -> set[str]:
    """A pick may give a built-in entry's name in place of its id, so both are taken."""
    schema = KINDS[kind].schema.schema
    entries = (entry for name in schema.get("x-built-in", ()) for entry in built_in(name).values())
    return set(
        map(squash, [*schema.get("x-reserved-ids", ()), *(each[key] for each in entries for key in ("id", "name"))])
    )


def for_file(record: Record) -> Record:
    """A record that has been played keeps every id, so that a rename by hand leaves its state where it was."""
    written: Record = shortened(KINDS[record["kind"]].schema, record, keeps_ids="state" in record)
    return written


def identified(record: Record, record_id: str) -> Record:
    """The same record under this id."""
    ancestry = {"ancestry": record["ancestry"] | {"of": record_id}} if "ancestry" in record else {}
    return {"kind": record["kind"], "format": record["format"], "id": record_id} | record | {"id": record_id} | ancestry


def renamed(record: Record, suffix: str) -> Record:
    """The record with a suffix on its name, which stays within the limit."""
    longest = KINDS[record["kind"]].schema.children["name"].schema["maxLength"]
    suffix = suffix[: longest // 2]
    return {**record, "name": f"{record['name'][: longest - len(suffix) - 1]} {suffix}".strip()}


class NewIds:
    """Makes ids from names. It remembers how far it has counted, so that many records of one name stay quick."""

    def __init__(self, is_taken: Callable[[str], bool]) -> None:
        self._is_taken = is_taken
        self._given: set[str] = set()
        self._candidates: dict[str, Iterator[str]] = {}

    def take(self, record: Record) -> str:
        stem = slug(record["name"], record["kind"].replace("_", "-"))
        candidates = self._candidates.setdefault(stem, (stem if n == 1 else f"{stem}-{n}" for n in count(1)))
        free = next(
            each
            for each in candidates
            if not (each in self._given or self._is_taken(each) or is_reserved(record["kind"], each))
        )
        self._given.add(free)
        return free


@lru_cache(maxsize=4096)
def file_key(record_id: str) -> str:
    """A file name that stays in its folder, and that no other id shares on any disk."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]*", record_id) and not is_device_name(record_id):
        return record_id
    readable = re.sub(r"[^a-z0-9]+", "-", record_id.lower()).strip("-")[:40] or "id"
    return f"{readable}+{hashlib.sha256(record_id.encode(errors='replace')).hexdigest()[:16]}"
