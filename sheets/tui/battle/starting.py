"""Asks who fights, and what the battle is called."""

from collections.abc import Sequence

from textual.dom import DOMNode

from sheets.core.paths import Record
from sheets.core.words import listed
from sheets.engine.questions import Option
from sheets.formats.choosing import choose
from sheets.library.library import Library
from sheets.library.sharing.outgoing import missing_parts
from sheets.library.storage.summaries import Summary
from sheets.play.battles import start_battle
from sheets.play.deploying import deployable_kinds
from sheets.systems.kinds import KINDS
from sheets.tui.dialogs import Picker, Prompt
from sheets.tui.flows import ask


async def pick_recruits(node: DOMNode, library: Library, chosen: Sequence[Summary] = ()) -> list[str] | None:
    """Goes on asking until the first option is taken. A record may be picked more than once."""
    picked = list(chosen)
    options = [
        Option(each, each.name, KINDS[each.kind].title) for each in library.listing(deployable_kinds()).summaries
    ]
    while True:
        done = [Option(None, f"Deploy {listed(each.name for each in picked)}")] if picked else []
        option = await ask(node, Picker("Who else fights?" if picked else "Who fights?", done + options))
        if option is None:
            return None
        if option.value is None:
            return [each.id for each in picked]
        picked.append(option.value)


async def new_battle(node: DOMNode, library: Library, chosen: Sequence[Summary]) -> Record | None:
    ids = await pick_recruits(node, library, [each for each in chosen if each.kind in deployable_kinds()])
    if not ids:
        return None
    recruits = choose(library, ids)
    name = f"Battle {len(library.listing(['battle']).summaries) + 1}"
    battle = await ask(node, Prompt("Name the battle", lambda text: start_battle(library, text, recruits), name))
    if battle and (lacks := missing_parts(recruits)):
        node.app.call_later(node.app.notify, "\n".join(lacks), severity="warning", timeout=15)
    return battle
