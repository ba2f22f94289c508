"""Making a new record."""

from sheets.core.paths import Record
from sheets.core.words import in_sentence
from sheets.engine.kinds import Maker
from sheets.engine.questions import Flow, Option, Pick, Write
from sheets.library.library import Library
from sheets.library.templates import from_template, starters
from sheets.systems.kinds import KINDS


def creating(library: Library) -> Flow[Record | None]:
    options = [
        Option(key, KINDS[key].title, also=[KINDS[key].schema.description])
        if key in KINDS
        else Option(key, record["name"], KINDS[record["kind"]].title)
        for key, record in starters().items()
        if record["kind"] != "house_rules"
    ]
    options.sort(key=lambda option: option.value not in KINDS)
    made = makers().values()
    options[2:2] = [Option(each, each.title, also=[each.about]) for each in made]

    def describe(value: str | Maker) -> str:
        return value.about if isinstance(value, Maker) else describe_starter(library, value)

    if not (picked := (yield Pick("New record", options, preview=describe))):
        return None
    if isinstance(picked.option.value, Maker):
        record = yield from picked.option.value.run(library.campaign())
        return record and library.add(record)
    return (yield from naming(library, picked.option.value))


def makers() -> dict[str, Maker]:
    return {each.name: each for kind in KINDS.values() for each in kind.rules.makers}


def naming(library: Library, template: str, name: str = "") -> Flow[Record | None]:
    starter = starters()[template]
    title = f"Name the new {in_sentence(KINDS[starter['kind']].title)}"
    record: Record | None = yield Write(
        title, lambda text: library.add(from_template(template, text)), name or starter["name"]
    )
    return record


def describe_starter(library: Library, template: str) -> str:
    if template in KINDS:
        return KINDS[template].schema.description
    return f"A sample to start from: {library.campaign().derive(starters()[template] | {'id': ''}).summary}."
