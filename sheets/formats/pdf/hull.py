"""A capital ship seen from above, with the shield pool, thrust and a key in the corners."""

import math

from sheets.core.blocks import Boxes, Hull, HullLine, HullSection
from sheets.core.stat import BLANK
from sheets.formats.pdf.fonts import text_width
from sheets.formats.pdf.line_breaks import wrap_plain
from sheets.formats.pdf.pen import (
    BLACK,
    BODY,
    DARK,
    FAINT,
    LABEL,
    MID,
    PALE,
    SMALL,
    THICK,
    THIN,
    WHITE,
    Pen,
    Point,
    label_width,
)
from sheets.formats.pdf.strips import BOX, Strip, boxes_width, draw_boxes, draw_running_total, draw_write_in

_PLATING = 4.0
_NOSE = 17.0
_NOZZLE = 6.0
_BAR = 12.5
_LINE = 10.9
_PANEL = _BAR + 10 * _LINE + 2.5
_STEP = _PANEL + _PLATING
_PLACES = ((1, 0), (0, 0.5), (2, 0.5), (1, 1), (0, 1.5), (2, 1.5), (1, 2))
"""Each section's column, and how many panels down it starts."""
_HEADINGS = (180, 120, 240, None, 60, 300, 0)
"""Where each section's engines push the ship, in degrees clockwise from ahead."""


def hull_strips(hull: Hull, width: float) -> list[Strip]:
    height = _NOSE + 3 * _STEP + _NOZZLE
    panel = (width - 4 * _PLATING) / 3
    widest = max(text_width(_amount(line), BODY, True) for section in hull.sections for line in section.lines)
    most_boxes = 10 if widest < 20 else 5

    def draw(pen: Pen, x: float, y: float) -> None:
        top = y + _NOSE
        _draw_plating(pen, x, top, width, panel)
        for section, (column, down) in zip(hull.sections, _PLACES, strict=True):
            _draw_section(
                pen, x + _PLATING + column * (panel + _PLATING), top + down * _STEP, panel, section, most_boxes
            )
        corner = panel - 14
        _draw_shields(pen, x, y, corner, hull)
        _draw_thrust(pen, x + width - corner, y, corner, hull)
        low = top + 2.5 * _STEP + 12
        for at, line in enumerate(wrap_plain(hull.legend, corner, SMALL)):
            pen.text(x, low + 14 + at * 9.6, line, SMALL, gray=DARK)
        _draw_status(pen, x + width - corner, low + 5, corner, hull)

    return [Strip(height, draw)]


def _draw_plating(pen: Pen, x: float, top: float, width: float, panel: float) -> None:
    spine, middle = panel + _PLATING, x + width / 2
    shoulder, hip, stern = top + _STEP / 2 - _PLATING, top + 2.5 * _STEP, top + 3 * _STEP
    side: list[Point] = [
        (width / 2 - 34, top - _NOSE),
        (spine + 4, top - _PLATING),
        (spine, top),
        (spine, shoulder - 12),
        (spine - 12, shoulder - 6),
        (5, shoulder),
        (0, shoulder + 5),
        (0, hip - 5),
        (5, hip),
        (spine - 12, hip + 6),
        (spine, hip + 12),
        (spine, stern - 4),
        (spine + 4, stern),
    ]
    for offset in (-0.3, 0, 0.3):
        centre = middle + offset * panel
        bell = [(-15, 0), (15, 0), (20, _NOZZLE), (-20, _NOZZLE)]
        pen.polygon([(centre + across, stern + down) for across, down in bell], THIN, MID)
    outline = [(x + across, down) for across, down in side] + [
        (x + width - across, down) for across, down in side[::-1]
    ]
    pen.polygon(outline, THICK, PALE)
    half = pen.label(middle, top - 5.5, "Front", "center", BLACK) / 2
    for across in (middle - half - 8, middle + half + 8):
        pen.polygon([(across, top - 11.5), (across + 3.5, top - 5.5), (across - 3.5, top - 5.5)], 0, BLACK)


def _amount(line: HullLine) -> str:
    return line.amount.figure + ("*" if line.usable else "")


def _draw_section(pen: Pen, x: float, y: float, width: float, section: HullSection, most_boxes: int) -> None:
    pen.rect(x, y, width, _PANEL, fill=WHITE, radius=2)
    pen.rect(x, y, width, _BAR, line=0, fill=BLACK, radius=2)
    name_width = pen.text(x + 4, y + 9.3, section.title, BODY, bold=True, gray=WHITE)
    if not section.power.figure:
        draw_boxes(pen, x + name_width + 8, y + 3, Boxes())
        pen.text(x + name_width + 17, y + 9.1, section.badge.label, SMALL, gray=WHITE)
    elif section.badge.is_set:
        badge = label_width(section.badge.label) + 6
        pen.rect(x + name_width + 8, y + 2, badge, _BAR - 4, line=0, fill=WHITE, radius=2)
        pen.label(x + name_width + 11, y + 8.7, section.badge.label, gray=BLACK)
    if section.power.figure:
        pen.text(
            x + width - 4,
            y + 9.1,
            "Destroyed" if section.is_destroyed else f"Power {section.power.figure_now}",
            SMALL,
            align="right",
            gray=WHITE,
        )
    else:
        pen.text(x + width - 34, y + 9.1, "Power", SMALL, align="right", gray=WHITE)
        draw_write_in(pen, x + width - 31, y + 1.5, 28, _BAR - 3)
    track = boxes_width(most_boxes)
    for at, line in enumerate(section.lines):
        top = y + _BAR + 1 + at * _LINE
        if at == 0:
            pen.rect(x + 0.5, top - 1, width - 1, _LINE + 1, line=0, fill=FAINT)
        _draw_line(pen, x, top, width - track - 3, track, line, most_boxes)
    top = y + _BAR + 1 + len(section.lines) * _LINE
    _draw_die(pen, x, top, 8)
    names = ", ".join(section.weapons)
    if text_width(names, SMALL, True) > width - 18:
        names = f"{len(section.weapons)} listed below" if len(section.weapons) > 1 else "Weapon, listed below"
    pen.text(
        x + 14,
        top + 8.3,
        names or "Weapons",
        SMALL if names else BODY,
        bold=bool(names),
        gray=BLACK if names or not section.power.figure else MID,
    )


def _draw_die(pen: Pen, x: float, y: float, face: int) -> None:
    pen.rect(x + 3, y + 1.2, 8.4, 8.4, line=0, fill=PALE, radius=2)
    pen.text(x + 7.2, y + 7.8, str(face), LABEL, bold=True, align="center")


def _draw_line(pen: Pen, x: float, y: float, track_at: float, track: float, line: HullLine, most_boxes: int) -> None:
    amount, now = line.amount.value.amount, line.amount.now
    gray = MID if amount == 0 else BLACK
    if line.die:
        _draw_die(pen, x, y, line.die)
    pen.text(x + 14 + (6 if line.is_indented else 0), y + 8.3, line.label, gray=gray)
    pen.text(x + track_at - 3.5, y + 8.3, _amount(line), bold=amount != 0, align="right", gray=gray)
    if amount == "":
        draw_write_in(pen, x + track_at - 24, y + 0.7, 21, _LINE - 1.4)
    if isinstance(amount, int) and amount <= most_boxes:
        lost = Boxes(amount, (f"spent.{line.key}",), 0 if now is None else amount - now)
        draw_boxes(pen, x + track_at, y + (_LINE - BOX) / 2, lost)
    else:
        figure = "" if now is None else line.amount.figure_now
        draw_running_total(pen, x + track_at, y + 0.7, track, _LINE - 1.4, 4 if most_boxes > 5 else 1, line.key, figure)


def _draw_shields(pen: Pen, x: float, y: float, width: float, hull: Hull) -> None:
    pen.label(x, y + 8, "Shield pool")
    pen.text(x + width, y + 8, f"regains {hull.regeneration.figure_now or BLANK} a round", SMALL, align="right")
    size = 20 if len(hull.shields.figure) < 5 else 12
    most = hull.most_shields or hull.shields.figure
    figure = max(pen.text(x, y + 39, most, size, bold=True) + 6, 30)
    if not hull.shields.figure:
        draw_write_in(pen, x, y + 24, 26, 22)
    cells = max(int((width - figure) // max(24, 6 * len(hull.shields.figure))), 1)
    for row in range(3):
        now = "" if row or hull.shields.now is None else hull.shields.figure_now
        draw_running_total(pen, x + figure, y + 13 + row * 15.5, width - figure, 14, cells, hull.shields.key, now)


def _draw_thrust(pen: Pen, x: float, y: float, width: float, hull: Hull) -> None:
    pen.label(x, y + 8, "Thrust")
    pen.text(x, y + 18, "in hexes", SMALL, gray=DARK)
    pen.label(x, y + 38, "Turn")
    turn = pen.text(x, y + 55, hull.turn.figure_now, 16, bold=True)
    if not turn:
        draw_write_in(pen, x, y + 42, turn := 20, 14)
    pen.text(x + max(turn, 10) + 3, y + 55, hull.turn.shown_unit, SMALL, gray=DARK)

    def around(degrees: float, radius: float) -> Point:
        angle = math.radians(degrees)
        return x + width - 46 + radius * math.sin(angle), y + 33 - radius * math.cos(angle)

    pen.polygon([around(30 + 60 * corner, 9) for corner in range(6)], THIN, PALE)
    for section, heading in zip(hull.sections, _HEADINGS, strict=True):
        if section.thrust and heading is not None:
            gray = BLACK if section.thrust.figure_now != "0" else MID
            pen.arrow(around(heading, 9.5), around(heading, 21), gray=gray)
            at_x, at_y = around(heading, 27 if heading % 180 == 0 else 30)
            if not section.thrust.figure:
                draw_write_in(pen, at_x - 7, at_y - 5, 14, 10)
            pen.text(at_x, at_y + 3.3, section.thrust.figure_now, 10, bold=gray == BLACK, align="center", gray=gray)


def _draw_status(pen: Pen, x: float, y: float, width: float, hull: Hull) -> None:
    pen.text(x, y + 10, hull.tally_label, SMALL)
    draw_running_total(pen, x + 66, y, width - 66, 14, 4, "", hull.tally)
    for across, flag in zip((0, width * 0.6), hull.flags, strict=True):
        draw_boxes(pen, x + across, y + 22, Boxes(crossed=flag.is_set))
        pen.text(x + across + 10, y + 28, flag.label, SMALL)
