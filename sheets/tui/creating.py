"""Asks what to make and what to call it."""

from textual.dom import DOMNode

from sheets.core.paths import Record
from sheets.core.words import in_sentence
from sheets.library.library import Library
from sheets.library.templates import from_template, starters
from sheets.rules.kinds import KINDS
from sheets.tui.dialogs import Option, Picker, Prompt
from sheets.tui.flows import ask


async def create_record(node: DOMNode, library: Library, kind: str | None = None, name: str = "") -> Record | None:
    options = [
        Option(key, KINDS[key].title) if key in KINDS else Option(key, record["name"], KINDS[record["kind"]].title)
        for key, record in starters().items()
        if kind in (None, record["kind"]) and record["kind"] != "house_rules"
    ]
    options.sort(key=lambda option: option.value not in KINDS)

    def detail(template: str) -> str:
        return KINDS[starters()[template]["kind"]].schema.description

    option = options[0] if len(options) == 1 else await ask(node, Picker("New record", options, detail=detail))
    if option is None:
        return None
    template, starter = option.value, starters()[option.value]
    title = f"Name the new {in_sentence(KINDS[starter['kind']].title)}"
    return await ask(
        node, Prompt(title, lambda text: library.add(from_template(template, text)), name or starter["name"])
    )
