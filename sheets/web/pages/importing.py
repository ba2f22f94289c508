"""Files that the GM uploads, and text that she pastes."""

import re
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import counted, listed
from sheets.editing.importing import ImportChoices, offering_house_rules
from sheets.engine.questions import Flow, Option, Pick
from sheets.formats.known import FORMATS, format_of
from sheets.formats.reading import bundles_in
from sheets.formats.tables.grid import Grid
from sheets.formats.tables.matching import match
from sheets.formats.tables.model import Choices, Column, Table
from sheets.formats.tables.offers import kind_options, sheet_title, shown_columns, target_options, target_title
from sheets.formats.tables.rows import bundle_of
from sheets.library.library import Library
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.import_report import Clash
from sheets.library.sharing.importing import import_bundles
from sheets.web.conversations import MainOption, WebFlow
from sheets.web.replies import Page, Reply, address
from sheets.web.visit import Visit


def import_page(_: Visit) -> Page:
    return Page("import.html", "Import", {"suffixes": [each for sort in FORMATS for each in sort.suffixes]})


def upload(visit: Visit) -> Reply:
    """Pasted text comes with no name. A name only tells a file's sort, and nothing is written under it."""
    if not visit.upload.strip():
        raise Refusal("There is nothing in it to import.")
    name = Path(PureWindowsPath(visit.text("name")).name or f"pasted{_sort_of_pasted(visit.upload)}")
    return visit.start(_importing(visit.whole_library, visit.upload, name))


def _sort_of_pasted(text: bytes) -> str:
    """Cells have tabs between their headings. A stat block from a web page has tabs too, but after its labels."""
    has_headings = b"\t" in text.strip().splitlines()[0]
    return ".tsv" if has_headings and not re.search(rb"(?im)^(hit dice:?|[^\t\n]+:) *\t", text) else ".txt"


def _importing(library: Library, content: bytes, name: Path) -> WebFlow:
    contents = format_of(content, name).read(content, name)
    bundles = (yield from _matching(library, contents.grids, name)) if contents.grids else bundles_in(contents, name)
    if not bundles:
        return None
    choices = ImportChoices()
    while True:
        try:
            report = import_bundles(library, bundles, choices.plan)
            break
        except Clash as clash:
            if not (yield from choices.settling(clash)):
                return None
    yield from offering_house_rules(library, report)
    came_in = [*report.added, *report.merged, *report.replaced]
    return Reply(str(report).splitlines(), _page_of(came_in))


def _page_of(records: Sequence[Record]) -> str:
    if len(records) == 1 and records[0]["kind"] != "house_rules":
        return address("battle" if records[0]["kind"] == "battle" else "sheet", id=records[0]["id"])
    return "records" if records else ""


def _matching(library: Library, grids: Sequence[Grid], name: Path) -> Flow[list[Bundle]]:
    choices: Choices | None = Choices(matches_names=True)
    while choices:
        matching = match(grids, choices)
        if doubts := [*((table, None) for table in matching.tables if not table.kind), *matching.unsettled]:
            choices = yield from _corrected(choices, *doubts[0])
            continue
        try:
            bundle = bundle_of(matching, choices, library).read_from(name)
            options: list[Option] = [
                MainOption(bundle, f"Import {counted(len(bundle.records), 'row')}", " ".join(bundle.remarks))
            ]
        except Refusal as refusal:
            options = [Option(None, "Nothing can be imported yet", str(refusal), is_out_of_reach=True)]
        for table in matching.tables:
            options.append(Option((table, None), sheet_title(table)))
            options += [
                Option((table, each), f"{each.heading} → {target_title(table, each)}", listed(table.samples(each)))
                for each in shown_columns(table)
            ]
        if not (picked := (yield Pick("Check the columns. Tap one to change it.", options))) or not picked.option.value:
            break
        if isinstance(picked.option.value, Bundle):
            return [picked.option.value]
        choices = (yield from _corrected(choices, *picked.option.value)) or choices
    return []


def _corrected(choices: Choices, table: Table, column: Column | None) -> Flow[Choices | None]:
    if column is None:
        picked = yield Pick(f"What does {table.place() or 'the table'} hold?", kind_options(table), table.kind)
        return choices.with_kind(table, picked.option.value) if picked else None
    title = column.question or f"What is in {table.place(column=column)}?"
    picked = yield Pick(title, target_options(table, column), column.target)
    return choices.with_target(table, column, picked.option.value) if picked else None
