"""Cuts a block of running text into rows. A label may stand anywhere in a line, and a line may break anywhere."""

import re
from itertools import pairwise
from typing import NamedTuple

from sheets.systems.d20.npc.blocks.layouts import (
    CLOSING_ROWS,
    DESCRIPTION,
    JOINED_BY,
    OPENING_ROWS,
    SECTION,
    TACTICS,
    Label,
)
from sheets.systems.d20.npc.blocks.phrases import masked_if_closed, without_stray_marks
from sheets.systems.d20.npc.blocks.text.broken_lines import OTHER_LABEL, is_unfinished, joined
from sheets.systems.d20.npc.blocks.text.found_block import LONGEST_NAME, BlockHead, FoundBlock
from sheets.systems.d20.npc.blocks.text.labels import labels_anywhere

_LONGEST_BLOCK = 30_000
_MOST_STRAY_LINES = 4
FULL_STOP = re.compile(r"(?<!\bft)(?<!\blb)(?<!\bvs)\.\s+(?=[A-Z])")  # Not that of "30 ft. Melee"
_END_OF_A_PARAGRAPH = re.compile(r"\.[ \t]*\n\s*[A-Z]|\n\n")
_TITLE_OF_SCORES = r"(?<!Base\s)(?:Statistics|STATISTICS)\s+(?i:Abilities\s+)?(?:Str|STR)\b"  # "Statistics Str"
_UNTITLED_SCORES = r"\bStr\s[^;]{0,70}\sCha\s\S+\s+Base\s+Atk"  # "Str 12, ..., Cha 8 Base Atk"
_END_OF_TACTICS = re.compile(f"{_TITLE_OF_SCORES}|{_UNTITLED_SCORES}")
_LINE_OF_SPELLS = r"\d\S*(?: \(\0*\))? ?[—–]\s?\D"  # "3/day—light" or "1st (4/day)—sleep"
_GOES_ON = re.compile(rf"(?!{_LINE_OF_SPELLS})[a-z\d(+\-–−—]")
_FILLED_LINE = re.compile(r"\S.*")
_UNWRAPPED_BREAK = re.compile(r"\n(?![a-z(])(?<!,\n)")  # Not after a comma, nor before a small letter or a bracket
_LOOSE_ENDS = re.compile(r"(?:[\s,;]|\bor$)+$|^[\s,;)]+")  # The "; or" of "bite +2 (1d4); or"
_LAST_STOP = re.compile(r"(?<!\bft)\.$")


class _Mark(NamedTuple):
    """A label, at its place in the block."""

    label: Label
    start: int
    end: int
    text: str


def add_to_row(found: FoundBlock, row: str, text: str) -> None:
    text = _LAST_STOP.sub("", _LOOSE_ENDS.sub("", joined(without_stray_marks(text).splitlines())))
    if row == "Skills and Feats":
        skills, _, feats = text.partition(";")
        add_to_row(found, "Skills", skills)
        add_to_row(found, "Feats", feats)
    elif text:
        earlier = found.rows.get(row, [])
        between = " " if earlier and earlier[0].endswith(" and") else JOINED_BY.get(row, " ")
        found.rows[row] = [between.join([*earlier, text])]


class RunningRows:
    def __init__(self, head: BlockHead, text: str, end: int) -> None:
        self.found, self.layout, self.offset = head.found, head.found.layout, head.start
        self.sign = head.sign - head.start
        self.text = text[head.start : min(end, head.start + _LONGEST_BLOCK)]
        self.shown = masked_if_closed(self.text).replace("*", " ").replace("_", " ")

    def cut(self) -> int:
        """Fills in the rows, and gives the place in the whole text where the block ends."""
        mark, done = self._next_mark(0, None), 0
        while mark:
            row, start = mark.label.row, mark.start if mark.label.is_kept else mark.end
            if row == TACTICS and (resumed := _END_OF_TACTICS.search(self.text, start)):
                self.found.other_text += self.text[start : resumed.start()].splitlines()
                mark, done = self._next_mark(resumed.start(), None), resumed.start()
                continue
            if row in (TACTICS, DESCRIPTION):
                return self.offset + start
            self.found.rows.setdefault(row, [])
            following = self._next_mark(mark.end, mark)
            done = self._end_of_row(mark, following.start if following else len(self.text), is_last=not following)
            add_to_row(self.found, row, self.text[start:done])
            if following:
                self._keep_strays(row, done, following.start)
            mark = following
        return self.offset + done

    def _is_past_scores(self, at: int) -> bool:
        """Another form may have no scores of its own, and its figures end with its first sentence."""
        if self.layout.gives_only_changes:
            return _END_OF_A_PARAGRAPH.search(self.shown, 0, at + 1) is not None
        return "Abilities" in self.found.rows

    def _next_mark(self, at: int, last: _Mark | None) -> _Mark | None:
        """A label's word may also be part of a row, as in "Power Attack", or of the prose below the block."""
        for found in labels_anywhere(self.layout).finditer(self.shown, at):
            mark = _Mark(self.layout.labels[(found.lastindex or 1) - 1], *found.span(), found[0])
            if mark.label.row == "Hit Dice" and "Saves" in self.found.rows and mark.text.startswith("Hit"):
                break  # A table starts here.
            if not last or (self._is_due(mark, last) and self._stands_as_a_label(mark, last)):
                return mark
        return None

    def _is_due(self, mark: _Mark, last: _Mark) -> bool:
        """Whether the block may still have this row."""
        rows, row = self.found.rows, mark.label.row
        if row in OPENING_ROWS and mark.start > self.sign and not self.layout.is_punctuated:
            return False
        may_repeat = row in JOINED_BY and (row in CLOSING_ROWS or not self._is_past_scores(mark.start))
        if row not in rows or row == SECTION or may_repeat:
            return True
        return not (rows[row] or self.shown[last.end : mark.start].strip())  # The label is printed twice over.

    def _stands_as_a_label(self, mark: _Mark, last: _Mark) -> bool:
        label, is_punctuated = mark.label, self.layout.is_punctuated
        between = self.shown[last.end : mark.start]
        starts_a_line = between.rstrip(" \t").endswith("\n") or (not between and "\n" in last.text)
        if not (above := between.rstrip()):
            is_wrapped = is_punctuated and ":" not in last.text
            return (starts_a_line and not is_wrapped) or last.label.is_kept or last.label.row in (SECTION, label.row)
        is_past_scores = self._is_past_scores(mark.start)
        may_be_a_feat = is_past_scores or is_punctuated or (label.row in JOINED_BY and not starts_a_line)
        if above.endswith(",") and may_be_a_feat and (not label.before or label.row == SECTION):
            return False
        is_set_apart = starts_a_line or ":" in mark.text
        # A comma for a semicolon is a common slip after an attack's bracket.
        if is_punctuated and not (is_set_apart or above.endswith((";", ".", "),"))):
            return False
        if not is_past_scores or label.row == DESCRIPTION:
            return True
        strays = self.shown[self._end_of_row(last, mark.start, is_last=False) : mark.start]
        if not strays.strip(" \t\n.;,"):
            return True
        return label.row in CLOSING_ROWS and is_set_apart and len(_FILLED_LINE.findall(strays)) <= _MOST_STRAY_LINES

    def _end_of_row(self, mark: _Mark, limit: int, is_last: bool) -> int:
        """A row ends at the limit, which is the next label, unless lines that are no part of it come first."""
        label, start, is_punctuated = mark.label, mark.end, self.layout.is_punctuated
        if label.row == SECTION:
            return mark.start + len(mark.text.rstrip())
        if label.value and (value := re.compile(label.value).match(self.shown, start, limit)):
            return value.end()
        if self._is_past_scores(limit) and (stop := FULL_STOP.search(self.shown, start, limit)):
            limit, is_last = stop.start() + 1, not is_punctuated
        ending = self.shown[start:limit].rstrip()[-1:] if is_punctuated else ""
        for above, below in pairwise(_FILLED_LINE.finditer(self.shown, start, limit)):
            starts_another = OTHER_LABEL.match(below[0])
            if is_unfinished(above[0]) and not starts_another:
                continue
            may_be_a_list = label.row in CLOSING_ROWS and not starts_another
            if self.shown.count("\n", above.end(), below.start()) > 1:  # A blank line stands between them.
                is_a_list = may_be_a_list and ending == "." and "," in above[0] and len(below[0]) < LONGEST_NAME
                goes_on = is_a_list or below[0][0].islower() or below[0][0] == "("
            else:
                is_a_list = may_be_a_list and (ending == "." or not is_last)
                goes_on = is_a_list or ending == ";" or bool(_GOES_ON.match(below[0]))
            if not goes_on:
                return above.end()
        return limit

    def _keep_strays(self, row_above: str, start: int, end: int) -> None:
        """Keeps the lines with no label, such as a race and class or a list of spells, that are inside the block."""
        for line in _UNWRAPPED_BREAK.split(without_stray_marks(self.text[start:end])):
            if not line.strip(" \t\n.;,()"):
                continue
            if self._is_past_scores(end):
                self.found.other_text.append(line)
                continue
            add_to_row(self.found, "Special", line)
            if start > self.sign and row_above != "Special":
                self.found.doubts.append(f'"{line.strip()[:80]}" has no label that is known, so it is under Special.')
