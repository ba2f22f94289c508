"""Finds the blocks of every layout, and gives each the prose that is about it.

Blocks in running text are taken out first, and tables are looked for in what is left. Both go the same way: find
every head, and then cut the rows from each head down to the next. They differ in what shows a label and ends a row.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import zip_longest

from sheets.engine.kinds import TextLine
from sheets.systems.d20.npc.blocks.text.broken_lines import run_together, with_whole_labels
from sheets.systems.d20.npc.blocks.text.found_block import BlockHead, FoundBlock
from sheets.systems.d20.npc.blocks.text.labels import labelled
from sheets.systems.d20.npc.blocks.text.running_heads import running_heads
from sheets.systems.d20.npc.blocks.text.running_rows import RunningRows
from sheets.systems.d20.npc.blocks.text.table_heads import table_heads
from sheets.systems.d20.npc.blocks.text.table_rows import TableRows

_TITLES_OF_TRAITS = ("species traits", "template traits")


def blocks_in(lines: Sequence[TextLine]) -> list[FoundBlock]:
    blocks: list[FoundBlock] = []
    prose: list[TextLine] = []
    headings = {each.text for each in lines if each.is_heading}
    for piece in _pieces(lines, headings):
        if isinstance(piece, TextLine):
            prose.append(piece)
            continue
        split = _introduction(prose, piece) if blocks else 0
        if blocks:
            blocks[-1].other_text += [each.text for each in prose[:split]]
        piece.other_text[:0] = [each.text for each in prose[split:]]
        blocks.append(piece)
        prose = []
    if blocks:
        blocks[-1].other_text += [each.text for each in prose]
    for block in blocks:
        block.other_text = _without_empty_headings(block.other_text, headings)
    return blocks


def _without_empty_headings(prose: Sequence[str], headings: Container[str]) -> list[str]:
    """A heading with no prose under it is the title of something else, such as a table or the next creatures."""
    filled = [at for at, line in enumerate(prose) if line.strip()]
    empty = {
        at
        for at, following in zip_longest(filled, filled[1:])
        if prose[at] in headings and (following is None or prose[following] in headings)
    }
    return [line for at, line in enumerate(prose) if at not in empty]


def _pieces(lines: Sequence[TextLine], headings: Container[str]) -> Iterator[FoundBlock | TextLine]:
    """The blocks, and the lines of prose between them."""
    text = "\n".join(each.text for each in lines)

    def tables_between(start: int, end: int) -> Iterator[FoundBlock | TextLine]:
        return _tables([TextLine(each, each in headings) for each in text[start:end].splitlines()])

    done = 0
    for head, end in _with_ends(running_heads(text), len(text)):
        yield from tables_between(done, head.top)
        done = RunningRows(head, text, end).cut()
        yield head.found
    yield from tables_between(done, len(text))


def _tables(lines: Sequence[TextLine]) -> Iterator[FoundBlock | TextLine]:
    lines = with_whole_labels(each for line in lines for each in run_together(line))
    labels = [None if each.is_heading else labelled(each.text) for each in lines]
    done = 0
    for head, end in _with_ends(table_heads(lines, labels), len(lines)):
        yield from lines[done : head.top]
        TableRows(head.found, lines[head.start : end], labels[head.start : end]).cut()
        done = end
        yield head.found
    yield from lines[done:]


def _with_ends(heads: Sequence[BlockHead], length: int) -> Iterator[tuple[BlockHead, int]]:
    """A block can go no further than the top of the next."""
    return zip(heads, [*(each.top for each in heads[1:]), length], strict=False)


def _introduction(prose: Sequence[TextLine], following: FoundBlock) -> int:
    """The prose between two blocks is about the first, up to this line, which introduces the second."""
    name = following.title.casefold()
    for at, line in enumerate(prose):
        words = line.text.strip().casefold()
        is_part_of_name = len(words) > 2 and words.partition(" (")[0] in name and line.text[0].isupper()
        is_a_heading = line.is_heading or words in _TITLES_OF_TRAITS
        if words == name or (following.layout.is_described_above and (is_part_of_name or is_a_heading)):
            return at
    return len(prose)
