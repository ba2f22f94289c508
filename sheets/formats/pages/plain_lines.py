"""Turns text, Markdown or a page's HTML into plain lines, with tabs between a table's cells."""

import html
import re
from collections.abc import Iterator

from sheets.engine.kinds import TextLine

_SPACES = dict.fromkeys(map(ord, "\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000"), " ")
_UNSEEN = dict.fromkeys(map(ord, "\xad\u200b\ufeff\ufffe\0\x02"), "")
_FROM_FONTS = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl", 0xF0D7: "×", 0xF0B4: "×"}
_MISREAD = {sign.encode().decode(encoding): sign for sign in "–—−×’" for encoding in ("cp1252", "latin-1")}
"""Some pages were saved in the wrong encoding, and show each of these signs as several letters."""
_COLOURS = re.compile(r"\x1b\[[\d;]{0,30}m")  # A terminal's codes
_SOFT_HYPHEN = re.compile(r"[\xad\x02\ufffe]\r?\n(?=[a-z])")  # The marks that PDF viewers give a hyphenated word
_FENCED = re.compile(r"(?ms)^[ \t]*(`{3,}+|~{3,}+)\w{0,20}[ \t]*$\n?(.*?)(?:^[ \t]*\1[`~]*[ \t]*$|\Z)")
"""A fence such as "```text", and the lines from there to the one that closes it."""
_TAG = re.compile(r"(?i)</?(?:table|td|p|div|span|small|a|b|i|em|strong|sup|br|li|pre|body|h\d)\b[^<>]{0,300}>")
_HEADING = re.compile(r"^ {0,3}(?:> ?){0,3}#{1,6} ")  # "## Ogre"
_QUOTE_OR_BULLET = re.compile(r"^ {0,3}(?:> ?){0,3}(?:[-*•] (?=[*_A-Z]))?")  # "> - Speed"
_LINK = re.compile(r'\[([^\[\]]{1,200})\]\((?:[^()\s]|\([\w-]*\)){1,500}(?: "[^"]*")?\)')  # "[grab](rules.html)"
_LABEL_WITHOUT_ITS_SPACE = re.compile(r"^(\*\*[A-Z][a-z]{2,15}\*\*)(?=[a-z]{3}|\d)")  # "**Melee**axe"
_EMPHASIS = re.compile(r"(?<![\w\\*])(\*{1,3}|_{1,3})(?=[^\s*_,])([^*_\t]{1,300})(?<!\\)\1")  # "**Speed**" or "_web_"
_ESCAPED = re.compile(r"\\([*_\[\]+\-#.()]|$)")  # "\*"
_ENTITY = re.compile(r"&#?\w{1,8};")  # "&ndash;"


def lines_of(text: str) -> Iterator[TextLine]:
    text = _SOFT_HYPHEN.sub("", text)
    parts = _FENCED.split("\n".join(_COLOURS.sub("", text).splitlines()))
    for marked_up, fenced in zip(parts[::3], [*parts[2::3], ""], strict=True):
        for line in _plain_letters(_without_html(marked_up)).split("\n"):
            is_a_rule = len(line.strip()) > 2 and not line.strip().strip("|-:=_ ")
            if not is_a_rule:
                yield _without_markdown(line)
        yield from (TextLine(each.rstrip(" ")) for each in _plain_letters(fenced).splitlines())


def _without_html(text: str) -> str:
    if not _TAG.search(text):
        return text
    from sheets.formats.pages.page_text import text_of_markdown  # lxml is slow to import.

    return text_of_markdown(text.replace("\0", ""))  # The parser would show a zero byte as a mark.


def _plain_letters(text: str) -> str:
    for letters, sign in _MISREAD.items():
        text = text.replace(letters, sign)
    text = re.sub(r"/Ã(?=\d)", "/×", re.sub(r"â(?=\d)", "–", text))  # A copy may keep only the first letter.
    return text.translate(_SPACES | _UNSEEN | _FROM_FONTS)


def _without_markdown(line: str) -> TextLine:
    line, headings = _HEADING.subn("", line)
    if line.lstrip()[:1] in ">-*•":
        line = _QUOTE_OR_BULLET.sub("", line)
    bare = line.strip()
    if bare.startswith("|") or " | " in bare:
        line = "\t".join(cell.strip() for cell in bare.removeprefix("|").removesuffix("|").split("|"))
    line = _LABEL_WITHOUT_ITS_SPACE.sub(r"\1 ", _LINK.sub(r"\1", line))
    line = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", line))
    line = _ENTITY.sub(lambda found: html.unescape(found[0]), _ESCAPED.sub(r"\1", line))
    return TextLine(line.rstrip(" "), bool(headings))
