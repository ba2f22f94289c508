"""Mends what a narrow page has broken: words, labels, and rows that have run together."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

from sheets.core.schemas import schema_of
from sheets.engine.kinds import TextLine
from sheets.systems.d20.npc.blocks.layouts import TABLE
from sheets.systems.d20.npc.blocks.patterns import SIZES, TYPE_LINE, TYPES
from sheets.systems.d20.npc.blocks.phrases import masked
from sheets.systems.d20.npc.blocks.text.labels import labelled

MOST_WRAPPED = 40
OPEN_NAME = re.compile(r"(?:,|\w-|-Level)(?:\s\s|\t|\s?$)")
"""A name that goes on in the next line, as "Ogre, 4th-Level" does."""
_UNFINISHED = re.compile(r"(?:[,;/+(]|[a-z\d][-–]|\b(?:and|or|plus|to|of|touch|footed|melee|ranged|Fort|Ref|Will))$")
"""The end of a line that cannot be the end of a row, as in "bite +2 melee (1d4) and"."""
OTHER_LABEL = re.compile(r"[A-Z][\w /'’-]{1,40}(?:\([^()]{1,60}\))?:(?:\s|$)")  # "Poison (Ex):"

_WORDS_READ = (
    "damage reduction spell resistance sneak attack melee ranged footed natural armor leather breastplate chainmail "
    "improved evasion uncanny diehard immune immunity critical nonlethal negative strength dexterity constitution "
    "intelligence wisdom charisma fortitude reflex increment darkvision"
)
_SHORT_OF_A_LABEL = re.compile(
    r"\s*(Base Attack ?/|Base|Hit|Armou?r|Full|Space ?/|Special|Challenge|Level|Epic)(?=\s|$)(?! ?[A-Z]\S*:)"
)
"""The first half of a label, such as "Challenge" with "Rating:" in the line below."""
_END_OF_A_LABEL = re.compile(r"\s*([A-Z][A-Za-z/]{2,14}:)")
_ROWS = sorted((each.row for each in TABLE.labels), key=len, reverse=True)
_ANY_LABEL = re.compile(rf"(?<!\S)(?:{'|'.join(_ROWS)}):")
_BREAK_INSIDE_A_WORD = re.compile(r"(?<=[a-z\d][-–])\n|(?<=/)\n")  # After "low-" or "19–20/"


def is_unfinished(line: str) -> bool:
    return _UNFINISHED.search(line.rstrip()[-10:]) is not None


def joined(lines: Iterable[str]) -> str:
    text = _without_hyphenation("\n".join(filter(None, (" ".join(each.split()) for each in lines))))
    return _BREAK_INSIDE_A_WORD.sub("", text).replace("\n", " ")


def _without_hyphenation(text: str) -> str:
    """Only a word that the reader looks for loses its hyphen, since that of "low-light" belongs there."""

    def mended(found: re.Match[str]) -> str:
        word = found[1] + found[2]
        return word if word.casefold() in _known_words() else found[0]

    return re.sub(r"\b([A-Za-z]+)[-\u2010]\n([a-z]+)", mended, text)


@cache
def _known_words() -> frozenset[str]:
    skills = (each.title for each in schema_of("character").children["skills"].children.values())
    return frozenset(re.findall("[a-z]+", " ".join([_WORDS_READ, SIZES, TYPES, *skills]).casefold()))


def with_whole_labels(lines: Iterable[TextLine]) -> list[TextLine]:
    """The second half of a label moves up, and the cells beside both halves keep their columns."""
    mended: list[TextLine] = []
    for line in lines:
        end = _END_OF_A_LABEL.match(line.text)
        if end and mended and (start := _SHORT_OF_A_LABEL.match(above := mended[-1].text)):
            label, beside, below = f"{start[1]} {end[1]}", above[start.end() :], line.text[end.end() :]
            if (whole := labelled(label)) and not whole.rest and not ((own := labelled(above)) and own.is_sure):
                if not beside.strip():
                    mended[-1] = TextLine(_in_front(label, below, end.end()))
                    continue
                mended[-1], line = TextLine(_in_front(label, beside, start.end())), TextLine(" " * end.end() + below)
        mended.append(line)
    return mended


def _in_front(label: str, cells: str, column: int) -> str:
    bare = cells.lstrip(" ")
    return label.ljust(column + len(cells) - len(bare)) + bare


def run_together(line: TextLine) -> Iterator[TextLine]:
    """Some viewers copy a whole block as one line."""
    found = list(_ANY_LABEL.finditer(masked(line.text))) if "Hit Dice:" in line.text else []
    if len(found) < 3 or len({each[0] for each in found}) < len(found) or line.text.startswith("Special"):
        yield line
        return
    head, cuts = line.text[: found[0].start()], [*(each.start() for each in found), len(line.text)]
    kinds = [each.start() for each in TYPE_LINE.finditer(head) if not head[: each.start()][-1:].strip()]
    for start, end in pairwise([0, *kinds[-1:], *cuts]):
        if text := line.text[start:end].strip():
            yield TextLine(text)
