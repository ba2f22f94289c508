"""Parses HTML, and gives the words of its parts as a reader sees them."""

import re
from typing import Any, TypeAlias

from lxml import etree

from sheets.core.errors import Refusal

Element: TypeAlias = Any

LARGEST_PAGE_MB = 8
MOST_TAGS = 200_000
_MOST_ATTRIBUTES = 1_000_000
_MOST_ON_A_TAG = 500
_DEEPEST = 200
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = frozenset(
    {*HEADINGS, "p", "div", "li", "dt", "dd", "ul", "ol", "dl", "pre", "blockquote", "section", "article", "hr"}
    | {"table", "caption", "tr", "td", "th", "figure", "figcaption", "summary", "details", "header", "center"}
)
_UNREAD_TAGS = frozenset(
    {"title", "script", "style", "template", "noscript", "svg", "nav", "footer", "select", "del", "s", "strike"}
)
_UNREAD_CLASSES = frozenset({"navbox", "toc", "mw-editsection", "headerlink", "sortkey", "sr-only"})
_HIDDEN = re.compile(r"display\s*:\s*none", re.I)
_RAISED = re.compile(r"vertical-align\s*:\s*super", re.I)
_END_OF_PAGE = re.compile(r"</(?:body|html)\s*>", re.I)
_ADVICE = "Copy the part that you need, and paste it."
_ORDINALS = ("st", "nd", "rd", "th")
_MARK = "†"
"""This stands for a raised footnote mark, whatever the mark said."""


class _Measure:
    """Counts the parser's tags without building a tree, so that a huge page is refused before it fills memory."""

    def __init__(self) -> None:
        self._tags = self._attributes = self._depth = 0

    def start(self, _tag: str, attributes: dict[str, str]) -> None:
        self._tags, self._attributes, self._depth = self._tags + 1, self._attributes + len(attributes), self._depth + 1
        if self._tags > MOST_TAGS:
            raise Refusal(f"The page is over the limit of {MOST_TAGS:,} tags. {_ADVICE}")
        if self._attributes > _MOST_ATTRIBUTES or len(attributes) > _MOST_ON_A_TAG:
            raise Refusal(f"The page's tags have too many attributes to be read. {_ADVICE}")
        if self._depth > _DEEPEST:
            raise Refusal(f"The page's tags are nested too deeply to be read. {_ADVICE}")

    def end(self, _tag: str) -> None:
        self._depth -= 1

    def close(self) -> None:
        """The parser calls this at the end."""


def parsed(html: str) -> Element:
    """The page without its scripts, its navigation and what it hides."""
    # The parser would drop whatever follows the end of the body, where a browser goes on.
    content = ("<body>" + _END_OF_PAGE.sub("", html)).encode(errors="replace")
    if len(content) > LARGEST_PAGE_MB * 2**20:
        raise Refusal(f"The page is over the limit of {LARGEST_PAGE_MB} MB. {_ADVICE}")
    etree.fromstring(content, etree.HTMLParser(encoding="utf-8", target=_Measure()))
    page = etree.fromstring(content, etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True))
    for element in list(page.iter()):
        if _is_unread(element):
            element.clear(keep_tail=True)
            element.tag = element.tag if element.tag in ("td", "th") else "span"
    return page


def _is_unread(element: Element) -> bool:
    # A hidden section or row is usually one that is folded away or filtered out, and a hidden span a key for sorting.
    is_hidden = element.tag == "span" and ("hidden" in element.attrib or _HIDDEN.search(element.get("style", "")))
    is_furniture = not _UNREAD_CLASSES.isdisjoint(element.get("class", "").split()) and element.tag != "body"
    return bool(element.tag in _UNREAD_TAGS or element.get("role") == "navigation" or is_hidden or is_furniture)


def words_in(element: Element) -> str:
    """The text has a line for each paragraph and <br>, and a dagger for each raised footnote mark."""
    pieces: list[str] = []
    _gather(element, pieces)
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return "\n".join(filter(None, lines))


def _gather(element: Element, pieces: list[str]) -> None:
    edge = "\n" if element.tag == "br" or element.tag in BLOCKS else ""
    pieces += edge, in_one_line(element.text)
    for child in element:
        if is_raised(child):
            pieces.append(raised_words(child))
        else:
            _gather(child, pieces)
        pieces.append(in_one_line(child.tail))
    pieces.append(edge)


def is_all_bold(element: Element) -> bool:
    def has_plain_words(part: Element) -> bool:
        inner = (each for each in part if each.tag not in ("b", "strong", "sup"))
        own = [part.text, *(each.tail for each in part)]
        return any(text and text.strip() for text in own) or any(map(has_plain_words, inner))

    return not has_plain_words(element)


def in_one_line(text: str | None) -> str:
    return (text or "").replace("\n", " ").replace("\t", " ").replace("\xad", "").replace("\u200b", "")


def is_raised(element: Element) -> bool:
    is_a_link_to_a_note = element.tag == "a" and re.match(r"#(?:fn|footnote|cite_note)", element.get("href", ""))
    is_styled = element.tag == "span" and _RAISED.search(element.get("style", ""))
    return bool(element.tag == "sup" or is_styled or is_a_link_to_a_note)


def raised_words(element: Element) -> str:
    """Raised text is a footnote mark, unless it is the top of a fraction or the end of an ordinal."""
    words, after = "".join(element.itertext()).strip(), element.getnext()
    if (element.tail or "").strip() in ("/", "\N{FRACTION SLASH}") and after is not None and after.tag == "sub":
        return f" {words}"
    return words if words in _ORDINALS or not words else _MARK
