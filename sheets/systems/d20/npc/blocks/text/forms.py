"""Fills in a creature's other form, which d20 Modern prints as its differences from the first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheets.systems.d20.npc.blocks.layouts import MODERN
from sheets.systems.d20.npc.blocks.phrases import split_outside_brackets
from sheets.systems.d20.npc.blocks.text.found_block import FoundBlock

_LISTS = ("Saves", "Abilities", "Skills", "Feats", "Special Qualities")
"""The other form names only the items that it changes or adds."""
_ATTACKS = ("Attack", "Full Attack")
_FIGURE = re.compile(r" ?[-+–−—]?\d| [–—-]")  # After the name in "Spot +9" or "Con —"


def with_whole_forms(blocks: Sequence[FoundBlock]) -> Iterator[FoundBlock]:
    first_form = None
    for block in blocks:
        if not block.layout.gives_only_changes:
            first_form = block if block.layout is MODERN else None
            yield block
        else:
            yield _filled_in(block, first_form) if first_form else block


def _filled_in(form: FoundBlock, first_form: FoundBlock) -> FoundBlock:
    changes = {label: row for label, row in form.rows.items() if row}
    has_own_attacks = not changes.keys().isdisjoint(_ATTACKS)
    rows = {label: row for label, row in first_form.rows.items() if not (has_own_attacks and label in _ATTACKS)}
    for label, row in changes.items():
        rows[label] = [_merged([*rows.get(label, []), *row])] if label in _LISTS else row
    doubt = f"What it does not give is taken from {first_form.title}."
    return replace(form, rows=rows, doubts=[doubt, *form.doubts], layout=MODERN)


def _merged(lists: list[str]) -> str:
    """A later item replaces an earlier one of the same name, as "Str 18" does "Str 14"."""
    items = (item for each in lists for item in split_outside_brackets(each, "[,;]"))
    return ", ".join({_FIGURE.split(item)[0].casefold(): item for item in items}.values())
