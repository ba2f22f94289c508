"""Draws on a page, measuring down from its top. All text goes through here."""

import math
from collections.abc import Sequence
from typing import Literal

from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.textobject import PDFTextObject

from sheets.formats.pdf.fonts import Run, runs, text_width, unprintable
from sheets.formats.pdf.wrapping import Piece

Align = Literal["left", "center", "right"]
Point = tuple[float, float]

BODY, SMALL, LABEL = 9.0, 8.0, 7.0
BLACK, DARK, MID, PALE, FAINT, WHITE = 0.0, 0.28, 0.46, 0.84, 0.94, 1.0
HAIR, THIN, THICK = 0.35, 0.6, 1.2


class Pen:
    def __init__(self, canvas: Canvas, page_height: float) -> None:
        self._canvas = canvas
        self._height = page_height
        self.missing: list[str] = []

    def text(
        self,
        x: float,
        baseline: float,
        text: str,
        size: float = BODY,
        *,
        bold: bool = False,
        align: Align = "left",
        gray: float = BLACK,
    ) -> float:
        """Returns the width drawn."""
        if not text:
            return 0
        width = text_width(text, size, bold)
        self.missing += unprintable(text, bold)
        x, y = x - width * {"left": 0, "center": 0.5, "right": 1}[align], self._height - baseline
        for run in runs(text, bold):
            line = self._canvas.beginText(x, y)
            line.setFillGray(gray)
            line.setFont(run.font, size)
            if run.glyphs:
                self._draw_shaped(line, run, x, y, size)
            else:
                line.textOut(run.text)
                self._canvas.drawText(line)
            x += run.width * size
        return width

    def pieces(self, x: float, baseline: float, pieces: Sequence[Piece], size: float, gray: float = BLACK) -> None:
        for text, bold in pieces:
            x += self.text(x, baseline, text, size, bold=bold, gray=gray)

    def label(self, x: float, baseline: float, text: str, align: Align = "left", gray: float = DARK) -> float:
        return self.text(x, baseline, text.upper(), LABEL, bold=True, align=align, gray=gray)

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        line: float = THIN,
        fill: float | None = None,
        radius: float = 0,
        gray: float = BLACK,
    ) -> None:
        self._ink(line, gray, fill)
        box, paint = (x, self._height - y - height, width, height), (int(line > 0), int(fill is not None))
        if radius:
            self._canvas.roundRect(*box, radius, *paint)
        else:
            self._canvas.rect(*box, *paint)

    def line(self, start: Point, end: Point, line: float = THIN, gray: float = BLACK, dashed: bool = False) -> None:
        self._ink(line, gray, None)
        if dashed:
            self._canvas.setDash(3, 3)
        self._canvas.line(start[0], self._height - start[1], end[0], self._height - end[1])
        if dashed:
            self._canvas.setDash()

    def cross(self, x: float, y: float, width: float, height: float) -> None:
        self.line((x, y), (x + width, y + height), 0.9)
        self.line((x, y + height), (x + width, y), 0.9)

    def polygon(self, points: Sequence[Point], line: float = THIN, fill: float | None = None) -> None:
        self._ink(line, BLACK, fill)
        path = self._canvas.beginPath()
        path.moveTo(points[0][0], self._height - points[0][1])
        for x, y in points[1:]:
            path.lineTo(x, self._height - y)
        path.close()
        self._canvas.drawPath(path, stroke=int(line > 0), fill=int(fill is not None))

    def arrow(self, start: Point, end: Point, line: float = THICK, head: float = 4, gray: float = BLACK) -> None:
        angle = math.atan2(end[1] - start[1], end[0] - start[0])

        def behind_tip(turn: float) -> Point:
            return end[0] - head * math.cos(angle + turn), end[1] - head * math.sin(angle + turn)

        self.line(start, behind_tip(0), line, gray)
        self.polygon([end, behind_tip(0.5), behind_tip(0), behind_tip(-0.5)], 0, gray)

    def _draw_shaped(self, line: PDFTextObject, run: Run, x: float, y: float, size: float) -> None:
        """Shaped glyphs are merged and reordered, so the typed text goes with them, for searching and copying."""
        for glyph in run.glyphs:
            line.setTextOrigin(x + glyph.x * size, y + glyph.y * size)
            line.textOut(glyph.character)
        self._canvas.addLiteral(f"/Span <</ActualText <feff{run.text.encode('utf-16-be').hex()}>>> BDC")
        self._canvas.drawText(line)
        self._canvas.addLiteral("EMC")

    def _ink(self, line: float, gray: float, fill: float | None) -> None:
        if line:
            self._canvas.setLineWidth(line)
            self._canvas.setStrokeGray(gray)
        if fill is not None:
            self._canvas.setFillGray(fill)


def label_width(text: str) -> float:
    return text_width(text.upper(), LABEL, True)
