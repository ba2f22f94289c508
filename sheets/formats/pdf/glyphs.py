"""Has HarfBuzz choose and place the glyphs of joined scripts and combining marks.

ReportLab's own shaping numbers such glyphs as it meets them, so one print would change the bytes of the next.
"""

from functools import cache
from typing import NamedTuple

import uharfbuzz
from reportlab.pdfbase.ttfonts import TTFont

from sheets.formats.pdf.clusters import LAST_16_BIT_CODE

_PRIVATE_USE = range(0xE000, 0xF900)


class Glyph(NamedTuple):
    character: str
    """What to ask ReportLab for, to draw this glyph."""
    x: float
    y: float


def shape(text: str, font: TTFont) -> tuple[tuple[Glyph, ...], float]:
    """The glyphs, placed from the start of the text, and their width, all at one point."""
    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.language = "und"  # Or the locale would choose the shapes.
    buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    uharfbuzz.shape(_shaper(font), buffer)
    glyphs, x, em = [], 0, font.face.unitsPerEm
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        glyphs.append(Glyph(_characters(font)[info.codepoint], (x + place.x_offset) / em, place.y_offset / em))
        x += place.x_advance
    return tuple(glyphs), x / em


def is_stand_in(character: str, font: TTFont) -> bool:
    """Whether the font has no such character of its own, though it may have been lent the code."""
    return ord(character) in _PRIVATE_USE and not _shaper(font).get_nominal_glyph(ord(character))


@cache
def _shaper(font: TTFont) -> uharfbuzz.Font:
    return uharfbuzz.Font(font.hbFace)


@cache
def _characters(font: TTFont) -> dict[int, str]:
    """ReportLab draws only by 16-bit character, so each glyph that has none is lent a private one."""
    face = font.face
    codes = {glyph: code for code, glyph in sorted(face.charToGlyph.items(), reverse=True) if code <= LAST_16_BIT_CODE}
    free = (code for code in _PRIVATE_USE if code not in face.charToGlyph)
    for glyph in range(face.numGlyphs):
        if glyph not in codes:
            code = codes[glyph] = next(free)
            face.charToGlyph[code] = glyph
            face.charWidths[code] = face.hmetrics[glyph][0] * 1000 / face.unitsPerEm
    return {glyph: chr(code) for glyph, code in codes.items()}
