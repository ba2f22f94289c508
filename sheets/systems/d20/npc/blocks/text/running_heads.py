"""Finds where each block begins in running text, where a line may break anywhere."""

import re
from collections.abc import Iterator
from itertools import islice

from sheets.core.errors import Refusal
from sheets.systems.d20.npc.blocks.layouts import RUNNING_LAYOUTS, BlockLayout
from sheets.systems.d20.npc.blocks.patterns import ALIGNMENT, SIZE, TYPES
from sheets.systems.d20.npc.blocks.phrases import is_a_sentence, masked_if_closed, without_stray_marks
from sheets.systems.d20.npc.blocks.text.broken_lines import joined
from sheets.systems.d20.npc.blocks.text.found_block import LONGEST_NAME, BlockHead, FoundBlock
from sheets.systems.d20.npc.blocks.text.labels import labelled, labels_anywhere
from sheets.systems.d20.npc.blocks.text.running_rows import FULL_STOP, add_to_row

MOST_BLOCKS = 20_000
_LONGEST_HEAD = 400
_ANY_SIGN = re.compile("|".join(f"({each.sign})" for each in RUNNING_LAYOUTS), re.S | re.M)
_ENDS_IN_HIT_DICE = re.compile(r"(?m)^\W*Hit Dice:?\s+\d.*\s*\Z")
_CHALLENGE = re.compile(r"(?<![A-Z]{2})CR:?\s*[\d½¼⅓⅙⅛–—-]|(?<=[A-Z])CR \d|Challenge Rating:?\s*\d")
"""Such as "CR 1/2". A copy may lose the space before it, as in "OGRECR 3"."""
_XP_OR_TYPE = re.compile(rf"\bXP:? \d|(?:\b(?:{ALIGNMENT}|None) )?\b{SIZE} (?i:{TYPES}|human)\b")
_LAST_FIGURES = re.compile(r"\b(?:Cha|CMD|Will):?\s+\S+")  # "Cha 8", at the end of the block above
_SEX_OR_RACE = r"(?:Male|Female) |[A-Z][a-z-]+ [a-z][a-z ()\0-]*(?= \d)"
_RACE_AND_CLASS = re.compile(rf"(?:{_SEX_OR_RACE}).* \d+(?: \(.*\))?\s*$")  # "Male elf rogue 2" or "Elf rogue 2/bard 1"
_ONLY_A_NAME = re.compile(r"[^a-z][^:;]*(?<![.,])")  # Unlike prose, it has no small first letter and no stop.
_WRAPPED_NAME = re.compile(r"[/,]\n|[\w)]\n(?:\(|(?:Hero |Ordinary )?\d+[/: ])")
"""A line break inside a name such as "Thug (Strong Ordinary 1/Tough Ordinary 1)", with the letter before it."""
_END_OF_A_NAME = re.compile(rf"[:;](?:\s|$)|\n(?=(?:Male|Female) |{_RACE_AND_CLASS.pattern})")


def running_heads(text: str) -> list[BlockHead]:
    heads, floor = [], 0
    for sign, layout in _signs(text):
        start = _first_label(text, floor, sign.start(), layout)
        top = _top_of_name(text, floor, start, layout)
        found = _named(text[top:start], layout)
        if _RACE_AND_CLASS.match(found.title) and not (layout.is_punctuated or _CHALLENGE.match(text, start)):
            found.doubts.append("No name was found above its race and class, so they stand as its name.")
        heads.append(BlockHead(found, top, start, sign.start()))
        floor = sign.end()
    return heads


def _signs(text: str) -> Iterator[tuple[re.Match[str], BlockLayout]]:
    signs = list(islice(_ANY_SIGN.finditer(text), MOST_BLOCKS + 1))
    if len(signs) > MOST_BLOCKS:
        raise Refusal(f"It has over {MOST_BLOCKS:,} stat blocks. Split it into parts.")
    for sign in signs:
        at = sign.start()
        is_in_a_table = _ENDS_IN_HIT_DICE.search(text[max(at - 120, 0) : at])
        is_a_users_text = text.startswith("Special", text.rfind("\n", 0, at) + 1)
        if not (is_in_a_table or is_a_users_text or _is_in_base_statistics(text, at)):
            yield sign, RUNNING_LAYOUTS[(sign.lastindex or 1) - 1]


def _just_before(text: str, at: int) -> str:
    return text[max(at - _LONGEST_HEAD, 0) : at]


def _is_in_base_statistics(text: str, at: int) -> bool:
    """Base Statistics give an NPC's figures without its spells or rage, and may start just as a block does."""
    *above, last = re.split(r"Base\s+Statistics", _just_before(text, at))
    return bool(above) and not any(each.search(last) for each in (_CHALLENGE, _XP_OR_TYPE, _LAST_FIGURES))


def _first_label(text: str, floor: int, sign: int, layout: BlockLayout) -> int:
    """The first label is the nearest challenge rating above the sign, or else the XP or the type."""
    if layout.gives_only_changes:
        return sign
    nearest = max(floor, sign - _LONGEST_HEAD)
    nearest = max([nearest, *(each.end() for each in _LAST_FIGURES.finditer(text, nearest, sign))])
    ratings = (each.start() for each in _CHALLENGE.finditer(text, nearest, sign + 5))
    if own := [at for at in ratings if not _is_below_a_row(_just_before(text, at))]:
        return own[-1]
    xp_and_type = [each.start() for each in _XP_OR_TYPE.finditer(text, nearest, sign)][-2:]
    return min(xp_and_type, default=sign)


def _is_below_a_row(above: str) -> bool:
    """A challenge rating that is just below a row ends an earlier block, and follows no name."""
    row = labelled(above.rstrip().rpartition("\n")[2])
    return above.rstrip(" \t").endswith("\n") and row is not None and row.is_sure


def _top_of_name(text: str, floor: int, start: int, layout: BlockLayout) -> int:
    earliest = max(floor, start - _LONGEST_HEAD)
    above = masked_if_closed(text[earliest:start]).rstrip(" \t\n(")
    top = above.rfind("\n") + 1
    if top and _RACE_AND_CLASS.fullmatch(above, top) and not _CHALLENGE.match(text, start):
        higher = above[:top].rstrip().rfind("\n") + 1
        top = higher if _may_be_a_name(above[higher:top].strip(), layout) else top
    elif top > 1 and layout.is_punctuated and _WRAPPED_NAME.match(above, top - 2):
        top = above.rfind("\n", 0, top - 1) + 1
    if len(above) - top > LONGEST_NAME or (not top and earliest):  # The line starts with something else.
        ends = [*FULL_STOP.finditer(above, top), *_LAST_FIGURES.finditer(above, top)]
        top = max((each.end() for each in ends), default=len(above))
    return start if is_a_sentence(above[top:]) else earliest + top


def _may_be_a_name(line: str, layout: BlockLayout) -> bool:
    """The line above a race and class may instead be prose, or the last row of another block."""
    return bool(_ONLY_A_NAME.fullmatch(line)) and not labels_anywhere(layout).match(line)


def _named(head: str, layout: BlockLayout) -> FoundBlock:
    """What follows the name, such as a race and class, goes under Special."""
    name, *about = _END_OF_A_NAME.split(without_stray_marks(head), maxsplit=1)
    name = joined(name.strip(" \t\n,(–—-*†").splitlines())
    found = FoundBlock(layout, [name] if name else [])
    for each in about:
        add_to_row(found, "Special", each)
    return found
