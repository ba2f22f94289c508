"""Cuts a table into rows. Each label starts a line, and a row keeps its tabs and spaces for the columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sheets.engine.kinds import TextLine
from sheets.systems.d20.npc.blocks.text.broken_lines import MOST_WRAPPED, OTHER_LABEL, is_unfinished
from sheets.systems.d20.npc.blocks.text.found_block import FoundBlock
from sheets.systems.d20.npc.blocks.text.labels import LabelledLine

_FOOTNOTE = re.compile(r"\*+ ?[A-Z]")  # "*See text."
_GOES_ON = re.compile(r"[\sa-z\d(+\-–−]")


@dataclass
class TableRows:
    found: FoundBlock
    lines: Sequence[TextLine]
    labels: Sequence[LabelledLine | None]

    def cut(self) -> None:
        """Fills in the block's rows. A line that is in no row goes to its other text."""
        found = self.found
        row: list[str] | None = None
        for at, (line, label) in enumerate(zip(self.lines, self.labels, strict=True)):
            is_a_slip = row is not None and self._is_repeated_by_slip(at)
            if label and is_a_slip and label.row == "Attack" and "Full Attack" not in found.rows:
                label = label._replace(row="Full Attack")
                found.doubts.append("It has two Attack lines, and the second is read as Full Attack.")
            if not line.text.strip():
                if row is None:
                    found.other_text.append("")
            elif label and label.row == "Special":
                found.rows.setdefault("Special", []).append(label.rest)
                row = None
            elif label and label.row not in found.rows:
                row = found.rows[label.row] = [label.rest.rjust(len(line.text))]
            elif row is not None and self._wraps(row, at):
                row.append(line.text)
            elif is_a_slip or (self._is_plain(at) and self._more_follows(at)):
                found.other_text.append(line.text)
                row = None
            else:
                found.other_text += [each.text for each in self.lines[at:]]
                return

    def _is_plain(self, at: int) -> bool:
        label = self.labels[at]
        return not (self.lines[at].is_heading or (label and label.is_sure))

    def _is_repeated_by_slip(self, at: int) -> bool:
        """A label that comes again ends the block, unless the block plainly goes on after it."""
        label, rows = self.labels[at], self.found.rows
        is_repeated = label is not None and label.is_sure and label.row in rows
        return is_repeated and "Saves" not in rows and self._more_follows(at)

    def _wraps(self, row: list[str], at: int) -> bool:
        so_far, text = " ".join(row).strip(), self.lines[at].text
        if not self._is_plain(at) or len(row) > MOST_WRAPPED or OTHER_LABEL.match(text) or _FOOTNOTE.match(text):
            return False
        if not so_far or so_far.count("(") > so_far.count(")") or is_unfinished(so_far):
            return True
        if not self.lines[at - 1].text.strip():
            return text[0].islower()
        return bool(_GOES_ON.match(text)) or self._more_follows(at)

    def _more_follows(self, at: int) -> bool:
        """Whether the next label is one that the block still lacks. Level Adjustment is always the last."""
        rows = self.found.rows
        ahead = (each for each in self.labels[at + 1 : at + MOST_WRAPPED] if each)
        following = next((each for each in ahead if each.is_sure or each.row not in rows), None)
        return following is not None and following.row not in rows and "Level Adjustment" not in rows
