"""Reads the records in a file that is not part of the library."""

from dataclasses import replace
from pathlib import Path

from sheets.core.errors import BadEntries, Refusal
from sheets.core.files import read_limited
from sheets.core.paths import Record
from sheets.formats.file_format import Contents
from sheets.formats.known_formats import JSON, format_of
from sheets.formats.namesakes import Namesakes
from sheets.formats.tables.files import refusals_naming
from sheets.formats.tables.found_tables import ImportChoices
from sheets.library.library import Library
from sheets.library.sharing.bundle import Bundle, bundle_from_json


def open_file(path: Path, skips_bad: bool = False, content: bytes | None = None) -> Contents:
    """A table comes as grids, whose columns are yet to be matched. If `content` is given, no file is read."""
    content = read_limited(path) if content is None else content
    file_format = format_of(content, path)
    if skips_bad and file_format is JSON:
        return Contents([bundle_from_json(content, path, skips_bad=True)])
    return file_format.read(content, path)


def read_contents(
    path: Path, library: Library | None = None, choices: ImportChoices | None = None, content: bytes | None = None
) -> Contents:
    """For a table, the library supplies the fields that have no column."""
    choices = choices or ImportChoices()
    contents = open_file(path, choices.skips_bad, content)
    with refusals_naming(path):
        if contents.blocks:
            contents = replace(contents, bundles=[_of_blocks(each, library, choices) for each in contents.bundles])
        if not contents.grids:
            return contents
        from sheets.formats.tables.rows import bundle_of_tables, is_an_export
        from sheets.formats.tables.table_finder import find_tables

        found = find_tables(contents.grids, choices)
        return Contents(
            [*contents.bundles, bundle_of_tables(found, choices, library)], contents.is_ours and is_an_export(found)
        )


def _of_blocks(bundle: Bundle, library: Library | None, choices: ImportChoices) -> Bundle:
    if bundle.left_out and not choices.skips_bad:
        raise BadEntries(bundle.left_out, "blocks")
    return Namesakes(library).as_next_versions(bundle) if library and choices.matches_names else bundle


def read_bundles(
    path: Path, library: Library | None = None, choices: ImportChoices | None = None, content: bytes | None = None
) -> list[Bundle]:
    """Gives every record, cleaned, or refuses and names what is wrong. A joined PDF has several bundles."""
    return bundles_in(read_contents(path, library, choices, content), path)


def bundles_in(contents: Contents, path: Path) -> list[Bundle]:
    if not contents.bundles:
        raise Refusal(f"{path}: This file carries no records. Use it as sheets wrote it, not a printout of it.")
    return [each.read_from(path) for each in contents.bundles]


def read_records(path: Path) -> list[Record]:
    return [record for bundle in read_bundles(path) for record in bundle.records]
