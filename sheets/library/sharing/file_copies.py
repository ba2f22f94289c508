"""Tells a PDF or a table that is sent again from another person's copy of it.

Both carry the same mark. Were a second copy compared with the first, it would take back all that the first had changed,
so each copy has receipts of its own, under the mark and the copy's number.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from sheets.core.paths import Path, Record, value_at
from sheets.core.words import listed
from sheets.engine.campaign import Campaign
from sheets.library.ancestry import ancestry_of
from sheets.library.history.deltas import steps_between
from sheets.library.library import Library
from sheets.library.merging.alterations import alteration_lines
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.exchanges import Exchanges
from sheets.library.sharing.relatives import Relatives

_Written: TypeAlias = dict[tuple[str, Path], Any]
"""Each value that has changed since the export, by the library's id for its record and by its path."""


class _FileRecord(NamedTuple):
    """One record of the file."""

    id: str
    """The library's id for the record."""
    as_it_left: Record
    as_it_came: Record


class _Copy(NamedTuple):
    """A copy of the file, as it last came."""

    mark: str
    in_file: list[_FileRecord]
    written: _Written
    sources: set[str]


def with_copies_told_apart(bundle: Bundle, library: Library, relatives: Relatives) -> Bundle:
    """The bundle, with the mark of the copy that it is, and with a remark wherever that was open to doubt."""
    exchanges, by_mark = library.exchanges, defaultdict(list)
    for record in bundle.records:
        if (mark := bundle.file_marks.get(record.get("id", ""))) and (mine := relatives.version_of(record)):
            by_mark[mark].append((mine["id"], record))
    marks, remarks = dict(bundle.file_marks), list(bundle.remarks)
    for mark, records in by_mark.items():
        if not any(exchanges.last_source(record_id, mark) is not None for record_id, _ in records):
            continue
        in_file = []
        for record_id, record in records:
            earlier = exchanges.versions(record_id, ancestry_of(record).versions[1:2])
            in_file.append(
                _FileRecord(record_id, next(earlier, record) if record["id"] in bundle.filled_in else record, record)
            )
        copies = list(_copies(exchanges, mark, in_file))
        own_mark, remark = _placed(_written_on(in_file), bundle.source, copies, mark, library.campaign())
        marks |= {record["id"]: own_mark for _, record in records}
        remarks += [remark] if remark else []
    return replace(bundle, file_marks=marks, remarks=remarks)


def _placed(written: _Written, source: str, copies: Sequence[_Copy], mark: str, campaign: Campaign) -> tuple[str, str]:
    """Gives the mark of the copy that has now come, and what to tell the user."""
    if not copies:
        return mark, ""
    closest = max(copies, key=lambda each: (_likeness(each.written, written), source in each.sources, not each.written))
    if _likeness(closest.written, written) or not (written and closest.written):
        return closest.mark, ""
    shares_a_record = not {key for key, _ in written}.isdisjoint(key for key, _ in closest.written)
    held_only_wounds = all(path[0] == "state" for _, path in closest.written)  # It is usual for those to go back.
    if shares_a_record and (source in closest.sources or held_only_wounds):
        return closest.mark, (
            f"This file no longer shows what it last brought ({_told([closest], campaign)}), so that is taken back. "
            "If that came from another person's copy, import that copy again under another file name."
        )
    return _mark_of_copy(mark, len(copies)), (
        f"This file shows none of what an earlier copy of it brought ({_told(copies, campaign)}), so it is "
        "taken for another person's copy, and those changes stay. If they were meant to go back, change them by hand."
    )


def _copies(exchanges: Exchanges, mark: str, in_file: Sequence[_FileRecord]) -> Iterator[_Copy]:
    for copy_mark in (_mark_of_copy(mark, number) for number in count()):
        taken = [
            each._replace(as_it_came=last) for each in in_file if (last := exchanges.last_taken(each.id, copy_mark))
        ]
        if not taken:
            return
        sources = {exchanges.last_source(each.id, copy_mark) for each in taken}
        yield _Copy(copy_mark, taken, _written_on(taken), set(filter(None, sources)))


def _mark_of_copy(mark: str, number: int) -> str:
    return f"{mark}{number:04x}" if number else mark


def _written_on(in_file: Sequence[_FileRecord]) -> _Written:
    return {
        (each.id, tuple(path)): value_at(each.as_it_came, path)
        for each in in_file
        for path, *_ in steps_between({"state": {}} | each.as_it_left, {"state": {}} | each.as_it_came)
        if path[0] not in ("id", "ancestry", "individual")
    }


def _likeness(earlier: _Written, now: _Written) -> tuple[int, int] | tuple[()]:
    """How many earlier values still stand, and how many fields both copies changed. It is empty if they share none."""
    # Anyone may add notes, so they tell nothing unless they carry on from the earlier ones.
    shared = [key for key in earlier if key in now and (key[1] != ("notes",) or now[key].startswith(earlier[key]))]
    return (sum(earlier[key] == now[key] for key in shared), len(shared)) if shared else ()


def _told(copies: Sequence[_Copy], campaign: Campaign) -> str:
    in_file = (each for copy in copies for each in copy.in_file)
    told = ((left["name"], alteration_lines(left, came | {"id": left["id"]}, campaign)) for _, left, came in in_file)
    return listed((f"{name}: {line}" for name, lines in told for line in lines), most=6)
