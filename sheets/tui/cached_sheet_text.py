"""Draws a sheet, and keeps the lines of its prose and long tables. Most keys in an editor leave those as they were."""

from collections import deque
from functools import lru_cache

from sheets.core.blocks import Block, Table, Text
from sheets.terminal.lines import Line
from sheets.terminal.sheet_text import SheetText

_LONG = 50
_drawn: deque[tuple[int, Table, list[Line]]] = deque(maxlen=4)


class CachedSheetText(SheetText):
    def block(self, block: Block) -> list[Line]:
        if isinstance(block, Text):
            return list(_text_lines(self.width, block.title, tuple(block.paragraphs)))
        if not _is_long_and_plain(block):
            return super().block(block)
        assert isinstance(block, Table)
        for width, table, lines in _drawn:
            if width == self.width and table == block:
                return lines
        _drawn.appendleft((self.width, block, lines := super().block(block)))
        return lines


@lru_cache(maxsize=128)
def _text_lines(width: int, title: str, paragraphs: tuple[tuple[str, str], ...]) -> list[Line]:
    return SheetText(width).block(Text(title, paragraphs))


def _is_long_and_plain(block: Block) -> bool:
    """A stat in a cell would be drawn differently once it had moved."""
    rows = block.rows if isinstance(block, Table) else ()
    return len(rows) > _LONG and all(isinstance(cell, str) for row in rows for cell in row)
