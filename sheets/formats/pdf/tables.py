"""Tables whose cells wrap and whose rows flow over pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheets.core.blocks import Boxes, Cell, Table, WriteIn
from sheets.core.stat import BLANK, Stat
from sheets.formats.pdf.field_names import JOTTING, FieldName
from sheets.formats.pdf.fonts import text_width
from sheets.formats.pdf.line_breaks import longest_word, wrap_plain
from sheets.formats.pdf.pen import BODY, DARK, FAINT, HAIR, LABEL, MID, SMALL, Pen
from sheets.formats.pdf.strips import BOX, Strip, boxes_width, draw_boxes, note_strips, title_strips, under

_PADDING = 2.6
_LEADINGS = {BODY: 10.2, SMALL: 8.8, LABEL: 8.0}
_PENCIL_ROWS = {BODY: 15.0, SMALL: 13.0}
_WRITE_IN_WIDTH = 34.0
_LONGEST_UNBROKEN_WORD = 62.0
MOST_BOXES = 200


@dataclass(frozen=True)
class _Column:
    x: float
    width: float
    is_text: bool
    size: float

    @property
    def room(self) -> float:
        return self.width - 2 * _PADDING


def table_strips(table: Table, width: float) -> list[Strip]:
    if not table.rows and not table.least_rows:
        return []
    table = replace(table, rows=[[_padded(cell) for cell in row] for row in table.rows])
    columns = _columns(table, width)
    heading = title_strips(table.title, width) + _head_strips(table.heads, columns, width)
    blank: list[Cell] = [WriteIn()] * len(columns)
    rows = [*table.rows, *[blank] * (table.least_rows - len(table.rows))]
    strips = [_row_strip(row, columns, width, at % 2 == 1, row is not blank) for at, row in enumerate(rows)]
    # Rows for a pencil stay with the last real one.
    if len(rows) - len(table.rows) <= 6:
        for at in range(max(len(table.rows) - 1, 0), len(rows) - 1):
            strips[at] = replace(strips[at], keep_with_next=True)
    return under(heading, strips) + note_strips(table.note, width, LABEL if table.is_dense else SMALL)


def _padded(cell: Cell) -> Cell:
    return replace(cell, count=max(cell.count, cell.least_on_paper)) if isinstance(cell, Boxes) else cell


def _text(cell: Cell) -> tuple[str, bool]:
    if isinstance(cell, Boxes) and cell.count > MOST_BOXES:
        return f"{BLANK * 2} of {cell.count:,}", False
    if isinstance(cell, Stat):
        return cell.figure_with_now, True
    return (cell if isinstance(cell, str) else ""), False


def _is_boxes(cell: Cell) -> bool:
    return isinstance(cell, Boxes) and cell.count <= MOST_BOXES


def _least_and_most(cell: Cell, size: float) -> tuple[float, float]:
    if isinstance(cell, Boxes) and _is_boxes(cell):
        return boxes_width(min(cell.count, 5 if cell.count <= 30 else 10)), boxes_width(min(cell.count, 50))
    if isinstance(cell, WriteIn):
        return _WRITE_IN_WIDTH / 2, _WRITE_IN_WIDTH if size == BODY else _WRITE_IN_WIDTH * 0.6
    text, bold = _text(cell)
    return min(longest_word(text, size, bold), _LONGEST_UNBROKEN_WORD), text_width(text, size, bold)


def _columns(table: Table, width: float) -> list[_Column]:
    count, type_size = len(table.heads or table.rows[0]), SMALL if table.is_dense else BODY
    least, most = [], []
    for at in range(count):
        head = table.heads[at] if table.heads else ""
        sizes = [_least_and_most(cell, type_size) for cell in [row[at] for row in table.rows] or [WriteIn()]]
        if at in table.text_columns and all(isinstance(row[at], WriteIn) for row in table.rows):
            sizes.append((_WRITE_IN_WIDTH, 3 * _WRITE_IN_WIDTH))
        sizes.append((longest_word(head, LABEL, True), text_width(head, LABEL, True)))
        least.append(max(size for size, _ in sizes) + 2 * _PADDING)
        most.append(max(size for _, size in sizes) + 2 * _PADDING)
    if not table.heads and table.text_columns[:1] == (1,) and (count == 2 or table.is_dense):
        most[1] = width  # A label and then a line, which should start right after it.
    widths = _shared_out(least, most, width, table.text_columns)
    return [_Column(sum(widths[:at]), widths[at], at in table.text_columns, type_size) for at in range(count)]


def _shared_out(least: list[float], most: list[float], width: float, text_columns: Sequence[int]) -> list[float]:
    if sum(most) <= width:
        widest = max((each for at, each in enumerate(most) if at not in text_columns), default=0)
        levelled = [each if at in text_columns else widest for at, each in enumerate(most)]
        most = levelled if sum(levelled) <= width else most
        spare = width - sum(most)
        shares = [3 if at in text_columns and len(most) < 8 else 1 for at in range(len(most))]
        return [each + spare * share / sum(shares) for each, share in zip(most, shares, strict=True)]
    if sum(least) >= width:
        return [each * width / sum(least) for each in least]
    # The columns that want least are satisfied first, so that only the wordiest wrap.
    widths, spare = list(least), width - sum(least)
    by_want = sorted(range(len(most)), key=lambda at: most[at] - least[at])
    for done, at in enumerate(by_want):
        extra = min(most[at] - least[at], spare / (len(most) - done))
        widths[at] += extra
        spare -= extra
    return widths


def _draw_lines(
    pen: Pen, x: float, baseline: float, column: _Column, lines: list[str], size: float, bold: bool, gray: float = 0
) -> None:
    for at, line in enumerate(lines):
        y = baseline + at * _LEADINGS[size]
        if column.is_text:
            pen.text(x + column.x + _PADDING, y, line, size, bold=bold, gray=gray)
        else:
            pen.text(x + column.x + column.width / 2, y, line, size, bold=bold, align="center", gray=gray)


def _head_strips(heads: Sequence[str], columns: list[_Column], width: float) -> list[Strip]:
    if not heads:
        return []
    cells = [wrap_plain(head, column.room, LABEL, True) for head, column in zip(heads, columns, strict=True)]
    height = max(map(len, cells)) * _LEADINGS[LABEL] + 2.5

    def draw(pen: Pen, x: float, y: float) -> None:
        for column, lines in zip(columns, cells, strict=True):
            _draw_lines(pen, x, y + height - 3 - (len(lines) - 1) * _LEADINGS[LABEL], column, lines, LABEL, True, DARK)
        pen.line((x, y + height), (x + width, y + height), HAIR)

    return [Strip(height + HAIR, draw, keep_with_next=True)]


def _box_rows(count: int, room: float) -> list[range]:
    """Splits the boxes into rows, of whole tens where there is room, and otherwise of five or fewer."""
    fitting = (
        each for each in (count, 50, 40, 30, 20, 10, 5, 3, 2) if 0 < each <= 50 and boxes_width(each) <= room + 0.01
    )
    across = next(fitting, 1)
    return [range(start, min(start + across, count)) for start in range(0, count, across)]


def _row_strip(row: Sequence[Cell], columns: list[_Column], width: float, shaded: bool, has_fields: bool) -> Strip:
    size, boxes, texts = columns[0].size, [], []
    for cell, column in zip(row, columns, strict=True):
        if isinstance(cell, Boxes) and _is_boxes(cell):
            boxes.append((column, cell, _box_rows(cell.count, column.room)))
        elif (shown := _text(cell))[0]:
            texts.append((column, wrap_plain(shown[0], column.room, size, shown[1]), shown[1]))
    lines = max([1, *(len(each) for _, _, each in boxes), *(len(each) for _, each, _ in texts)])
    for_pencil, leading = any(isinstance(cell, WriteIn) for cell in row), _LEADINGS[size]
    height = max(lines * leading + 2, _PENCIL_ROWS[size] if for_pencil else 0)
    top = (height - lines * leading) / 2

    def draw(pen: Pen, x: float, y: float) -> None:
        if shaded and not for_pencil:
            pen.rect(x, y, width, height, line=0, fill=FAINT)
        pen.line((x, y + height), (x + width, y + height), HAIR, MID)
        for column, each, bold in texts:
            _draw_lines(pen, x, y + top + 0.9 * size, column, each, size, bold)
        for column, ticks, rows in boxes:
            left = _PADDING if column.is_text else (column.width - boxes_width(max(map(len, rows), default=0))) / 2
            for at, some in enumerate(rows):
                draw_boxes(pen, x + column.x + left, y + top + at * leading + (leading - BOX) / 2, ticks, some)
        for at, (cell, column) in enumerate(zip(row, columns, strict=True)):
            if at and (isinstance(cell, WriteIn) or isinstance(row[at - 1], WriteIn)):
                pen.line((x + column.x, y + 2), (x + column.x, y + height), HAIR, MID)
            if has_fields and isinstance(cell, WriteIn | Boxes):
                _draw_field(pen, x + column.x, y, column, height, cell)

    return Strip(height + HAIR, draw)


def _draw_field(pen: Pen, x: float, y: float, column: _Column, height: float, cell: WriteIn | Boxes) -> None:
    if isinstance(cell, WriteIn):
        name = FieldName("field" if cell.is_field else "current", cell.key) if cell.key else JOTTING
        pen.write_in(name, x + 1, y + 1, column.width - 2, height - 2, "" if cell.now is None else str(cell.now))
    elif not _is_boxes(cell):
        # What is left goes on the blank that stands for too many boxes.
        is_pool = len(cell.keys) == 1 and cell.keys[0].startswith("spent.")
        name = FieldName("current", cell.keys[0].removeprefix("spent.")) if is_pool else JOTTING
        left = _PADDING if column.is_text else (column.width - text_width(_text(cell)[0], column.size)) / 2
        now = str(cell.count - cell.crossed) if cell.crossed else ""
        pen.write_in(name, x + max(left, 0), y, text_width(BLANK * 2, column.size), _LEADINGS[column.size], now, SMALL)
