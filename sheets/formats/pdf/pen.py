"""Draws on a page, measuring down from its top. All text goes through here."""

import math
from collections.abc import Sequence
from typing import Any, Literal

from reportlab.pdfbase.pdfmetrics import getFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.textobject import PDFTextObject

from sheets.formats.pdf.field_names import FieldName
from sheets.formats.pdf.fonts import Run, runs, text_width, unprintable
from sheets.formats.pdf.form import PdfField, PdfForm
from sheets.formats.pdf.line_breaks import Piece

Align = Literal["left", "center", "right"]
Point = tuple[float, float]

BODY, SMALL, LABEL = 9.0, 8.0, 7.0
BLACK, DARK, MID, PALE, FAINT, WHITE = 0.0, 0.28, 0.46, 0.84, 0.94, 1.0
HAIR, THIN, THICK = 0.35, 0.6, 1.2


class Pen:
    """It writes the commonest operators itself, which takes a fraction of the time that the canvas does."""

    def __init__(self, canvas: Canvas, page_height: float) -> None:
        self._canvas = canvas
        self._height = page_height
        self.missing: list[str] = []
        self.form = PdfForm()
        self._encoded: dict[tuple[str, str], list[tuple[str, str]]] = {}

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
            if run.glyphs:
                line = self._canvas.beginText(x, y)
                line.setFillGray(gray)
                line.setFont(run.font, size)
                self._draw_shaped(line, run, x, y, size)
            else:
                shown = " ".join([f"{font} {size:g} Tf <{codes}> Tj" for font, codes in self._encode(run)])
                self._canvas.addLiteral(f"BT {gray:g} g {x:.2f} {y:.2f} Td {shown} ET")
            x += run.width * size
        return width

    def pieces(self, x: float, baseline: float, pieces: Sequence[Piece], size: float, gray: float = BLACK) -> None:
        for text, bold in pieces:
            x += self.text(x, baseline, text, size, bold=bold, gray=gray)

    def label(self, x: float, baseline: float, text: str, align: Align = "left", gray: float = DARK) -> float:
        return self.text(x, baseline, text.upper(), LABEL, bold=True, align=align, gray=gray)

    def write_in(
        self, name: FieldName, x: float, y: float, width: float, height: float, value: str = "", size: float = BODY
    ) -> None:
        """Adds a form field. The field draws its own value, so that typing replaces the value."""
        corners = (x, self._height - y - height, x + width, self._height - y)
        if self.form.owner is not None:
            self.form.add(name, corners, value, size)
        else:
            self.value_of(PdfField(0, 0, name, corners, value, size))

    def value_of(self, widget: PdfField) -> None:
        (left, bottom, right, top), text = widget.corners, str(widget.value)
        size = min(widget.size, max(widget.size * (right - left) / (text_width(text, widget.size, True) or 1), LABEL))
        baseline = self._height - (top + bottom) / 2 + 0.33 * size
        self.text((left + right) / 2, baseline, text, size, bold=True, align="center")

    def tick(self, name: FieldName, x: float, y: float, width: float, height: float, is_set: bool) -> None:
        """A form field over a box that is already drawn."""
        if self.form.owner is not None:
            self.form.add(name, (x, self._height - y - height, x + width, self._height - y), is_set, 0)
        elif is_set:
            self.cross(x, y, width, height)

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
        bottom, paint = self._height - y - height, "S"  # PDF's S strokes a path, f fills it, and B does both.
        if fill is not None:
            paint = "B" if line else "f"
        path = (
            _rounded(x, bottom, width, height, radius)
            if radius
            else f"{x:.2f} {bottom:.2f} {width:.2f} {height:.2f} re"
        )
        self._canvas.addLiteral(f"{_ink(line, gray, fill)}{path} {paint}")

    def line(self, start: Point, end: Point, line: float = THIN, gray: float = BLACK, dashed: bool = False) -> None:
        path = f"{start[0]:.2f} {self._height - start[1]:.2f} m {end[0]:.2f} {self._height - end[1]:.2f} l S"
        self._canvas.addLiteral(_ink(line, gray, None) + (f"[3 3] 0 d {path} [] 0 d" if dashed else path))

    def cross(self, x: float, y: float, width: float, height: float) -> None:
        self.line((x, y), (x + width, y + height), 0.9)
        self.line((x, y + height), (x + width, y), 0.9)

    def polygon(self, points: Sequence[Point], line: float = THIN, fill: float | None = None) -> None:
        self._canvas.addLiteral(_ink(line, BLACK, fill))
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

    def _encode(self, run: Run) -> list[tuple[str, str]]:
        """Splits the run by the font's subsets, and gives each subset's name with the codes of its characters."""
        if (key := (run.font, run.text)) not in self._encoded:
            font: Any = getFont(run.font)
            document = self._canvas._doc  # type: ignore[attr-defined]
            self._encoded[key] = [
                (font.getSubsetInternalName(subset, document), codes.hex())
                for subset, codes in font.splitString(run.text, document)
            ]
        return self._encoded[key]


def _ink(line: float, gray: float, fill: float | None) -> str:
    return (f"{line:g} w {gray:g} G " if line else "") + ("" if fill is None else f"{fill:g} g ")


def _rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    right, top, bend = x + width, y + height, 0.4472 * radius
    x0, x1, x2, x3, x4, x5 = (f"{at:.2f}" for at in (x, x + bend, x + radius, right - radius, right - bend, right))
    y0, y1, y2, y3, y4, y5 = (f"{at:.2f}" for at in (y, y + bend, y + radius, top - radius, top - bend, top))
    return (
        f"{x2} {y0} m {x3} {y0} l {x4} {y0} {x5} {y1} {x5} {y2} c {x5} {y3} l {x5} {y4} {x4} {y5} {x3} {y5} c "
        f"{x2} {y5} l {x1} {y5} {x0} {y4} {x0} {y3} c {x0} {y2} l {x0} {y1} {x1} {y0} {x2} {y0} c h"
    )


def label_width(text: str) -> float:
    return text_width(text.upper(), LABEL, True)
