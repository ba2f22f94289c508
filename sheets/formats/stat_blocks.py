"""Stat blocks in text and Markdown files."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sheets.core.errors import Refusal
from sheets.core.words import quoted
from sheets.engine.kinds import BadBlock, ReadBlock
from sheets.formats.file_format import Contents, Document, WriteRequest
from sheets.formats.short_text import short_text
from sheets.library.library import Library
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.outgoing_copies import missing_parts
from sheets.systems.kinds import KINDS

LARGEST_TEXT_MB = 2
MOST_LINES = 50_000
_TOO_LARGE = f"It is over the limit of {LARGEST_TEXT_MB} MB or {MOST_LINES:,} lines of text. Split it into parts."


def found_in(text: str) -> list[ReadBlock | BadBlock]:
    """What became of each block, in order."""
    from sheets.formats.pages.plain_lines import lines_of  # Its patterns are slow to compile.

    check_size(text)
    lines = list(lines_of(text))
    for kind in KINDS.values():
        if kind.rules.stat_blocks and (blocks := kind.rules.stat_blocks.read(lines)):
            return blocks
    return []


def check_size(text: str) -> None:
    if len(text) > LARGEST_TEXT_MB * 2**20 or len(text.splitlines()) > MOST_LINES:
        raise Refusal(_TOO_LARGE)


def bundle_of(blocks: Sequence[ReadBlock], about_the_file: Sequence[str] = ()) -> Bundle:
    remarks = [f"{each.record['name']}: {doubt}" for each in blocks for doubt in each.doubts]
    remarks += ["All of that is kept in the notes."] if remarks else []
    return Bundle([each.record for each in blocks], remarks=[*remarks, *about_the_file])


def contents_of(blocks: Sequence[ReadBlock | BadBlock], remarks: Sequence[str]) -> Contents:
    bundle = bundle_of([each for each in blocks if isinstance(each, ReadBlock)], remarks)
    left_out = [
        f"Creature {number}, {quoted(each.name)}: {each.reason}"
        for number, each in enumerate(blocks, 1)
        if isinstance(each, BadBlock)
    ]
    # Even a file that we wrote may have been added to, so none is replaced unasked.
    return Contents([replace(bundle, left_out=left_out)], is_ours=False, blocks=blocks, remarks=remarks)


def _fenced(text: str) -> str:
    """Markdown keeps the lines of a fenced block apart, and reads nothing in it as markup."""
    fence = "`" * max([3, *(len(each) + 1 for each in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def write(_: Library, request: WriteRequest) -> Document:
    if not request.chosen:
        raise Refusal("There is nothing to export.")
    text = "\n\n".join(_fenced(short_text(each)) for each in request.chosen)
    records = [each.record for each in request.chosen]
    remarks = ["Blocks of text are not a backup. For one, export to a .json file."] if request.is_backup else []
    return Document(
        f"{text}\n".encode(), records[0]["name"], records, remarks=[*remarks, *missing_parts(request.chosen)]
    )
