"""The index: a TinyDB table with a document for each valid record. Lookup, search and "who uses this" query it.

The files are the truth, and `refresh` brings the index up to date with them. A document has these fields:

- `id`, `kind`, `name`, `tags`, `individual`, `ended` and `references` are the record's.
- `units` has the ids of a battle's individuals and fleets, and `units_left` those that have not been removed from it.
- `digest` names the contents that were validated, and `stamp` is the file's, if it can be trusted.
- `figures`, `worst_problem` and `fault` come from the sheet, once a search has needed them. `sources` has the digest of
  everything that they were worked out from, and they are dropped when any of that changes.
"""

import hashlib
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Protocol

from tinydb import where
from tinydb.queries import QueryInstance

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.references import references
from sheets.library.records import file_key
from sheets.library.storage.index_cache import TABLE, IndexCache
from sheets.library.storage.stamps import FileStamp
from sheets.library.storage.tables import KeyedTable
from sheets.systems.kinds import KINDS

_COARSEST_CLOCK_NS = 2 * 10**9
"""Some disks date files to two seconds. A file that is younger could change again and keep its stamp."""
_FROM_THE_SHEET = ("figures", "worst_problem", "fault", "sources")


class Summary(NamedTuple):
    id: str
    kind: str
    name: str
    tags: tuple[str, ...]
    has_ended: bool = False
    """Only a battle ends."""

    @classmethod
    def of(cls, indexed: Record) -> "Summary":
        return cls(indexed["id"], indexed["kind"], indexed["name"], tuple(indexed["tags"]), indexed["ended"])


class IndexedFiles(Protocol):
    """Where the indexed records are. Each is found by its kind and its file's key."""

    def stamps(self, kind: str) -> Mapping[str, FileStamp | None]:
        """The result has every key of the kind. A record with no stamp is read every time."""

    def place(self, kind: str, key: str) -> str:
        """Where the file is, for a message."""

    def text(self, kind: str, key: str) -> str:
        """The document as it is written, in plain JSON. It may not be valid."""

    def cleaned(self, kind: str, key: str, text: str, is_validated: bool) -> Record:
        """Takes the document as JSON, and refuses one that is not valid."""


class Index:
    def __init__(self, source: IndexedFiles, cache_folder: Path | None) -> None:
        self._source = source
        self._cache = IndexCache(cache_folder)
        self._table = KeyedTable(self._cache, TABLE, cache_size=0)
        self._lock = threading.RLock()
        self._open_batches = 0

    def read(self, kind: str, key: str) -> tuple[Record, str]:
        """The record, and its document as JSON. It is validated unless the index has those very contents."""
        with self._lock:
            try:
                text, indexed = self._source.text(kind, key), self._table.fetch(key)
                is_validated = indexed is not None and indexed["digest"] == _digest(text)
                record = self._source.cleaned(kind, key, text, is_validated)
            except Refusal:
                self._table.discard(key)
                raise
            if not is_validated:
                self._table.put(key, _indexed(record, _digest(text)))
                self.flush()
            return record, text

    def refresh(self, kinds: Iterable[str] = KINDS) -> list[str]:
        """Gives a message for each file of these kinds that cannot be read."""
        kinds, faults, settled_before = list(kinds), [], time.time_ns() - _COARSEST_CLOCK_NS
        with self._lock:
            known = {str(each.doc_id): each for each in self._table.search(where("kind").one_of(kinds))}
            valid: set[str] = set()
            for kind in kinds:
                for key, stamp in self._source.stamps(kind).items():
                    try:
                        if key in valid:
                            raise Refusal(twin_fault(self._source.place(kind, key)))
                        indexed = known.get(key)
                        if not (indexed and indexed["kind"] == kind and stamp and indexed["stamp"] == list(stamp)):
                            self._look_again(kind, key, stamp if stamp and stamp.modified_ns < settled_before else None)
                        valid.add(key)
                    except Refusal as refusal:
                        faults.append(str(refusal))
            for key in known.keys() - valid:
                self._table.discard(key)
            self.flush()
        return sorted(faults)

    def _look_again(self, kind: str, key: str, stamp: FileStamp | None) -> None:
        indexed, text = self._table.fetch(key), self._source.text(kind, key)
        if not indexed or (indexed["kind"], indexed["digest"]) != (kind, _digest(text)):
            indexed = _indexed(self._source.cleaned(kind, key, text, is_validated=False), _digest(text))
        self._table.put(key, indexed | {"stamp": stamp and list(stamp)})

    def search(self, query: QueryInstance) -> list[Record]:
        """Searches the index as it stood at the last `refresh`."""
        with self._lock:
            return list(self._table.search(query))

    def digest_of(self, record_id: str) -> str:
        """The digest of the contents that were last read."""
        with self._lock:
            indexed = self._table.fetch(file_key(record_id))
            return indexed["digest"] if indexed else ""

    def keep_figures(self, record_id: str, from_the_sheet: Record) -> None:
        with self._lock:
            if indexed := self._table.fetch(key := file_key(record_id)):
                self._table.put(key, indexed | from_the_sheet)

    def drop_figures(self, query: QueryInstance) -> None:
        with self._lock:
            for indexed in self._table.search(where("sources").exists() & query):
                kept = {name: value for name, value in indexed.items() if name not in _FROM_THE_SHEET}
                self._table.put(str(indexed.doc_id), kept)

    @contextmanager
    def kept_together(self) -> Iterator[None]:
        """Writes the cache once for all the changes made inside."""
        with self._lock:
            self._open_batches += 1
        try:
            yield
        finally:
            with self._lock:
                self._open_batches -= 1
                self.flush()

    def flush(self) -> None:
        with self._lock:
            if not self._open_batches:
                self._cache.flush()


def twin_fault(place: str) -> str:
    return f"{place}: A record of another kind has the same id. Move it out of the library, and import it."


def _ids_behind(units: Iterable[Record]) -> list[str]:
    return sorted({each["craft"]["fleet"] if "craft" in each else each["individual"] for each in units} - {""})


def _indexed(record: Record, digest: str) -> Record:
    units = record["units"] if record["kind"] == "battle" else []
    return {name: record[name] for name in ("id", "kind", "name")} | {
        "tags": list(record["tags"]),
        "individual": record.get("individual", False),
        "ended": record.get("ended", False),
        "references": sorted({used for _, used in references(record)}),
        "units": _ids_behind(units),
        "units_left": _ids_behind(each for each in units if not each["state"].get("ties", {}).get("is_removed")),
        "digest": digest,
        "stamp": None,
    }


@lru_cache(maxsize=64)
def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
