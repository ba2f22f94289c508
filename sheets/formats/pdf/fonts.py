"""Sets any text in whichever font has its characters."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from rendercv_fonts import path_of
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from sheets.formats.pdf.clusters import clusters, is_devanagari, is_simple, visible, without_inert
from sheets.formats.pdf.glyphs import Glyph, is_stand_in, shape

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


class Run(NamedTuple):
    font: str
    text: str
    width: float
    """The width at a type size of one point."""
    glyphs: tuple[Glyph, ...] = ()
    """Only text that is shaped has glyphs."""


class _Setting(NamedTuple):
    """Neighbors that are set alike make one run. A shaped run must keep to one script."""

    family: int
    shaping: Literal["none", "marks", "devanagari"]


@lru_cache(maxsize=20_000)
def runs(text: str, bold: bool) -> tuple[Run, ...]:
    if text.isascii() and text.isprintable():
        return (_run(text, _font(0, bold), shaped=False),)
    settings = (each for cluster in clusters(_composed(text)) for each in _settings(cluster, bold))
    return tuple(
        _run("".join(part for part, _ in parts), _font(setting.family, bold), shaped=setting.shaping != "none")
        for setting, parts in groupby(settings, lambda each: each[1])
    )


@lru_cache(maxsize=20_000)
def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(run.width for run in runs(text, bold))


def unprintable(text: str, bold: bool) -> list[str]:
    if text.isascii() and text.isprintable():
        return []
    return [each for each in visible(_composed(text)) if _family_of(each, bold) is None]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", without_inert(text))


def _run(text: str, font: TTFont, shaped: bool) -> Run:
    if not shaped:
        return Run(font.fontName, text, font.stringWidth(text, 1))
    glyphs, width = shape(text, font)
    return Run(font.fontName, text, width, glyphs)


@lru_cache(maxsize=20_000)
def _settings(cluster: str, bold: bool) -> tuple[tuple[str, _Setting], ...]:
    """A cluster is set in one font, so that its marks find their base. Failing that, it is taken apart."""
    inked = visible(cluster)
    if not inked:
        return ()
    family = _family_of(inked, bold)
    if family is None:
        parts = MISSING_MARK if len(inked) == 1 else inked
        return tuple(each for part in parts for each in _settings(part, bold))
    if is_simple(cluster):
        return ((cluster, _Setting(family, "none")),)
    return ((cluster, _Setting(family, "devanagari" if is_devanagari(cluster) else "marks")),)


@lru_cache(maxsize=20_000)
def _family_of(characters: str, bold: bool) -> int | None:
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in characters):
        return None
    families = range(len(_FAMILIES))
    return next((family for family in families if all(_has(_font(family, bold), each) for each in characters)), None)


def _has(font: TTFont, character: str) -> bool:
    return bool(font.face.charToGlyph.get(ord(character))) and not is_stand_in(character, font)
