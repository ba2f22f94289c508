"""Records as JSON."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sheets.core.paths import Record
from sheets.engine.chosen import Chosen
from sheets.formats.file_format import Contents, Document, WriteRequest
from sheets.library.library import Library
from sheets.library.sharing.bundle import bundle_bytes, bundle_from_json
from sheets.library.sharing.exports import Export, backup_of, export_of, export_of_result


def read(content: bytes, path: Path) -> Contents:
    return Contents([bundle_from_json(content, path)])


def write(library: Library, request: WriteRequest) -> Document:
    if request.is_backup:
        return replace(_document(backup_of(library, request.chosen)), is_backup=True)
    return _document(export_of(library, request.chosen))


def write_result(library: Library, result: Record, parts: Sequence[Chosen]) -> Document:
    return _document(export_of_result(library, result, parts))


def _document(export: Export) -> Document:
    return Document(bundle_bytes(export.records), "", export.named, export.parts, export.remarks, export.departure)
