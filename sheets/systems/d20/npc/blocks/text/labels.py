"""Recognises a layout's labels: at the start of a table's line, or anywhere in running text."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from sheets.core.words import nearest
from sheets.systems.d20.npc.blocks.layouts import TABLE, BlockLayout, Label


def _key(spelling: str) -> str:
    return spelling.casefold().replace(" ", "")


_SPELLINGS = {each: label for label in TABLE.labels for each in label.spelling.split("|")}
_BY_KEY = {_key(spelling): label for spelling, label in _SPELLINGS.items()}
_LONGEST_FIRST = sorted(_SPELLINGS, key=len, reverse=True)
_ANY = "|".join(each.replace(" ", " {0,3}").replace("/", " ?/ ?") for each in _LONGEST_FIRST)
_AFTER_A_LABEL = r"\*{0,2}( {0,3}:\*{0,2}|\t|$|(?=  ))|(?= )"  # A colon, a tab, the line's end or a space
_START = re.compile(rf"[ \t*]{{0,40}}({_ANY})(?:{_AFTER_A_LABEL})", re.I)
_PLAIN_WORDS = re.compile(r"[A-Za-z |?/]+")  # "Spell Resistance|SR"


class LabelledLine(NamedTuple):
    row: str
    rest: str
    is_sure: bool
    """It is false if only a space follows the label, which may then be a word of a wrapped line."""


def labelled(line: str) -> LabelledLine | None:
    if not (found := _START.match(line)):
        return _misspelled(line)
    label, mark = _BY_KEY.get(_key(found[1])), found[2] or ""
    is_sure = ":" in mark or mark == "\t"
    if not label or (not is_sure and (label.needs_colon or not found[1][0].isupper())):
        return _misspelled(line)
    rest = line[found.end() :]
    if ":" in mark and rest.lstrip(" ").startswith("\t"):
        rest = rest.lstrip(" ")[1:]
    return LabelledLine(label.row, rest, is_sure)


def _misspelled(line: str) -> LabelledLine | None:
    """Finds a long label that has a slip of one letter."""
    start, colon, rest = line[:30].partition(":")
    close = colon and len(start) > 9 and _nearest_label(_key(start.strip()))
    return LabelledLine(close.row, (rest + line[30:]).removeprefix("\t"), True) if close else None


@lru_cache(maxsize=1000)
def _nearest_label(key: str) -> Label | None:
    return _BY_KEY.get(nearest(key, _BY_KEY, cutoff=0.92) or "")


@cache
def labels_anywhere(layout: BlockLayout) -> re.Pattern[str]:
    """The pattern has one group for each of the layout's labels, in their order."""
    return re.compile(rf"(?<![\w/-])(?:{'|'.join(map(_pattern_of, layout.labels))})")


def _pattern_of(label: Label) -> str:
    words = [label.spelling]
    if _PLAIN_WORDS.fullmatch(label.spelling):
        words = sorted(label.spelling.split("|"), key=len, reverse=True)
        words += [each.upper() for each in words]
    whole_word = rf"({'|'.join(words)})(?![A-Za-z/'’,])"
    return rf"{whole_word}[:*\s]*+(?={label.before})".replace(" ", r"\s+")
