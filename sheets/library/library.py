"""The user's records: one folder a kind, one file a record."""

import os
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from platformdirs import user_data_path

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import listed, quoted
from sheets.library.records import FORMAT_VERSION, clean_record, file_key, for_file, identified, new_id, references
from sheets.library.settings import Settings
from sheets.library.storage import Database
from sheets.library.summaries import Summary, summaries_in
from sheets.library.versions import Versions
from sheets.rules.builder import Campaign
from sheets.rules.kinds import KINDS

_WAY_OUT = (
    "The file is left as it is. Once it is moved out of the library, a backup or `sheets history` can replace it."
)


@dataclass(frozen=True)
class Listing:
    summaries: list[Summary]
    faults: list[str]
    """A message for each file that could not be read. Such a file is left as it is."""


def default_folder() -> Path:
    return user_data_path("sheets", appauthor=False)


class Library:
    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise Refusal(f"The library {folder} is a file. Give a folder.")
        self.folder = folder
        self._db = Database(folder)
        self.transaction = self._db.transaction
        self.versions = Versions(self._db)
        self.settings = Settings(folder)

    def check_output(self, path: Path, suffix: str) -> None:
        """Refuses an output file that could destroy records."""
        folder, target = (Path(os.path.realpath(each).casefold()) for each in (self.folder, path))
        inside = target.relative_to(folder).parts if target.is_relative_to(folder) else ()
        if inside and (inside[0] in KINDS or inside[0].startswith(".")):
            raise Refusal(f"{path} is among the library's own files. Write it somewhere else.")
        if path.suffix.lower() in {".json", ".pdf"} - {suffix}:
            raise Refusal(f"{path} is named as another sort of file. End its name with {suffix}.")

    def __contains__(self, record_id: str) -> bool:
        return self.kind_of(record_id) is not None

    def get(self, record_id: str) -> Record | None:
        """Refuses if the file is damaged."""
        kind = self.kind_of(record_id)
        try:
            return None if kind is None else self._read(kind, file_key(record_id))
        except Refusal as refusal:
            raise Refusal(f"{refusal}\n{_WAY_OUT}") from None

    def require(self, record_id: str) -> Record:
        record = self.get(record_id)
        if record is None:
            raise Refusal(f"{quoted(record_id)} is no longer in the library.")
        return record

    def listing(self, kinds: Iterable[str] = KINDS) -> Listing:
        """Quick, as it validates only what a list shows."""
        listing = Listing([], [])
        seen: set[str] = set()
        for kind in kinds:
            found = self._summaries(kind, listing.faults.append)
            if twins := seen.intersection(each.id for each in found):
                listing.faults.extend(self._twin_fault(kind, each) for each in twins)
                found = [each for each in found if each.id not in twins]
            seen.update(each.id for each in found)
            listing.summaries.extend(sorted(found, key=lambda each: (each.name.casefold(), each.id)))
        listing.faults.sort()
        return listing

    def named(self, text: str, kinds: Iterable[str]) -> list[Summary]:
        """Those with this name or id, in any letter case."""
        wanted = text.strip().casefold()
        found = (each for kind in kinds for each in self._summaries(kind, lambda _: None))
        return sorted(each for each in found if wanted in (each.name.casefold(), each.id.casefold()))

    def _summaries(self, kind: str, on_fault: Callable[[str], None]) -> list[Summary]:
        return summaries_in(self.folder / kind, partial(self._summary, kind), on_fault)

    def records(self, kinds: Iterable[str] = KINDS, on_fault: Callable[[str], None] | None = None) -> Iterator[Record]:
        """Every record that opens."""
        seen = set()
        for kind in kinds:
            for key in self._db[kind].folder:
                try:
                    record = self._read(kind, key)
                    if key in seen:
                        raise Refusal(self._twin_fault(kind, record["id"]))
                    seen.add(key)
                    yield record
                except Refusal as refusal:
                    if on_fault:
                        on_fault(str(refusal))

    def _twin_fault(self, kind: str, record_id: str) -> str:
        file = self._db[kind].folder.file(file_key(record_id))
        return f"{file}: A record of another kind has the same id. Move it out of the library, and import it."

    def house_rules(self) -> Record | None:
        """Refuses if they are damaged, so that nobody takes them for absent."""
        faults: list[str] = []
        found = next(self.records(["house_rules"], faults.append), None)
        if faults and not found:
            raise Refusal(faults[0])
        return found

    def campaign(self) -> Campaign:
        return Campaign(self.get, self.house_rules)

    def users_of(self, *record_ids: str) -> list[Record]:
        wanted, used_kinds = set(record_ids), set(map(self.kind_of, record_ids))
        kinds = [name for name, kind in KINDS.items() if used_kinds & kind.schema.referred_kinds]
        return [each for each in self.records(kinds) if any(used in wanted for _, used in references(each))]

    def add(self, record: Record) -> Record:
        """Stores the record under a new id."""
        with self.transaction():
            return self.save(self.with_new_id(record))

    def with_new_id(self, record: Record, also_taken: Container[str] = ()) -> Record:
        """A deleted record's id is not reused, or the new one would inherit its history and references."""
        return identified(
            record, new_id(record, lambda each: each in also_taken or each in self or self.versions.knows(each))
        )

    def save(self, record: Record, keep_version: bool = True) -> Record:
        """Stores a clean record under its id."""
        with self.transaction():
            old = self.get(record["id"])
            if old == record:
                return record
            if record["kind"] == "house_rules" and (rules := self.house_rules()) and rules["id"] != record["id"]:
                raise Refusal(f"A library has one set of house rules. Edit the one it has: {rules['id']}.")
            if old and keep_version:
                self.versions.keep(old)
            if old and old["kind"] != record["kind"]:
                self._db[old["kind"]].discard(file_key(old["id"]))
            self._db[record["kind"]].put(file_key(record["id"]), for_file(record))
        return record

    def update(self, record_id: str, change: Callable[[Record], Record], keep_version: bool = True) -> Record:
        """Applies a change to the record as it is on disk now, so that no other writer's edit is lost."""
        with self.transaction():
            old = self.require(record_id)
            return self.save(clean_record(change(old), old["name"]), keep_version)

    def delete(self, record_id: str) -> None:
        """Moves the record to the bin."""
        with self.transaction():
            record = self.require(record_id)
            self.versions.bin(record)
            self._db[record["kind"]].discard(file_key(record_id))

    def restore(self, bin_key: str) -> Record:
        """Brings a record back from the bin, under a new id if its own has been taken."""
        with self.transaction():
            record = self.versions.take_from_bin(bin_key)
            return self.add(record) if record["id"] in self else self.save(record)

    def kind_of(self, record_id: str) -> str | None:
        key = file_key(record_id)
        return next((kind for kind in KINDS if key in self._db[kind].folder), None)

    def _document(self, kind: str, key: str) -> Record:
        document = self._db[kind].fetch(key)
        if document is None:
            raise Refusal(f"{self._db[kind].folder.file(key)}: The file has just been removed.")
        return document

    def _read(self, kind: str, key: str) -> Record:
        file = self._db[kind].folder.file(key)
        record = clean_record(self._document(kind, key), str(file))
        record = identified(record, record.get("id", key))
        if record["kind"] != kind or file_key(record["id"]) != key:
            raise Refusal(
                f"{file}: This is not where {quoted(record['id'])} belongs, so it may be a stray or conflicted copy. "
                "To keep it, move it out of the library and import it."
            )
        return record

    def _summary(self, kind: str, key: str) -> Summary:
        record = self._document(kind, key)
        name, tags = record.get("name"), record.get("tags")
        as_we_write_it = (
            (record.get("kind"), record.get("format"), record.get("id")) == (kind, FORMAT_VERSION, key)
            and isinstance(name, str)
            and name.isprintable()
            and isinstance(tags, list)
            and all(isinstance(tag, str) for tag in tags)
        )
        if not as_we_write_it:
            record = self._read(kind, key)
        return Summary(record["id"], kind, record["name"], tuple(record["tags"]))


def used_by(users: list[Record]) -> str:
    return listed((user["name"] for user in users), most=6)
