"""Writes a document to a file, unless that would lose work."""

import os
from itertools import chain, count
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.files import EXPORTS, write_whole
from sheets.core.paths import Record
from sheets.core.words import counted, listed, slug
from sheets.formats.file_format import PAPER_NAMES, Document, Format, UnreadEntry
from sheets.formats.input_files import read_contents
from sheets.formats.known_formats import FORMATS
from sheets.library.ancestry import ancestry_of, content_digest
from sheets.library.library import Library
from sheets.library.sharing.relatives import Relatives
from sheets.systems.kinds import KINDS

_MOST_NAMED = 12


class WouldLoseWork(Refusal):
    """The user may overrule this refusal."""


def check_place(library: Library, path: Path, file_format: Format) -> None:
    folder, target = (Path(os.path.realpath(each).casefold()) for each in (library.folder, path))
    inside = target.relative_to(folder).parts if target.is_relative_to(folder) else ()
    if inside and (inside[0] in KINDS or inside[0].startswith(".")):
        raise Refusal(f"{path} is among the library's own files. Write it somewhere else.")
    if any(each.suffix == path.suffix.lower() for each in FORMATS if each != file_format):
        raise Refusal(f"{path} is named as another sort of file. End its name with {file_format.suffix}.")


def free_path(document: Document, file_format: Format) -> Path:
    """A path under exports/. An earlier file there is never replaced, unless with the very same bytes."""
    stem = slug(document.title, "sheet")
    names = chain([stem], (f"{stem}.{number}" for number in count(2)))
    paths = (EXPORTS / f"{name}{file_format.suffix}" for name in names)
    return next(path for path in paths if not path.exists() or _holds(path, document.data))


def write_document(library: Library, document: Document, path: Path, force: bool = False) -> list[str]:
    """Gives what to tell the user."""
    if not _holds(path, document.data):  # A viewer may have it open, and Windows then refuses to replace it.
        if not force:
            _check_replaceable(library, path, document)
        write_whole(path, document.data)
    return [*note_as_sent(document), f"Saved as {path.resolve()}"]


def note_as_sent(document: Document) -> list[str]:
    """Notes that the document's records have left the library, and gives what to tell the user."""
    told = [_summary(document)]
    if document.parts:
        parts = listed((each["name"] for each in document.parts), most=_MOST_NAMED)
        told.append(f"For an import, the file also holds {parts}, without notes or tags.")
    return [*told, *document.remarks, *(document.departure.finish() if document.departure else ())]


def _summary(document: Document) -> str:
    if printout := document.printout:
        pages = f"{counted(printout.page_count, 'page')} of {PAPER_NAMES[printout.paper]} paper"
        return f"Printed {listed(printout.sheet_names, most=_MOST_NAMED)} on {pages}."
    names = listed((each["name"] for each in document.named), most=_MOST_NAMED)
    if len(document.named) == 1:
        return f"Exported {names}."
    return f"Exported {counted(len(document.named), 'record')}{f': {names}' if names else ''}."


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _check_replaceable(library: Library, path: Path, document: Document) -> None:
    """Refuses to replace a stranger's file, a backup, or the only copy of a record or of an edit."""
    if not path.is_file() or not path.stat().st_size:
        return
    try:
        contents = read_contents(path, library)
    except UnreadEntry as unread:
        raise WouldLoseWork(f"It has been filled in, and not imported. {unread}") from None
    except Refusal:
        contents = None
    if contents is None or not contents.is_ours:
        raise WouldLoseWork(f"{path} exists, and is not a file that sheets wrote.")
    if not document.is_backup and any(each.is_backup or each.covers(library) for each in contents.bundles):
        raise WouldLoseWork(f"{path} is a whole backup, and what would replace it is not.")
    if contents.unimported:
        raise WouldLoseWork(f"{path} holds {contents.unimported}, which are kept nowhere else.")
    relatives, replacing = Relatives(library), set(map(_identity, [*document.named, *document.parts]))
    lacking, unseen = [], []
    for record in (each for bundle in contents.bundles for each in bundle.records if not _is_untouched_result(each)):
        mine = relatives.version_of(record) or relatives.deleted_version_of(record)
        if mine and not relatives.has_seen(record, mine):
            unseen.append(record["name"])
        elif not (mine or _identity(record) in replacing or ("id" not in record and relatives.twin_of(record))):
            lacking.append(record["name"])
    if lacking:
        names = listed(dict.fromkeys(lacking), most=6)
        raise WouldLoseWork(f"{path} holds {names}, which the library {library.folder} and its bin lack.")
    if unseen:
        names = listed(dict.fromkeys(unseen), most=6)
        raise WouldLoseWork(f"{path} holds changes to {names} that the library {library.folder} has not imported.")


def _identity(record: Record) -> object:
    return ancestry_of(record).origin or (record["kind"], record["name"])


def _is_untouched_result(record: Record) -> bool:
    """The designer and the matcher write to files without the library, and can make the same record again."""
    return ancestry_of(record).origin == content_digest(record)
