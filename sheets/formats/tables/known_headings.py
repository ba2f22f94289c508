"""Whether some cells are a table of records at all."""

from sheets.formats.tables.grid import Row, text_of
from sheets.formats.tables.headings import TABLE_KINDS, meaning_of

HEADINGS_TRIED = 40
_LONGEST_HEADING = 80


def is_a_known_heading(text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and any(meaning_of(kind, text).fields for kind in TABLE_KINDS)


def heads_records(row: Row) -> bool:
    """Whether the row has a heading for names and one for another field, or three for other fields, of one kind."""
    texts = [text for cell in row.cells[:HEADINGS_TRIED] if 0 < len(text := text_of(cell)) <= _LONGEST_HEADING]
    for kind in TABLE_KINDS if len(texts) > 1 else ():
        meant = {tuple(fields) for text in texts if (fields := meaning_of(kind, text).fields)}
        if len(meant) >= (2 if any("name" in fields for fields in meant) else 3):
            return True
    return False
