"""Files that the GM uploads, and text that she pastes."""

import re
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import capitalised, counted, listed
from sheets.engine.questions import Decide, Flow, Option, Pick, confirming
from sheets.formats.known import FORMATS, format_of
from sheets.formats.reading import bundles_in
from sheets.formats.tables.grid import Grid
from sheets.formats.tables.matching import match
from sheets.formats.tables.model import Choices, Column, Table
from sheets.formats.tables.offers import kind_options, sheet_title, shown_columns, target_options, target_title
from sheets.formats.tables.rows import bundle_of
from sheets.library.library import Library
from sheets.library.merging.differences import conflict_sides, conflict_title
from sheets.library.merging.three_way import Conflict
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.house_rules import rule_differences
from sheets.library.sharing.import_report import Clash
from sheets.library.sharing.importing import Plan, import_bundles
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
    return visit.start(_importing(visit.library, visit.upload, name))


def _sort_of_pasted(text: bytes) -> str:
    """Cells have tabs between their headings. A stat block from a web page has tabs too, but after its labels."""
    has_headings = b"\t" in text.strip().splitlines()[0]
    return ".tsv" if has_headings and not re.search(rb"(?im)^(hit dice:?|[^\t\n]+:) *\t", text) else ".txt"


def _importing(library: Library, content: bytes, name: Path) -> WebFlow:
    contents = format_of(content, name).read(content, name)
    bundles = (yield from _matching(library, contents.grids)) if contents.grids else bundles_in(contents, name)
    if not bundles:
        return None
    settled: list[tuple[str, Conflict, bool]] = []

    def file_wins(record_id: str, conflict: Conflict) -> bool | None:
        return next((wins for *asked, wins in settled if asked == [record_id, conflict]), None)

    plan = Plan()
    while True:
        try:
            report = import_bundles(library, bundles, plan)
            break
        except Clash as clash:
            if plan.on_clash == "refuse":
                options = [
                    Option("merge", "Merge", "asks about any conflict"),
                    Option("keep_both", "Keep both", "as separate records"),
                    Option("replace", "Replace mine", "it stays in its history"),
                ]
                if not (answer := (yield Decide("Different versions", str(clash), options))):
                    return None
                plan = Plan(answer.value, file_wins)
                continue
            for mine, conflict in ((each.mine, conflict) for each in clash.clashes for conflict in each.conflicts):
                here, there = conflict_sides(mine["kind"], conflict)
                title = f"{mine['name']} · {capitalised(conflict_title(mine['kind'], conflict))}"
                options = [Option(False, "Keep mine"), Option(True, "Take the file's")]
                if not (answer := (yield Decide(title, f"Mine: {here}\nThe file's: {there}", options))):
                    return None
                settled.append((mine["id"], conflict, answer.value))
    if theirs := report.declined_rules:
        message = f"The file came with other house rules: {rule_differences(library.house_rules(), theirs)}."
        if (yield from confirming(message, "Play by the file's")):
            import_bundles(library, [Bundle([theirs])])
    came_in = [*report.added, *report.merged, *report.replaced]
    return Reply(str(report).splitlines(), _page_of(came_in))


def _page_of(records: Sequence[Record]) -> str:
    if len(records) == 1 and records[0]["kind"] != "house_rules":
        return address("battle" if records[0]["kind"] == "battle" else "sheet", id=records[0]["id"])
    return "records" if records else ""


def _matching(library: Library, grids: Sequence[Grid]) -> Flow[list[Bundle]]:
    choices: Choices | None = Choices(matches_names=True)
    while choices:
        matching = match(grids, choices)
        if doubts := [*((table, None) for table in matching.tables if not table.kind), *matching.unsettled]:
            choices = yield from _corrected(choices, *doubts[0])
            continue
        try:
            bundle = bundle_of(matching, choices, library)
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
