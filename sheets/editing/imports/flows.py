"""An import from start to finish, and the way back from one. The app and the browser run the same flows."""

from collections.abc import Sequence
from typing import NamedTuple

from sheets.core.errors import BadEntries, Refusal
from sheets.core.progress import Progress
from sheets.core.words import capitalised, counted, listed
from sheets.editing.imports.clashes import adding, offering_house_rules
from sheets.editing.imports.review import Review
from sheets.editing.imports.source import ImportSource
from sheets.engine.questions import Account, Decide, Flow, Option, Paragraph, Pick, Work
from sheets.formats.file_format import Contents
from sheets.formats.input_files import bundles_in
from sheets.library.library import Library
from sheets.library.sharing.import_report import ImportReport
from sheets.library.sharing.past_imports import past_imports, redo_import, undo_import

_MOST_NAMED, _MOST_LINES = 20, 300


class Imported(NamedTuple):
    told: list[str]
    """What is left to say, in a passing notice."""
    report: ImportReport | None = None
    """None if the user has undone it."""


def importing(library: Library, source: ImportSource) -> Flow[Imported | None]:
    """Tables and stat blocks are previewed. What sheets itself wrote comes straight in, unless it clashes or is bad."""

    def read(progress: Progress) -> Contents:
        contents = source.read()
        progress(1, 1)  # It stops here if the user has cancelled meanwhile.
        return contents

    try:
        contents = yield Work("Reading", read)
    except BadEntries:
        if not (contents := (yield Work("Reading", lambda _: source.read(skips_bad=True)))):
            return None
        if not any(each.records for each in contents.bundles):
            raise
        if not (yield from _agreeing_to_leave_out(contents)):
            return None
    if not contents:
        return None
    if contents.grids or contents.blocks:
        report = yield from Review(library, source, contents).run()
        return (yield from _telling(library, report)) if report else None
    if not (report := (yield from adding(library, bundles_in(contents, source.path), source.title))):
        return None
    yield from offering_house_rules(library, report)
    return (yield from _telling(library, report)) if report.left_out else Imported(report.lines, report)


def _agreeing_to_leave_out(contents: Contents) -> Flow[bool]:
    good = sum(len(each.records) for each in contents.bundles)
    bad = [line for each in contents.bundles for line in each.left_out]
    options = [Option(True, f"Import {counted(good, 'good record')}"), Option(False, "Import nothing")]
    answer = yield Decide.of_paragraphs(f"Leave out {counted(len(bad), 'record')}?", _as_warnings(bad), options)
    return bool(answer and answer.value)


def _as_warnings(lines: Sequence[str]) -> list[Paragraph]:
    told: list[Paragraph] = [("warning", capitalised(each)) for each in lines[:_MOST_LINES]]
    return [*told, ("plain", f"There are {len(lines) - _MOST_LINES:,} more.")] if lines[_MOST_LINES:] else told


def _telling(library: Library, report: ImportReport) -> Flow[Imported]:
    counts, *remarks = report.lines
    groups = {"Added": report.added, "Merged": report.merged, "Replaced": report.replaced}
    told: list[Paragraph] = [("title", counts)]
    for verb, records in groups.items():
        if records:
            told.append(("plain", f"{verb}: {listed((each['name'] for each in records), most=_MOST_NAMED)}."))
    told += _as_warnings(remarks)
    options = [Option(False, "Done"), *([Option(True, "Undo the import")] if report.import_id else [])]
    answer = yield Account.of_paragraphs("What came in", told, options)
    if answer and answer.value:
        return Imported([undo_import(library, report.import_id)])
    return Imported([counts], report)


def undoing_or_redoing(library: Library) -> Flow[str | None]:
    """Takes one of the latest imports back, or puts it back. It gives a sentence that says which."""
    options = [
        Option(
            each,
            f"{'Put back' if each.undone_at else 'Undo'} {each.title}",
            f"{each.when.astimezone():%Y-%m-%d %H:%M}, {each.summary}: {listed(each.names, most=3)}",
        )
        for each in past_imports(library)
    ]
    if not options:
        raise Refusal("There is no import to undo.")
    if not (picked := (yield Pick("Undo which import?", options))):
        return None
    past = picked.option.value
    turn = redo_import if past.undone_at else undo_import
    told: str | None = yield Work("Working", lambda _: turn(library, past.id))
    return told
