"""Sets any text in whichever font has its characters."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

from rendercv_fonts import path_of
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

MISSING_MARK = "\ufffd"

# Tried in order, and loaded only when a character needs them.
_FAMILIES = (
    ("Source Sans 3", "SourceSans3"),
    ("Noto Sans", "NotoSans"),
    ("Noto Sans", "NotoSansSC"),
    ("Noto Sans", "NotoSansJP"),
    ("Noto Sans", "NotoSansKR"),
)


@cache
def _font(family: int, bold: bool) -> TTFont:
    folder, stem = _FAMILIES[family]
    name = f"{stem}-{'Bold' if bold else 'Regular'}"
    font = TTFont(name, str(path_of[folder] / f"{name}.ttf"))
    pdfmetrics.registerFont(font)
    return font


def body_font() -> str:
    return str(_font(0, False).fontName)


@cache
def _family_of(character: str, bold: bool) -> int | None:
    if unicodedata.category(character) in ("Cc", "Cs"):
        return None
    families = range(len(_FAMILIES))
    return next((family for family in families if _font(family, bold).face.charToGlyph.get(ord(character))), None)


@lru_cache(maxsize=20_000)
def runs(text: str, bold: bool) -> tuple[tuple[str, str, float], ...]:
    """Each run's font name, its text and its width at one point."""
    composed = unicodedata.normalize("NFC", text)
    covered = (MISSING_MARK if _family_of(each, bold) is None else each for each in composed)
    found = []
    for family, characters in groupby(covered, lambda each: _family_of(each, bold)):
        font, run = _font(family or 0, bold), "".join(characters)
        found.append((font.fontName, run, font.stringWidth(run, 1)))
    return tuple(found)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(width for _, _, width in runs(text, bold))


def unprintable(text: str, bold: bool) -> list[str]:
    if text.isascii() and text.isprintable():
        return []
    return [each for each in unicodedata.normalize("NFC", text) if _family_of(each, bold) is None]
