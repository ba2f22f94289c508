"""HTML as plain text, in which to look for stat blocks. Headings are marked as in Markdown, and tabs part cells."""

import re
from collections.abc import Collection, Iterator

from sheets.formats.pages.markup import (
    BLOCKS,
    HEADINGS,
    Element,
    in_one_line,
    is_raised,
    parsed,
    raised_words,
    words_in,
)
from sheets.formats.pages.page_tables import is_for_layout

_BREAK = "\f"
"""Ends a line. Unlike a line break in the source, several in a row leave no blank line."""
_FLOWING = ("p", "li", "dt", "dd", "table")
"""Inside these tags, a line break in the source is only a space, even in a Markdown note."""
_LONGEST_MARK = 40
"""Longer raised text comes from a tag that was never closed, which must not hide the rest of the page."""
_MARKDOWN_ROW = re.compile(r"(?m)^(?:[ \t]*\||.*? \| ).*")
_BREAKING_TAG = re.compile(r"(?i)</?(?:br|p|div|ul|ol|li)\b[^<>]*>")


def text_of_page(page: Element, left_out: Collection[Element]) -> str:
    return _text(_pieces(page, set(left_out), is_markdown=False))


def text_of_markdown(markdown: str) -> str:
    """Reads the HTML within a note, and leaves the note's own lines and spaces as they are."""
    markdown = _MARKDOWN_ROW.sub(lambda row: _BREAKING_TAG.sub(" ", row[0]), markdown)  # A row must stay one line.
    return _text(_pieces(parsed(markdown), set(), is_markdown=True))


def _text(pieces: Iterator[str]) -> str:
    lines = []
    for line in "".join(pieces).split("\n"):
        if _BREAK in line:
            lines += [each.strip(" ") for each in line.split(_BREAK) if each.strip()] or [""]
        else:
            lines.append(line)
    return "\n".join(lines)


def _pieces(element: Element, left_out: set[Element], is_markdown: bool) -> Iterator[str]:
    yield (element.text or "") if is_markdown else _spaced(element.text)
    for child in element:
        inside = _pieces(child, left_out, is_markdown and child.tag not in _FLOWING)
        if child in left_out:
            yield _BREAK
        elif child.tag in HEADINGS:
            yield f"{_BREAK}{'#' * int(child.tag[1])} {_unbroken(child)}{_BREAK}"
        elif child.tag == "pre":
            yield f"{_BREAK}\n{''.join(child.itertext())}\n{_BREAK}"
        elif _holds_rows(child):
            yield from _rows(child, left_out)
        elif is_raised(child) and len(words_in(child)) <= _LONGEST_MARK:
            yield raised_words(child).removesuffix("†")
        elif child.tag == "br" or child.tag in BLOCKS:
            yield from (_BREAK, *inside, _BREAK)
        else:
            yield from inside
        if is_markdown and child.tag in ("p", "table"):
            yield f"{_BREAK}\n\n{_BREAK}"  # Markdown ends a paragraph with a blank line.
        yield (child.tail or "") if is_markdown else _spaced(child.tail)


def _holds_rows(element: Element) -> bool:
    """A copy that starts in the middle of a table has rows with no table around them."""
    if element.tag == "tr":
        return next(element.iterancestors("table"), None) is None
    return element.tag == "table" and not is_for_layout(element)


def _rows(table: Element, left_out: set[Element]) -> Iterator[str]:
    for row in table.iter("caption", "tr"):
        cells = list(row.iter("td", "th"))
        if len(cells) > 1:
            yield _BREAK + "\t".join(map(_unbroken, cells)) + _BREAK
        else:  # A table with one cell is only a box around some text.
            yield from (_BREAK, *_pieces(row, left_out, is_markdown=False), _BREAK)


def _unbroken(element: Element) -> str:
    return words_in(element).replace("\n", " ").replace("†", "")


def _spaced(text: str | None) -> str:
    """A run of spaces in HTML is one space, and does not set columns apart."""
    return " ".join(f".{in_one_line(text)}.".split())[1:-1]
