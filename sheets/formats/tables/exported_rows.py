"""Lays records out as rows, with their derived stats beside the fields."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.paths import Path, Record, dotted
from sheets.core.words import listed, quoted
from sheets.engine.chosen import Chosen
from sheets.engine.references import references
from sheets.formats.file_format import Document, WriteRequest
from sheets.formats.tables.cells import as_cell, cells_of
from sheets.formats.tables.grid import Cell, check_extent
from sheets.formats.tables.headings import DERIVED, TABLE_KINDS, VERSION
from sheets.formats.tables.versions import file_mark_of, version_cell
from sheets.library.library import Library
from sheets.library.sharing.outgoing_copies import Departure
from sheets.library.sharing.privacy import NOT_EXPORTED
from sheets.systems.kinds import KINDS, PEOPLE

_NOT_A_BACKUP = "A table is not a backup: it has no secret notes, wounds, battles or house rules. For one, use .json."


@dataclass(frozen=True)
class _Line:
    record: Record
    fields: dict[Path, Cell]
    stats: dict[str, Cell]


def as_csv(library: Library, request: WriteRequest) -> Document:
    from sheets.formats.tables.delimited import written

    departure = Departure(library)
    lines = _lines(departure, request)
    table = _laid_out(lines, file_mark_of(line.record for line in lines))
    _check_size([table])
    return _document(written(table), lines, request, departure)


def as_xlsx(library: Library, request: WriteRequest) -> Document:
    from sheets.formats.tables.xlsx_writer import written

    departure = Departure(library)
    lines = _lines(departure, request)
    by_kind = {kind: [line for line in lines if line.record["kind"] == kind] for kind in TABLE_KINDS}
    file_mark = file_mark_of(line.record for line in lines)
    tables = {KINDS[kind].plural: _laid_out(some, file_mark) for kind, some in by_kind.items() if some}
    _check_size(list(tables.values()))
    return _document(written(tables), lines, request, departure)


def _lines(departure: Departure, request: WriteRequest) -> list[_Line]:
    fitting: dict[str, Chosen] = {}
    for each in request.chosen:
        record = each.record
        if record["kind"] in TABLE_KINDS:
            if fitting.setdefault(record["id"], each).record != record:
                raise Refusal(f"Two different records have the id {quoted(record['id'])}. Export them apart.")
        elif not (request.is_backup or each.is_from_file):
            raise Refusal(f"A table cannot hold {KINDS[record['kind']].plural_noun}. Export to .json instead.")
    if not fitting:
        raise Refusal("There is nothing to export as a table.")
    people = {record_id for record_id, each in fitting.items() if each.record["kind"] in PEOPLE}
    lines: list[_Line] = []
    for each in fitting.values():
        request.progress(len(lines), len(fitting))
        copy, sheet = departure.copy_of(each, NOT_EXPORTED, people), each.sheet()
        cells = cells_of(KINDS[copy["kind"]].schema, copy)
        fields = {path: cell for path, cell in cells.items() if path[0] not in NOT_EXPORTED}
        stats = {key: as_cell(value) for key, value in sheet.stats_as_json().items() if value is not None}
        lines.append(_Line(copy, fields, stats))
    return lines


def _laid_out(lines: Sequence[_Line], file_mark: str) -> list[list[Cell]]:
    """The name leads, and the columns that are only for the program come last."""
    paths: dict[Path, None] = {("name",): None, ("kind",): None}
    for kind in dict.fromkeys(line.record["kind"] for line in lines):
        used = {path for line in lines if line.record["kind"] == kind for path in line.fields} - {("id",)}
        paths |= dict.fromkeys(path for _, path in sorted((_rank(KINDS[kind].schema, path), path) for path in used))
    keys = list(dict.fromkeys(key for line in lines for key in line.stats))
    rows: list[list[Cell]] = [[*map(dotted, paths), *(key + DERIVED for key in keys), "id", VERSION]]
    for line in lines:
        fields, stats = (line.fields.get(path, "") for path in paths), (line.stats.get(key, "") for key in keys)
        rows.append([*fields, *stats, line.record["id"], version_cell(line.record, file_mark)])
    return rows


def _rank(schema: Field, path: Path) -> list[int]:
    return [
        step if isinstance(step, int) else list(schema.at(path[:at]).children).index(step)
        for at, step in enumerate(path)
    ]


def _check_size(tables: Sequence[Sequence[Sequence[Cell]]]) -> None:
    """Refuses to write a table that would be too large to read back."""
    cells = sum(len(rows) * len(rows[0]) for rows in tables)
    check_extent(sum(map(len, tables)), max(len(rows[0]) for rows in tables), cells)


def _document(data: bytes, lines: Sequence[_Line], request: WriteRequest, departure: Departure) -> Document:
    records = [line.record for line in lines]
    parts = sorted({used for each in records for _, used in references(each)} - {each["id"] for each in records})
    remarks = [f"The table names these without holding them: {listed(parts, most=8)}."] if parts else []
    return Document(
        data, "", records, remarks=[*remarks, *([_NOT_A_BACKUP] if request.is_backup else [])], departure=departure
    )
