"""Finds where each table begins, with the names and types that stand above its first label."""

import re
from collections.abc import Iterator, Sequence

from sheets.engine.kinds import TextLine
from sheets.systems.d20.npc.blocks.layouts import TABLE
from sheets.systems.d20.npc.blocks.patterns import SIZES, TYPE_LINE
from sheets.systems.d20.npc.blocks.phrases import for_figures, is_a_sentence
from sheets.systems.d20.npc.blocks.text.broken_lines import MOST_WRAPPED, OPEN_NAME
from sheets.systems.d20.npc.blocks.text.found_block import LONGEST_NAME, BlockHead, FoundBlock
from sheets.systems.d20.npc.blocks.text.labels import LabelledLine

_HIT_DICE = re.compile(TABLE.sign, re.I)
_REST_OF_A_TYPE = re.compile(r"\)$|^(?:Humanoid|Beast)$")  # Below "Large Magical" or "Huge Outsider (Evil,"


def table_heads(lines: Sequence[TextLine], labels: Sequence[LabelledLine | None]) -> list[BlockHead]:
    starts = list(_starts(lines, labels))
    return [_head(lines, labels, start, last + 1) for start, last in zip(starts, [-1, *starts], strict=False)]


def _starts(lines: Sequence[TextLine], labels: Sequence[LabelledLine | None]) -> Iterator[int]:
    """A table starts at its Hit Dice, unless another label has opened it just below its type."""
    awaits_dice, above = False, ""
    for at, (line, label) in enumerate(zip(lines, labels, strict=True)):
        if label and label.row == "Hit Dice":
            value = label.rest.strip() or "".join(each.text for each in lines[at + 1 : at + 3])
            if not awaits_dice and (_HIT_DICE.match(for_figures(value[:60])) or TYPE_LINE.match(above)):
                yield at
            awaits_dice = False
        elif label and label.is_sure and _opens(label, above):
            awaits_dice = True
            yield at
        above = "" if label else line.text.strip() or above


def _opens(label: LabelledLine, above: str) -> bool:
    """Prose about a template uses the same labels, but has no size there."""
    if label.row == "Size/Type":
        return not label.rest.strip() or bool(re.match(rf"(?i)(?:{SIZES})\b", label.rest.strip()))
    return bool(TYPE_LINE.match(above)) and not above.endswith(".")


def _head(lines: Sequence[TextLine], labels: Sequence[LabelledLine | None], start: int, floor: int) -> BlockHead:
    """Going up from the first label, there are types, then names, and then perhaps a heading."""
    above = list(_lines_above(lines, labels, start, floor))
    texts = [lines[at].text.strip() for at in above]
    first = labels[start]
    count = 0 if first and first.row == "Size/Type" else _type_lines(texts)
    types, higher = above[:count], above[count:]
    columns = sum(bool(TYPE_LINE.match(each)) for each in texts[:count]) or 1
    names = [at for at in higher[: _name_lines(texts[count:], columns)] if _may_be_names(lines[at].text)]
    top = min([start, *types, *names])
    if not names:
        names = [at for at in above if lines[at].is_heading][:1]
    elif not lines[top].is_heading and len(higher) > len(names) and lines[higher[len(names)]].is_heading:
        top = higher[len(names)]
    rows = {"Size/Type": [lines[at].text for at in reversed(types)]} if types else {}
    return BlockHead(FoundBlock(TABLE, [lines[at].text for at in reversed(names)], rows), top, start, start)


def _lines_above(
    lines: Sequence[TextLine], labels: Sequence[LabelledLine | None], start: int, floor: int
) -> Iterator[int]:
    """The lines upwards as far as a label, without blank lines and page numbers."""
    for at in reversed(range(max(floor, start - MOST_WRAPPED), start)):
        if (label := labels[at]) and label.is_sure:
            return
        if (text := lines[at].text.strip()) and not text.isdecimal():
            yield at


def _type_lines(upwards: Sequence[str]) -> int:
    count = next((at + 1 for at, text in enumerate(upwards[:4]) if TYPE_LINE.match(text)), 0)
    if not count:
        has_a_size = len(upwards) > 1 and re.match(rf"(?:{SIZES}) ", upwards[0])
        return 1 if has_a_size and _may_be_names(upwards[1]) else 0
    # With a cell to a line, each column has a type line. The topmost may be a name, such as Small Elemental.
    while count + 1 < len(upwards):
        is_wrapped = _REST_OF_A_TYPE.search(upwards[count]) and not TYPE_LINE.match(upwards[count])
        at = count + 1 if is_wrapped else count
        if not (at + 1 < len(upwards) and TYPE_LINE.match(upwards[at]) and _may_be_names(upwards[at + 1])):
            break
        count = at + 1
    return count


def _name_lines(upwards: Sequence[str], names: int) -> int:
    count = 0
    for _ in range(names):
        count += 1
        while count < len(upwards) and OPEN_NAME.search(upwards[count]) and ":" not in upwards[count]:
            count += 1
    return count


def _may_be_names(text: str) -> bool:
    return not is_a_sentence(text) and all(len(cell) <= LONGEST_NAME for cell in re.split(r"\t|  ", text))
