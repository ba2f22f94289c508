"""A record that has been replaced or deleted."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.library.records import clean_record
from sheets.library.storage.tables import RecordTable


class KeptVersion(NamedTuple):
    key: str
    when: datetime
    """When the record was replaced or deleted."""
    record: Record
    by: str = ""
    """Who replaced it, if that was done from a browser."""
    change_id: str = ""
    """The id of the change that replaced it. `reverses` and `clashes` are that change's too."""
    reverses: Sequence[str] = ()
    clashes: Sequence[str] = ()
    is_id_unique: bool = False
    """Formats 1 and 2 kept no id for a change, and the id that stands in for it recurs from record to record."""

    @property
    def time(self) -> str:
        return f"{self.when.astimezone():%Y-%m-%d %H:%M}"


def kept_in(table: RecordTable, prefix: str = "") -> Iterator[KeptVersion]:
    """Reads a table that has a file for each version. The file's date is the version's."""
    return kept_under(table, (each for each in table.folder if each.startswith(prefix)))


def kept_under(table: RecordTable, keys: Iterable[str]) -> Iterator[KeptVersion]:
    for key in keys:
        try:
            when = datetime.fromtimestamp(table.folder.file(key).stat().st_mtime).astimezone()
            yield KeptVersion(key, when, clean_record(table.fetch(key)), change_id=key)
        except (Refusal, FileNotFoundError):
            continue  # One that cannot be read must not hide the others.
