"""Directions of travel, drawn over battle-mat squares."""

from sheets.core.blocks import Fan
from sheets.formats.pdf.pen import BLACK, HAIR, MID, PALE, THIN, Pen
from sheets.formats.pdf.strips import Strip, note_strips, title_strips

_SQUARES_AHEAD = 4


def fan_strips(fan: Fan, width: float) -> list[Strip]:
    across = 2 * _SQUARES_AHEAD + 1
    square = min(width / across, 17)
    height = (_SQUARES_AHEAD + 1) * square

    def draw(pen: Pen, x: float, y: float) -> None:
        left, top = x + (width - across * square) / 2, y + 14
        for column in range(across + 1):
            pen.line((left + column * square, top), (left + column * square, top + height), HAIR, MID)
        for row in range(_SQUARES_AHEAD + 2):
            pen.line((left, top + row * square), (left + across * square, top + row * square), HAIR, MID)
        start_x, start_y = x + width / 2, top + height - square / 2
        for label, aside, ahead in fan.arrows:
            tip = start_x + _SQUARES_AHEAD * square * aside / ahead
            pen.arrow((start_x, start_y), (tip, top + square / 2), head=6)
            pen.text(tip, top - 3, label, 10, bold=True, align="center")
        pen.rect(
            start_x - square * 0.28,
            start_y - square * 0.42,
            square * 0.56,
            square * 0.84,
            line=THIN,
            fill=PALE,
            radius=2.5,
        )
        pen.rect(start_x - square * 0.18, start_y - square * 0.2, square * 0.36, square * 0.16, line=0, fill=BLACK)

    return [*title_strips(fan.title, width), Strip(height + 17, draw), *note_strips(fan.note, width)]
