"""Asks who fights, and what the battle is called."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from textual.dom import DOMNode

from sheets.core.paths import Record
from sheets.core.words import listed
from sheets.engine.chosen import Chosen
from sheets.engine.questions import Option
from sheets.formats.choosing import choose
from sheets.library.library import Library
from sheets.library.sharing.outgoing import missing_parts
from sheets.library.storage.index import Summary
from sheets.play.battles import free_battle_name, start_battle
from sheets.play.deploying import copied_individuals, deployable_kinds, party_ids
from sheets.systems.kinds import KINDS
from sheets.tui.dialogs import Picker, Prompt
from sheets.tui.flows import ask

_COUNT = re.compile(r"([1-9][0-9]{0,3})(?:x? +|$)")


class CountingPicker(Picker):
    """What is typed may start with a count."""

    def wanted(self, typed: str) -> str:
        is_a_name = any(each.label.casefold().startswith(typed.casefold()) for each in self._options)
        match = None if is_a_name else _COUNT.match(typed)
        self.copies = int(match[1]) if match else 1
        return typed[match.end() :] if match else typed


async def pick_recruits(
    node: DOMNode,
    library: Library,
    chosen: Sequence[Summary] = (),
    titles: Sequence[str] = ("Who fights?", "Who else fights?"),
    verb: str = "Deploy",
) -> list[Chosen] | None:
    """Goes on asking until the first option is taken."""
    picked = Counter(chosen)
    options = [
        Option(each, each.name, KINDS[each.kind].title) for each in library.listing(deployable_kinds()).summaries
    ]
    individuals = set(party_ids(library))
    party = [each.value for each in options if each.value.id in individuals]
    options += [Option(party, "The party", listed((each.name for each in party), most=4))] * (len(party) > 1)
    while True:
        names = listed(f"{count} × {each.name}" if count > 1 else each.name for each, count in picked.items())
        done = [Option(None, f"{verb} {names}")] if picked else []
        picker = CountingPicker(f"{titles[bool(picked)]} A count may come first: 6 thug", done + options)
        if (option := await ask(node, picker)) is None:
            return None
        if option.value is None:
            found = choose(library, [each.id for each in picked])
            return [replace(each, copies=count) for each, count in zip(found, picked.values(), strict=True)]
        if option.value is party:
            picked |= Counter(party)
        elif picker.copies == 1 and library.require(option.value.id).get("individual"):
            picked[option.value] = 1
        else:
            picked[option.value] += picker.copies


async def new_battle(node: DOMNode, library: Library, chosen: Sequence[Summary]) -> Record | None:
    if len(chosen) == 1 and chosen[0].kind == "encounter":
        recruits = choose(library, [chosen[0].id])
        battle: Record | None = start_battle(library, free_battle_name(library, chosen[0].name[:110]), recruits)
    elif picked := await pick_recruits(node, library, [each for each in chosen if each.kind in deployable_kinds()]):
        recruits, name = picked, free_battle_name(library, "Battle")
        battle = await ask(node, Prompt("Name the battle", lambda text: start_battle(library, text, recruits), name))
    else:
        return None
    if battle and (remarks := [*copied_individuals(battle, 0), *missing_parts(recruits)]):
        node.app.call_later(node.app.notify, "\n".join(remarks), severity="warning", timeout=15)
    return battle
