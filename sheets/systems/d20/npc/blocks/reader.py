"""Makes NPCs of the stat blocks in some text."""

from collections.abc import Sequence

from sheets.core.errors import Refusal
from sheets.engine.kinds import BadBlock, ReadBlock, TextLine
from sheets.systems.d20.npc.blocks.fields.record import read_npc
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature
from sheets.systems.d20.npc.blocks.text.block_finder import blocks_in
from sheets.systems.d20.npc.blocks.text.columns import creatures_in
from sheets.systems.d20.npc.blocks.text.forms import with_whole_forms
from sheets.systems.d20.npc.blocks.text.found_block import FoundBlock


def read_blocks(lines: Sequence[TextLine]) -> list[ReadBlock | BadBlock]:
    return [outcome for found in with_whole_forms(blocks_in(lines)) for outcome in _outcomes(found)]


def _outcomes(found: FoundBlock) -> list[ReadBlock | BadBlock]:
    if found.layout.gives_only_changes:
        return [BadBlock(found.title, "It gives only what differs from another block. Copy that block too.")]
    try:
        return [_outcome(each) for each in creatures_in(found)]
    except Refusal as refusal:
        return [BadBlock(found.title, str(refusal))]


def _outcome(printed: PrintedCreature) -> ReadBlock | BadBlock:
    try:
        return read_npc(printed)
    except Refusal as refusal:
        undivided = [each[:200] for each in printed.undivided[:2]]
        return BadBlock(printed.name, " ".join([str(refusal), *undivided]))
