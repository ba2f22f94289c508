"""Asks which tag to add to some records, or to take off them."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence

from textual.dom import DOMNode

from sheets.core.words import counted, quoted, squash
from sheets.engine.questions import Option
from sheets.library.finding.folders import folders_of
from sheets.library.finding.tags import retag
from sheets.library.library import Library
from sheets.library.storage.index import Summary
from sheets.tui.dialogs import Picker
from sheets.tui.flows import ask


class TagPicker(Picker):
    """What is typed is offered as a new tag, ahead of the tags that merely contain it."""

    def __init__(self, title: str, options: Sequence[Option]) -> None:
        super().__init__(title, options)
        self._known, self._keys = options, "Type or pick a tag · Enter does it · Esc cancels"

    def _narrow(self, typed: str) -> None:
        tag = typed.strip()
        is_new = tag and all(each.value[0].casefold() != tag.casefold() for each in self._known)
        new = [Option((tag, True), f"Add {tag}", "a new tag", also=(squash(tag),))] if is_new else []
        self._options = [*new, *self._known]
        super()._narrow(typed)


def _options(chosen: Sequence[Summary], everything: Sequence[Summary]) -> Iterator[Option]:
    counts = Counter(key for each in chosen for key in {tag.casefold() for tag in each.tags})
    for folder in folders_of((each for each in everything if each.tags), "tag"):
        tag, count = folder.title, counts[folder.title.casefold()]
        note = f"{count:,} of {len(chosen):,} {'has' if count == 1 else 'have'} it" if 0 < count < len(chosen) else ""
        if count < len(chosen):
            yield Option((tag, True), f"Add {tag}", note, also=(squash(tag),))
        if count:
            yield Option((tag, False), f"Remove {tag}", note, also=(squash(tag),))


async def change_tags(node: DOMNode, library: Library, chosen: Sequence[Summary]) -> None:
    what = chosen[0].name if len(chosen) == 1 else counted(len(chosen), "record")
    options = sorted(_options(chosen, library.listing().summaries), key=lambda each: not each.value[1])
    if option := await ask(node, TagPicker(f"Tags of {what}", options)):
        tag, is_added = option.value
        add, remove = ([tag], []) if is_added else ([], [tag])
        # Hundreds of files take a moment to write.
        changed = counted(await asyncio.to_thread(retag, library, [each.id for each in chosen], add, remove), "record")
        node.app.notify(f"Added {quoted(tag)} to {changed}." if is_added else f"Removed {quoted(tag)} from {changed}.")
