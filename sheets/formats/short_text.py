"""Any record as a few lines of plain text, for a chat or a forum."""

from collections.abc import Iterable, Iterator, Sequence

from sheets.core.blocks import Block, Cell, FieldText, Hull, Stats, Table, Text, Tiles
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.words import printable
from sheets.engine.chosen import Chosen
from sheets.systems.kinds import KINDS

_MOST_ROWS = 12
_LONGEST_CELL = 40


def short_text(chosen: Chosen) -> str:
    """The text leaves out the record's notes and tags."""
    record = chosen.record | {"notes": "", "secret_notes": "", "tags": []}
    if stat_blocks := KINDS[chosen.record["kind"]].rules.stat_blocks:
        return printable(stat_blocks.write(record, chosen.campaign))
    lines = (" ".join(each.split()) for each in _lines(chosen.campaign.derive(record)))
    return printable("\n".join(filter(None, lines)))


def _lines(sheet: Sheet) -> Iterator[str]:
    yield sheet.name
    yield sheet.caption
    told: set[str] = set()
    blocks = list(sheet.blocks)
    in_tiles = {stat.key for block in blocks if isinstance(block, Tiles) for stat in block.stats}
    yield _figures((each for each in sheet.headline if each.key not in in_tiles), told)
    for block in blocks:
        yield from _block(block, sheet, told)
    yield from (f"{lead} {text}" for lead, text in sheet.in_brief)


def _block(block: Block, sheet: Sheet, told: set[str]) -> Iterator[str]:
    if isinstance(block, Tiles) or (isinstance(block, Stats) and sheet.size != "page"):
        if figures := _figures(block.stats, told):
            yield f"{block.title}: {figures}" if block.title else figures
    elif isinstance(block, Table) and _is_worth_including(block, sheet):
        shown = block.rows if sheet.is_a_roster else block.rows[:_MOST_ROWS]
        rest = [f"and {len(block.rows) - len(shown):,} more"] if len(shown) < len(block.rows) else []
        yield f"{block.title or block.heads[0]}: {'; '.join([*(_row(block, row) for row in shown), *rest])}"
    elif isinstance(block, Hull):
        yield from (f"{each.title}: {', '.join(each.weapons)}" for each in block.sections if each.weapons)
    elif isinstance(block, Text) and not block.is_reminder and not sheet.in_brief:
        yield from (f"{lead} {text}" for lead, text in block.paragraphs[:_MOST_ROWS])


def _figures(stats: Iterable[Stat], told: set[str]) -> str:
    new = [each for each in stats if each.applies and each.key not in told]
    told.update(each.key for each in new)
    return ", ".join(f"{each.label} {each.text}" for each in new)


def _is_worth_including(table: Table, sheet: Sheet) -> bool:
    """Look-up tables would make the text too long, and lists without figures are in the sheet's brief."""
    # A table whose every column is for a pencil belongs on paper only.
    if all(at in table.pencil_columns for row in table.rows for at in range(len(row))):
        return False
    cells = [cell for row in table.rows for cell in row]
    if sheet.is_a_roster:
        return True
    if any(head.lstrip("+-")[:1].isdecimal() for head in table.heads):
        return False
    is_the_users = any(isinstance(each, FieldText) for each in cells)
    if len(table.rows) > _MOST_ROWS and not any(isinstance(row[0], FieldText) for row in table.rows[:1]):
        return False
    has_own_stats = any(isinstance(each, Stat) and each.key in sheet.stats for each in cells)
    return has_own_stats or (is_the_users and not sheet.in_brief)


def _row(table: Table, row: Sequence[Cell]) -> str:
    name, *rest = map(_cell, row)
    left_out = {*table.pencil_columns, *table.spare_columns}
    cells = ((at, head, text) for at, (head, text) in enumerate(zip(table.heads[1:], rest, strict=False), 1) if text)
    said = [
        text if at in table.text_columns or text.endswith(head.casefold()) else f"{head} {text}"
        for at, head, text in cells
        if at not in left_out and len(text) <= _LONGEST_CELL
    ]
    return f"{name} ({', '.join(said)})" if said else name


def _cell(cell: Cell) -> str:
    if isinstance(cell, Stat):
        return cell.text if cell.applies else ""
    return cell if isinstance(cell, str) else ""
