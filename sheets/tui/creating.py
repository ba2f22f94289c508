"""Asks what to make and what to call it."""

from textual.dom import DOMNode

from sheets.core.paths import Record
from sheets.core.words import in_sentence
from sheets.library.library import Library
from sheets.library.templates import from_template, starters
from sheets.rules.kinds import KINDS
from sheets.tui.dialogs import Option, Picker, Prompt
from sheets.tui.flows import ask


async def create_record(node: DOMNode, library: Library) -> Record | None:
    options = [
        Option(key, KINDS[key].title, also=[KINDS[key].schema.description])
        if key in KINDS
        else Option(key, record["name"], KINDS[record["kind"]].title)
        for key, record in starters().items()
        if record["kind"] != "house_rules"
    ]
    options.sort(key=lambda option: option.value not in KINDS)

    def detail(template: str) -> str:
        return describe_starter(library, template)

    option = await ask(node, Picker("New record", options, detail=detail))
    return await name_and_add(node, library, option.value) if option else None


def describe_starter(library: Library, template: str) -> str:
    if template in KINDS:
        return KINDS[template].schema.description
    return f"A sample to start from: {library.campaign().derive(starters()[template] | {'id': ''}).summary}."


async def name_and_add(node: DOMNode, library: Library, template: str, name: str = "") -> Record | None:
    starter = starters()[template]
    title = f"Name the new {in_sentence(KINDS[starter['kind']].title)}"
    return await ask(
        node, Prompt(title, lambda text: library.add(from_template(template, text)), name or starter["name"])
    )
