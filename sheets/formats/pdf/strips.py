"""A strip is a slice of a block that is never split across pages. The strips that all blocks use are here too."""

from collections.abc import Callable
from dataclasses import dataclass

from sheets.core.blocks import Boxes
from sheets.formats.pdf.field_names import JOTTING, FieldName
from sheets.formats.pdf.fonts import text_width
from sheets.formats.pdf.line_breaks import Piece, wrap, wrap_plain
from sheets.formats.pdf.pen import BLACK, BODY, DARK, HAIR, SMALL, THIN, WHITE, Pen

BOX = 6.6
BOX_PITCH = 7.6
_BOX_GROUP, _BOX_GROUP_GAP = 5, 2.4
_TITLE_SIZE = 7.5
_KEPT_WHOLE = 8


@dataclass(frozen=True)
class Strip:
    height: float
    draw: Callable[[Pen, float, float], object] | None = None
    """Takes the strip's top left corner. A strip that draws nothing is a gap, dropped at the top of a page."""
    keep_with_next: bool = False
    heading: tuple["Strip", ...] = ()
    """These strips are repeated above this one when it starts a page."""


def title_strips(title: str, width: float) -> list[Strip]:
    if not title:
        return []
    lines = wrap_plain(title, width - 14, _TITLE_SIZE + 1, True)
    height = 11.5 + 10 * (len(lines) - 1)
    tab = max(text_width(line, _TITLE_SIZE + 1, True) for line in lines) + 9

    def draw(pen: Pen, x: float, y: float) -> None:
        pen.polygon([(x, y), (x + tab, y), (x + tab + 5, y + height), (x, y + height)], 0, BLACK)
        pen.line((x, y + height), (x + width, y + height), THIN)
        for at, line in enumerate(lines):
            pen.text(x + 4, y + 8.6 + 10 * at, line, _TITLE_SIZE + 1, bold=True, gray=WHITE)

    return [Strip(height + 1.5, draw, keep_with_next=True)]


def paragraph_strips(pieces: list[Piece], width: float, size: float, gray: float = BLACK) -> list[Strip]:
    """A short paragraph stays on one page, and a long one never leaves a single line behind."""
    lines = wrap(pieces, width, size)

    def strip(at: int) -> Strip:
        keep = at < len(lines) - 1 and (len(lines) <= _KEPT_WHOLE or at in (0, len(lines) - 2))
        return Strip(size * 1.2, lambda pen, x, y: pen.pieces(x, y + size * 0.92, lines[at], size, gray), keep)

    return [strip(at) for at in range(len(lines))]


def note_strips(note: str, width: float, size: float = SMALL) -> list[Strip]:
    return [Strip(1.5), *paragraph_strips([(note, False)], width, size, DARK)] if note else []


def under(heading: list[Strip], strips: list[Strip]) -> list[Strip]:
    repeated = tuple(heading)
    return [*heading, *(Strip(each.height, each.draw, each.keep_with_next, repeated) for each in strips)]


def boxes_width(count: int) -> float:
    return count * BOX_PITCH + (count - 1) // _BOX_GROUP * _BOX_GROUP_GAP - (BOX_PITCH - BOX) if count > 0 else 0


def draw_boxes(pen: Pen, x: float, y: float, boxes: Boxes, some: range | None = None) -> None:
    """Draws one row of tick boxes, in fives. Where the boxes take several rows, `some` says which are in this one."""
    key = "+".join(boxes.keys)
    for across, at in enumerate(range(boxes.count) if some is None else some):
        left = x + boxes_width(across + 1) - BOX
        pen.rect(left, y, BOX, BOX, line=HAIR * 1.5, fill=WHITE)
        pen.tick(
            FieldName("box", key, boxes.amount_at(at + 1)) if key else JOTTING, left, y, BOX, BOX, at < boxes.crossed
        )


def draw_running_total(
    pen: Pen, x: float, y: float, width: float, height: float, cells: int, key: str, now: str = ""
) -> None:
    """Draws cells that a player fills in from the left. If they have no key, an import does not take them."""
    draw_write_in(pen, x, y, width, height, cells)
    for at in range(cells):
        name = FieldName("current", key) if key else JOTTING
        pen.write_in(name, x + width * at / cells, y, width / cells, height, "" if at else now, min(height - 2, BODY))


def draw_write_in(pen: Pen, x: float, y: float, width: float, height: float, cells: int = 1) -> None:
    pen.rect(x, y, width, height, line=HAIR * 1.5, fill=WHITE, radius=1.5)
    for at in range(1, cells):
        pen.line((x + width * at / cells, y), (x + width * at / cells, y + height), HAIR, DARK)
