"""Files that the GM uploads, and pasted text."""

from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.editing.imports.flows import importing
from sheets.editing.imports.source import ImportSource
from sheets.formats.known_formats import FORMATS
from sheets.formats.text_files import PASTED
from sheets.library.library import Library
from sheets.library.sharing.past_imports import redo_import, undo_import
from sheets.web.conversations import WebFlow
from sheets.web.replies import NoticeButton, Page, Reply, address
from sheets.web.visit import Visit


def import_page(visit: Visit) -> Page:
    suffixes = [each for sort in FORMATS for each in sort.suffixes]
    return Page("import.html", "Import", {"suffixes": suffixes, "is_underway": bool(_question_waiting(visit))})


def upload(visit: Visit) -> Reply:
    """Pasted text comes with no name. A name only tells a file's sort, and nothing is written under it."""
    if not visit.upload.strip():
        raise Refusal("There is nothing in it to import.")
    name = Path(PureWindowsPath(visit.text("name")).name or PASTED)
    visit.session.last_import = _importing(visit.whole_library, ImportSource(name, visit.upload))
    return visit.start(visit.session.last_import)


def resume(visit: Visit) -> Reply:
    """A reload closes the dialog, but its flow still waits with all the corrections."""
    if not (question_id := _question_waiting(visit)):
        raise Refusal("That import is no longer open.")
    return Reply(question=question_id)


def undo(visit: Visit) -> Reply:
    """It may lead to the library, since the page that offered Undo may show a record that is gone."""
    return Reply(
        [undo_import(visit.whole_library, visit.text("change"))], go_to="records" if visit.text("then") else ""
    )


def redo(visit: Visit) -> Reply:
    return Reply([redo_import(visit.whole_library, visit.text("change"))])


def _question_waiting(visit: Visit) -> str:
    return visit.session.conversations.question_of(visit.session.last_import)


def _importing(library: Library, source: ImportSource) -> WebFlow:
    if not (imported := (yield from importing(library, source))):
        return None
    told, report = imported
    if not report:
        return Reply(told)
    undo = NoticeButton("Undo", address("undo-import", change=report.import_id, then="leave"))
    return Reply(told, _page_of(report.came_in), offer=undo if report.import_id else None)


def _page_of(records: Sequence[Record]) -> str:
    if len(records) == 1 and records[0]["kind"] != "house_rules":
        return address("battle" if records[0]["kind"] == "battle" else "sheet", id=records[0]["id"])
    return "records" if records else ""
