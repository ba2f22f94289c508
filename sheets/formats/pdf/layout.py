"""Turns a sheet into bands of strips, ready to be dealt onto pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from sheets.core.blocks import Band, Block, Chart, Fan, Hull, Stats, Table, Text, Tiles, Track
from sheets.core.sheet import Sheet
from sheets.core.words import in_sentence
from sheets.formats.pdf.fan import fan_strips
from sheets.formats.pdf.field_names import FieldName
from sheets.formats.pdf.figures import stat_strips, tile_strips
from sheets.formats.pdf.fonts import text_width
from sheets.formats.pdf.hull import hull_strips
from sheets.formats.pdf.line_breaks import wrap_plain
from sheets.formats.pdf.pen import BODY, DARK, HAIR, MID, SMALL, Pen
from sheets.formats.pdf.strips import Strip, paragraph_strips, title_strips, under
from sheets.formats.pdf.tables import table_strips
from sheets.formats.pdf.tracks import track_strips

GAP = 6.0
_GUTTER = 11.0
_RULING = 15.0
_MOST_RULED_LINES = 6
_NOTES_TAB = 80.0
_TYPED_NOTES = 13.0
"""At this size, a viewer's lines are about as far apart as the ruled ones."""
_TALLEST_COLUMN = 680.0
_MOST_MOVED_UP = 30
_NAME_SIZES = {"page": 22, "small": 16, "card": 13}
_SMALLEST_NAME = 12


@dataclass(frozen=True)
class LaidBand:
    columns: list[tuple[float, list[Strip]]]
    """Each column's offset from the left, and its strips."""
    keep_together: bool = False

    @property
    def height(self) -> float:
        return max(_height(strips) for _, strips in self.columns)


def lay_out_bands(sheet: Sheet, width: float, room: float = 0) -> list[LaidBand]:
    """`room` is the height that the first page has for the bands."""
    bands = [band for band in sheet.bands if band.on_paper]
    if sheet.problems:
        problems = [("Not legal:" if each.level == "error" else "Warning:", each.message) for each in sheet.problems]
        bands.append(Band([[Text("Problems", problems)]], [1]))
    bands.sort(key=_is_notes)  # Last, since they ride on a sheet's last page.
    laid: list[LaidBand] = []
    widths: list[float] = []
    for band in bands:
        if band.fills_gaps and laid and len(widths) == len(laid[-1].columns):
            band = _moved_up(band, laid[-1], widths, room - sum(GAP + each.height for each in laid[:-1]) - GAP)
        if band.columns and (new := _laid_band(band, width)).height:
            laid.append(new)
            widths = _column_widths(band, width)
    return laid


def _moved_up(band: Band, above: LaidBand, widths: Sequence[float], room: float) -> Band:
    """Moves blocks into the gaps of the band above, and gives what is left. An untitled block follows the last."""
    groups: list[list[Block]] = []
    for block in (block for column in band.columns for block in column):
        if block.title or not groups:
            groups.append([])
        groups[-1].append(block)
    left: list[list[Block]] = []
    columns = [(strips, width) for (_, strips), width in zip(above.columns, widths, strict=True)]

    for group in groups:
        if not any(_put_whole(group, *column, room) for column in sorted(columns, key=lambda each: _height(each[0]))):
            plans = [_split_across(group, columns, first, room) for first in range(len(columns))]
            additions, rest = min(plans, key=lambda plan: _height(_stacked(plan[1], widths[0])))
            for at, more in additions.items():
                columns[at][0].extend(more)
            left += [rest] if rest else []
    half = (len(left) + 1) // 2
    halves = [[block for group in some for block in group] for some in (left[:half], left[half:]) if some]
    return replace(band, columns=halves, widths=[1] * len(halves))


def _put_whole(group: Sequence[Block], strips: list[Strip], width: float, room: float) -> bool:
    more = _stacked(group, width)
    if fits := _height(strips) + GAP + _height(more) <= room:
        strips += [Strip(GAP), *more] if more else []
    return fits


def _split_across(
    group: list[Block], columns: Sequence[tuple[list[Strip], float]], first: int, room: float
) -> tuple[dict[int, list[Strip]], list[Block]]:
    """Gives what to add to each column, and what is left. No part stands left of an earlier one, or above its start."""
    additions, rest, start = {}, group, 0.0
    for at, (strips, width) in list(enumerate(columns))[first:]:
        top = max(_height(strips) + GAP, start)
        for part, later in _cuts(rest) if rest else ():
            if top + _height(more := _stacked(part, width)) <= room:
                additions[at], rest, start = [Strip(top - _height(strips)), *more], later, top
                break
    return additions, rest


def _cuts(group: list[Block]) -> Iterator[tuple[list[Block], list[Block]]]:
    """Gives the whole group, and then each way to leave its last paragraphs for later, the fewest first."""
    yield group, []
    if isinstance(text := group[-1], Text):
        title = f"More {in_sentence(group[0].title.removeprefix('More '))}"
        for at in range(min(len(text.paragraphs) - 1, _MOST_MOVED_UP), 1, -1):
            first, later = text.paragraphs[:at], text.paragraphs[at:]
            yield [*group[:-1], replace(text, paragraphs=first)], [replace(text, title=title, paragraphs=later)]


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def without_reminders(sheet: Sheet, told: Sequence[Text]) -> Sheet:
    """Drops the reminders that another sheet on the same page has printed already."""

    def shortened(band: Band) -> Band:
        columns = ([each for each in column if each not in told] for column in band.columns)
        kept = [(column, width) for column, width in zip(columns, band.widths, strict=True) if column]
        return replace(band, columns=[column for column, _ in kept], widths=[width for _, width in kept])

    return replace(sheet, bands=[*map(shortened, sheet.bands)])


def reminders_of(sheet: Sheet) -> list[Text]:
    return [each for each in sheet.blocks if isinstance(each, Text) and each.is_reminder and each.title]


def _is_notes(band: Band) -> bool:
    return any(isinstance(block, Text) and block.is_notes for column in band.columns for block in column)


def _laid_band(band: Band, width: float) -> LaidBand:
    """Columns that would run on for pages beside nothing go one under another, at full width."""
    side_by_side = LaidBand(list(_columns(band, width)), band.keep_together)
    if side_by_side.height - min(_height(strips) for _, strips in side_by_side.columns) <= _TALLEST_COLUMN:
        return side_by_side
    return LaidBand([(0, _stacked([block for column in band.columns for block in column], width))])


def _columns(band: Band, width: float) -> Iterator[tuple[float, list[Strip]]]:
    x = 0.0
    for blocks, own in zip(band.columns, _column_widths(band, width), strict=True):
        yield x, _stacked(blocks, own)
        x += own + _GUTTER


def _column_widths(band: Band, width: float) -> list[float]:
    return [(width - _GUTTER * (len(band.columns) - 1)) * share / sum(band.widths) for share in band.widths]


def _stacked(blocks: Sequence[Block], width: float) -> list[Strip]:
    strips: list[Strip] = []
    for block in blocks:
        if more := _block_strips(block, width):
            strips += ([Strip(GAP if block.title else GAP / 2)] if strips else []) + more
    return strips


def _block_strips(block: Block, width: float) -> list[Strip]:
    match block:
        case Tiles():
            return tile_strips(block, width)
        case Stats():
            return stat_strips(block, width)
        case Table():
            return table_strips(block, width)
        case Track():
            return track_strips(block, width)
        case Fan():
            return fan_strips(block, width)
        case Text():
            return _text_strips(block, width)
        case Hull():
            return hull_strips(block, width)
        case Chart():
            return []
        case _:
            assert_never(block)


def _text_strips(block: Text, width: float) -> list[Strip]:
    strips = []
    for lead, text in block.paragraphs:
        pieces = [(lead, True), (f" {text}", False)] if lead else [(text, False)]
        strips += [
            Strip(1.4, keep_with_next=True),
            *paragraph_strips(pieces, width, SMALL + 0.3 if block.is_reminder else BODY),
        ]
    return under(title_strips(block.title, width), strips) if strips else []


def ruled_lines(width: float, height: float, name: FieldName) -> list[Strip]:
    """A few lines in the spare room of a page, for a pencil or a keyboard."""
    heading = title_strips("Notes from play", width)
    count = min(int((height - heading[0].height) // _RULING), _MOST_RULED_LINES)

    def draw(pen: Pen, x: float, y: float) -> None:
        for at in range(1, count + 1):
            pen.line((x, y + at * _RULING), (x + width, y + at * _RULING), HAIR, MID)
        pen.write_in(name, x, y, width, count * _RULING, size=_TYPED_NOTES)

    return [*heading, Strip(count * _RULING, draw)] if count >= 1 else _line_beside(heading[0], width, height, name)


def _line_beside(heading: Strip, width: float, height: float, name: FieldName) -> list[Strip]:
    """With no room for a line beneath the heading, the heading's own rule is the line."""

    def draw(pen: Pen, x: float, y: float) -> None:
        if heading.draw:
            heading.draw(pen, x, y)
        pen.write_in(name, x + _NOTES_TAB, y, width - _NOTES_TAB, heading.height)

    return [Strip(heading.height, draw)] if height >= heading.height else []


def masthead(sheet: Sheet, width: float, continued: bool = False) -> Strip:
    """The name, as large as fits, with the caption beside it or else under it."""
    caption = " · ".join(
        filter(None, [sheet.caption, ("not legal" if not sheet.legal else ""), ("continued" if continued else "")])
    )
    largest = _SMALLEST_NAME + 2 if continued else _NAME_SIZES[sheet.size]
    beside = width - text_width(caption, BODY, True) - 24
    sizes = range(largest, _SMALLEST_NAME - 1, -1)
    size = next((size for size in sizes if text_width(sheet.name, size, True) <= beside), 0)
    captions = [] if size else wrap_plain(caption, width, BODY, True)
    size = size or min(largest, _SMALLEST_NAME + 2)
    names = wrap_plain(sheet.name, width, size, True)
    first_baseline, leading = size * 0.8, size * 1.15
    last_baseline = first_baseline + leading * (len(names) - 1)
    rule = last_baseline + 11 * len(captions) + max(size * 0.28, 4.5)

    def draw(pen: Pen, x: float, y: float) -> None:
        if not sheet.name:
            pen.label(x, y + last_baseline, "Name")
        for at, line in enumerate(names):
            pen.text(x, y + first_baseline + at * leading, line, size, bold=True)
        for at, line in enumerate(captions, 1):
            pen.text(x, y + last_baseline + 11 * at, line, bold=True, gray=DARK)
        if not captions:
            pen.text(x + width, y + last_baseline, caption, bold=True, align="right", gray=DARK)
        pen.line((x, y + rule), (x + width, y + rule), 1.8)

    return Strip(rule + 1, draw)
