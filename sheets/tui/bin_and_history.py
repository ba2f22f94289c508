"""Renaming, deleting and restoring. Each gives the id of the record that it leaves in view."""

from collections.abc import Sequence

from textual.dom import DOMNode

from sheets.core.paths import Record
from sheets.editing.deletion import Deletion
from sheets.engine.questions import Option, confirming
from sheets.library.history.edits import comparable
from sheets.library.history.kept_versions import KeptVersion
from sheets.library.library import Library
from sheets.library.merging.alterations import alterations_in_brief
from sheets.library.storage.index import Summary
from sheets.systems.kinds import KINDS
from sheets.tui.dialogs import Picker, Prompt
from sheets.tui.flows import answered, ask


async def rename(node: DOMNode, library: Library, summary: Summary) -> str:
    def accept(name: str) -> Record:
        return library.update(summary.id, lambda record: {**record, "name": name})

    await ask(node, Prompt("Rename", accept, summary.name))
    return summary.id


async def delete(node: DOMNode, library: Library, summaries: Sequence[Summary], always_asks: bool) -> None:
    deletion = Deletion(library, (each.id for each in summaries))
    # Backspace is a Mac's delete key, but is also pressed by habit. Other deletions ask their own question.
    is_unasked = always_asks and len(summaries) == 1 and not deletion.warning
    if is_unasked and not await answered(node, confirming(f"Delete {deletion.what}?", "Move to the bin")):
        return
    if await answered(node, deletion.asking()):
        node.app.notify(f"Moved {deletion.what} to the bin. Press u to restore.")


async def restore_from_bin(node: DOMNode, library: Library) -> str | None:
    options = [
        Option(each.key, each.record["name"], f"{KINDS[each.record['kind']].title}, deleted {each.time}")
        for each in library.bin.contents()
    ]
    if not options:
        node.app.notify("The bin is empty.")
        return None
    option = await ask(node, Picker("Restore from the bin", options))
    return str(library.restore(option.value)["id"]) if option else None


async def restore_version(node: DOMNode, library: Library, summary: Summary) -> str:
    now, campaign = library.require(summary.id), library.campaign()
    versions = library.history.of(summary.id)

    def told(kept: KeptVersion) -> str:
        return alterations_in_brief(now, comparable(now, kept), campaign)

    options = [Option(each, f"Until {each.time}", told(each)) for each in versions]
    if not options:
        node.app.notify(f"{summary.name} has no earlier versions.")
        return summary.id

    def detail(kept: KeptVersion) -> str:
        is_the_same = comparable(now, kept) == now
        return "It is the same as today's." if is_the_same else f"If you restore it: {told(kept)}."

    if option := await ask(node, Picker(f"Earlier versions of {summary.name}", options, detail=detail)):
        library.restore_version(option.value)
        node.app.notify("Restored. The version that it replaced is in the history too.")
    return summary.id
