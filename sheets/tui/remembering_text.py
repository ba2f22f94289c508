"""Draws a sheet, and keeps the lines of its long tables. Most keys in an editor leave those as they were."""

from collections import deque

from sheets.core.blocks import Block, Table
from sheets.terminal.lines import Line
from sheets.terminal.sheet_text import SheetText

_LONG = 50
_drawn: deque[tuple[int, Table, list[Line]]] = deque(maxlen=4)


class RememberingText(SheetText):
    def block(self, block: Block) -> list[Line]:
        if not _is_long_and_plain(block):
            return super().block(block)
        assert isinstance(block, Table)
        for width, table, lines in _drawn:
            if width == self.width and table == block:
                return lines
        _drawn.appendleft((self.width, block, lines := super().block(block)))
        return lines


def _is_long_and_plain(block: Block) -> bool:
    """A stat in a cell would be drawn differently once it had moved."""
    rows = block.rows if isinstance(block, Table) else ()
    return len(rows) > _LONG and all(isinstance(cell, str) for row in rows for cell in row)
