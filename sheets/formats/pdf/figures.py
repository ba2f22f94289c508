"""Stats on paper: large tiles, and ruled lists."""

import math
from collections.abc import Sequence
from functools import partial

from sheets.core.blocks import Stats, Tiles
from sheets.core.stat import Stat
from sheets.formats.pdf.field_names import FieldName
from sheets.formats.pdf.fonts import text_width
from sheets.formats.pdf.line_breaks import wrap_plain
from sheets.formats.pdf.pen import BODY, DARK, FAINT, HAIR, LABEL, MID, SMALL, THIN, Pen, label_width
from sheets.formats.pdf.strips import Strip, title_strips, under

_TILE_GAP = 4.0
_FIGURE, _LARGE_FIGURE = 18, 27
_LABEL_BAND = 16.0
_POOL_BLANK = 60.0
_PART_LEADING = 7.8
_SECOND, _SECOND_BAND = 14, 17.0
_PAIR_WIDTH = 150.0
_PAIR_GAP = 12.0


def tile_strips(tiles: Tiles, width: float) -> list[Strip]:
    if tiles.is_slim and (slim := _slim_strips(tiles, width)):
        return slim
    size = _LARGE_FIGURE if tiles.large else _FIGURE

    def least_width(stat: Stat) -> float:
        figure = _figure_width(stat, size) + _room_for_now(stat, size, stat.key in tiles.pools)
        return min(max(label_width(stat.label), figure, 30) + 8 + _TILE_GAP, width + _TILE_GAP)

    def fits(row: Sequence[Stat]) -> bool:
        return sum(map(least_width, row)) <= width + _TILE_GAP + 0.01

    stats = tiles.stats
    splits = (_in_rows(stats, rows) for rows in range(1, len(stats) + 1))
    strips = title_strips(tiles.title, width) + ([Strip(2, keep_with_next=True)] if tiles.title else [])
    for at, row in enumerate(next((split for split in splits if all(map(fits, split))), [])):
        widths = _evened([least_width(stat) for stat in row], width + _TILE_GAP)
        parts = [
            wrap_plain(tiles.parts[stat.key], pitch - _TILE_GAP - 4, LABEL) if tiles.parts.get(stat.key) else []
            for stat, pitch in zip(row, widths, strict=True)
        ]
        foot = (_SECOND_BAND if tiles.seconds else 0) + _PART_LEADING * max(map(len, parts))
        strips += [Strip(_TILE_GAP)] if at else []
        strips.append(Strip(_LABEL_BAND + size + foot, partial(_draw_tiles, tiles, row, widths, parts, size, foot)))
    return strips


def _slim_strips(tiles: Tiles, width: float) -> list[Strip]:
    """Gives no strips unless the tiles fit in one row."""
    least = [label_width(each.label) + text_width(each.figure_with_now, _SECOND, True) + 22 for each in tiles.stats]

    def draw(pen: Pen, x: float, y: float) -> None:
        for stat, pitch in zip(tiles.stats, _evened(least, width + _TILE_GAP), strict=True):
            label, tile = label_width(stat.label) + 8, pitch - _TILE_GAP
            pen.rect(x, y + 1, label, _SECOND_BAND, line=0, fill=FAINT, radius=3)
            pen.rect(x, y + 1, tile, _SECOND_BAND, line=THIN * 1.3, radius=3)
            pen.label(x + 4, y + 12, stat.label)
            pen.text(x + (label + tile) / 2, y + 14, stat.figure_with_now, _SECOND, bold=True, align="center")
            x += pitch

    fits = sum(least) <= width + _TILE_GAP
    return [*title_strips(tiles.title, width), Strip(_SECOND_BAND + 1, draw, keep_with_next=True)] if fits else []


def _room_for_now(stat: Stat, size: int, is_pool: bool) -> float:
    return max(_POOL_BLANK if is_pool else 0, 0 if stat.now is None else text_width(stat.figure_now, size, True) + 12)


def _in_rows(stats: Sequence[Stat], rows: int) -> list[Sequence[Stat]]:
    across = math.ceil(len(stats) / rows)
    return [stats[start : start + across] for start in range(0, len(stats), across)]


def _evened(least: list[float], width: float) -> list[float]:
    """The tiles get equal widths, except for those that need more."""
    even, left = width / len(least), len(least)
    for each in sorted(least, reverse=True)[:-1]:
        if each > even:
            width, left = width - each, left - 1
            even = width / left
    return [max(each, even) for each in least]


def _figure_width(stat: Stat, size: float) -> float:
    unit = text_width(f" {stat.shown_unit}", LABEL) if stat.shown_unit else 0
    return text_width(stat.figure, size, True) + unit


def _draw_tiles(
    tiles: Tiles,
    row: Sequence[Stat],
    widths: list[float],
    parts: list[list[str]],
    largest: int,
    foot: float,
    pen: Pen,
    x: float,
    y: float,
) -> None:
    height = _LABEL_BAND + largest
    baseline = y + height - 0.3 * largest
    for stat, pitch, lines in zip(row, widths, parts, strict=True):
        width = pitch - _TILE_GAP
        pen.rect(x, y, width, 11, line=0, fill=FAINT, radius=3)
        pen.rect(x, y, width, height + foot, line=THIN * 1.3, radius=3)
        pen.label(x + width / 2, y + 8.2, stat.label, "center")
        start, room = x, width
        if stat.key in tiles.pools or stat.now is not None:
            room = _figure_width(stat, largest) + 12 if stat.figure else width / 2
            start = x + width - room
            pen.line((start - 3, y + height - 4), (start + 2, y + 15), THIN, DARK)
            now = "" if stat.now is None else stat.figure_now
            if stat.key in tiles.pools:
                name, top = FieldName("current", stat.key), y + 12
                pen.write_in(name, x + 2, top, start - x - 6, y + height - 1.5 - top, now, largest * 0.85)
            else:
                pen.text(start - 5, baseline, now, largest, bold=True, align="right")
        size = next((size for size in range(largest, 7, -1) if _figure_width(stat, size) <= room - 4), 7)
        left = start + (room - _figure_width(stat, size)) / 2
        left += pen.text(left, baseline, stat.figure, size, bold=True)
        if stat.shown_unit:
            at = left if stat.figure else x + width - 4 - _figure_width(stat, size)
            pen.text(at, baseline, f" {stat.shown_unit}", LABEL, gray=DARK)
        if second := tiles.seconds.get(stat.key):
            pen.line((x, y + height - 1), (x + width, y + height - 1), HAIR, DARK)
            figure = "" if second.is_blank else second.figure
            pen.text(x + width / 2, y + height + _SECOND_BAND - 4.5, figure, _SECOND, bold=True, align="center")
        for at, line in enumerate(lines):
            pen.text(x + width / 2, y + height + 3.8 + at * _PART_LEADING, line, LABEL, align="center", gray=DARK)
        x += pitch


def stat_strips(block: Stats, width: float) -> list[Strip]:
    if not block.stats:
        return []
    widest = max(text_width(stat.label, BODY) + text_width(stat.text, BODY, True) + 10 for stat in block.stats)
    count = max(1, min(int((width + _PAIR_GAP) // (max(widest, _PAIR_WIDTH) + _PAIR_GAP)), len(block.stats)))
    column = (width + _PAIR_GAP) / count - _PAIR_GAP
    down = math.ceil(len(block.stats) / count)
    rows = [_pair_strip(block.stats[at::down], column) for at in range(down)]
    return under(title_strips(block.title, width), rows)


def _figure_and_unit(stat: Stat, width: float) -> tuple[str, str]:
    """A unit that would crowd out the label, such as a long name of a currency, wraps along with its figure."""
    unit = f" {stat.shown_unit}" if stat.shown_unit else ""
    return (stat.figure_with_now + unit, "") if text_width(unit, SMALL) > width / 2 else (stat.figure_with_now, unit)


def _pair_strip(stats: Sequence[Stat], width: float) -> Strip:
    texts, units = zip(*(_figure_and_unit(stat, width) for stat in stats), strict=True)
    figures = [wrap_plain(each, width * 0.6, BODY, True) for each in texts]
    labels = [
        wrap_plain(
            stat.label, width - 10 - max(text_width(line, BODY, True) for line in lines) - text_width(unit, SMALL), BODY
        )
        for stat, lines, unit in zip(stats, figures, units, strict=True)
    ]
    height = max(map(len, labels + figures)) * 10.2 + 2.4

    def draw(pen: Pen, x: float, y: float) -> None:
        for label, figure, unit in zip(labels, figures, units, strict=True):
            right = x + width - 2 - pen.text(x + width - 2, y + 9.2, unit, SMALL, align="right", gray=DARK)
            for at, line in enumerate(label):
                pen.text(x + 2, y + 9.2 + at * 10.2, line)
            for at, line in enumerate(figure):
                pen.text(right, y + 9.2 + at * 10.2, line, bold=True, align="right")
            pen.line((x, y + height), (x + width, y + height), HAIR, MID)
            x += width + _PAIR_GAP

    return Strip(height, draw)
