"""Empty sheets for a pencil: a placeholder record's sheet, with its figures and names rubbed out."""

from dataclasses import replace

from sheets.core.blocks import Block, Cell, Hull, HullSection, Stats, Table, Tiles, WriteIn
from sheets.core.paths import Record, with_value
from sheets.core.resources import TEMPLATES
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.value import fact
from sheets.engine.campaign import Campaign
from sheets.formats.input_files import read_records
from sheets.library.library import Library
from sheets.library.records import clean_record
from sheets.systems.kinds import CATALOG, KINDS

_MORE_ROWS = 3
_ROOMY = 5
"""A table that already asks for this many rows gets no more on a blank sheet."""


def blank_sheet(kind: str, library: Library) -> Sheet:
    """A kind has a file under templates/blank/ if its sheet needs list entries to show its tables."""
    template = TEMPLATES / "blank" / f"{kind}.json"
    placeholders = (
        read_records(template) if template.exists() else [clean_record({"kind": kind, "id": "-", "name": "-"})]
    )
    records = {each["id"]: _nameless(each) for each in placeholders}
    campaign = Campaign(CATALOG, records.get, library.house_rules)
    campaign.is_blank = True
    sheet = campaign.derive(next(iter(records.values())))
    bands = [replace(band, columns=[[*map(_emptied, column)] for column in band.columns]) for band in sheet.bands]
    blank = replace(sheet, bands=bands, problems=[], caption=KINDS[kind].title)
    return replace(blank, enclosures=lambda: [blank] * (KINDS[kind].blanks_to_a_page - 1))


def _nameless(record: Record) -> Record:
    for path, _, _ in KINDS[record["kind"]].schema.walk(record):
        if path[-1] in ("name", "currency"):
            record = with_value(record, path, "")
    return record


def _emptied(block: Block) -> Block:
    match block:
        case Tiles() | Stats():
            return replace(block, stats=[_empty(stat) for stat in block.stats])
        case Table():
            rows = [[_cell(cell) for cell in row] for row in block.rows]
            more = 0 if block.is_dense or block.least_rows >= _ROOMY else _MORE_ROWS
            return replace(block, rows=rows, least_rows=block.least_rows and max(block.least_rows, len(rows)) + more)
        case Hull():
            sections = [_empty_section(each) for each in block.sections]
            shields, regeneration, turn = map(_empty, (block.shields, block.regeneration, block.turn))
            return replace(block, sections=sections, tonnage=(), shields=shields, regeneration=regeneration, turn=turn)
    return block


def _empty(stat: Stat) -> Stat:
    return replace(stat, value=fact(""), style="plain", is_blank=False) if stat.is_blank else stat


def _cell(cell: Cell) -> Cell:
    return WriteIn() if cell == "" or (isinstance(cell, Stat) and cell.is_blank) else cell


def _empty_section(section: HullSection) -> HullSection:
    lines = [line._replace(amount=_empty(line.amount)) for line in section.lines]
    return section._replace(lines=lines, power=_empty(section.power), thrust=section.thrust and _empty(section.thrust))
