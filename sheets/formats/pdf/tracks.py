"""A damage track: numbered boxes in blocks of ten, with their marks inside."""

import math
from functools import partial

from sheets.core.blocks import Track
from sheets.formats.pdf.field_names import JOTTING, FieldName
from sheets.formats.pdf.fonts import text_width
from sheets.formats.pdf.pen import DARK, FAINT, LABEL, THIN, WHITE, Pen
from sheets.formats.pdf.strips import Strip, draw_running_total, note_strips, title_strips, under

_BLOCK_GAP = 5.0
_MOST_BOXES = 400


def track_strips(track: Track, width: float) -> list[Strip]:
    if track.boxes > _MOST_BOXES:
        now = str(track.crossed * track.step or "")
        rows = [Strip(26, lambda pen, x, y: draw_running_total(pen, x, y + 3, width, 22, 12, track.key, now))]
        marks = " ".join(f"{box}: {' '.join(marks)}." for box, marks in track.labels.items())
        return (
            title_strips(track.title, width) + rows + note_strips(f"{track.boxes:,} boxes. {marks} {track.note}", width)
        )
    labels = [str(track.boxes * track.step), *(mark for marks in track.labels.values() for mark in marks)]
    least = max(text_width(label, LABEL, True) for label in labels) + 2.5
    across = next((each for each in (30, 20, 10) if _box_width(each, width) >= max(least, 16)), 5)
    across = min(across, max(20, math.ceil(track.boxes / 10) * 10))
    height = 10 + 7.4 * max([1.4, *map(len, track.labels.values())])
    rows = [
        Strip(height + 3, partial(_draw_row, track, start, across, _box_width(across, width), height))
        for start in range(0, track.boxes, across)
    ]
    return under(title_strips(track.title, width), rows) + note_strips(track.note, width)


def _box_width(across: int, width: float) -> float:
    return (width - (across - 1) // 10 * _BLOCK_GAP) / across


def _draw_row(track: Track, start: int, across: int, width: float, height: float, pen: Pen, x: float, y: float) -> None:
    for at, box in enumerate(range(start + 1, min(start + across, track.boxes) + 1)):
        left = x + at * width + at // 10 * _BLOCK_GAP
        marks = track.labels.get(box, ())
        pen.rect(left, y + 2.5, width, height, line=THIN, fill=FAINT if marks else WHITE)
        name = FieldName("track", track.key, track.amount_at(box)) if track.key else JOTTING
        pen.tick(name, left, y + 2.5, width, height, box <= track.crossed)
        pen.text(left + 1.5, y + 9.3, track.number_on(box), LABEL, gray=DARK)
        for line, mark in enumerate(reversed(marks)):
            pen.text(left + width / 2, y + height - 7.4 * line, mark, LABEL, bold=True, align="center")
